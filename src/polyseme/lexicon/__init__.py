"""WordNet 3.0: entries, senses, relations, frames and base forms."""

import re

from polyseme.errors import InputError
from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from polyseme.lexicon.phrases import entries_spelled
from polyseme.lexicon.senses import Sense, Synset
from polyseme.lexicon.tables import tables

__all__ = ["Sense", "Synset", "check_pos", "lookup"]


def check_pos(pos: str | None) -> None:
    """Refuse a part of speech that WordNet lacks."""
    if pos not in (None, *PARTS_OF_SPEECH):
        raise InputError(f"unknown part of speech {pos!r}; choose n, v, a or r")


def lookup(query: str, pos: str | None = None) -> tuple[Sense, ...]:
    """The senses of a word or expression in any inflection, or those that a key, name or identifier names.

    >>> lookup("turned down", "v")[0].key
    'turn_down%2:40:00::'
    """
    check_pos(pos)
    query = query.strip().replace("’", "'")
    if re.search(r"%\d:", query):
        senses: tuple[Sense, ...] = (Sense.from_key(query),)
    elif re.fullmatch(r"\d{8}-\w", query):
        senses = Synset.from_id(query).senses
    elif re.fullmatch(r".+\.[nvars]\.\d+", query):
        senses = Synset.from_name(query).senses
    else:
        senses = tuple(Sense(index) for entry in entries_spelled(query) for index in tables().senses(*entry))
    return tuple(sense for sense in senses if pos in (None, sense.pos))
