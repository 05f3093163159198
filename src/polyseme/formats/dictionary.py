"""A sense as a dictionary shows it."""

from collections.abc import Sequence
from typing import Any

from polyseme.caches import remembered
from polyseme.formats.terminal import BOLD, DIM, PLAIN, columns, styled, wrapped
from polyseme.lexicon import Sense
from polyseme.lexicon.verb_objects import objects_of


@remembered
def sense_fields(sense: Sense) -> dict[str, Any]:
    """What names a sense in every format."""
    return {
        "lemma": sense.lemma,
        "pos": sense.pos,
        "number": sense.number,
        "key": sense.key,
        "synset": sense.synset.id,
        "name": sense.name,
        "definition": sense.definition,
    }


def entry_fields(sense: Sense) -> dict[str, Any]:
    """What a dictionary adds to a definition."""
    return {
        "examples": sense.examples,
        "synonyms": [other.lemma for other in sense.synonyms],
        "antonyms": [other.lemma for other in sense.antonyms],
        "hypernyms": [synset.name for synset in sense.hypernyms],
    }


def record(sense: Sense) -> dict[str, Any]:
    return sense_fields(sense) | {
        "supersense": sense.supersense,
        "count": sense.count,
        **entry_fields(sense),
        "frames": sense.frames,
        "objects": [synset.name for synset in objects_of(sense)] if sense.pos == "v" else [],
    }


def render(sense: Sense, more: Sequence[str] = ()) -> str:
    """A sense's entry, with `more` lines at its end."""
    fields = record(sense)
    title = styled(f"{sense.lemma.replace('_', ' ')} ({sense.pos}) {sense.number}", BOLD)
    names = styled(f"{sense.key}  {sense.name}  {sense.synset.id}  {sense.supersense}  seen {sense.count}×", DIM)
    rows = [["example", f'"{example}"'] for example in sense.examples]
    for name in ("synonyms", "antonyms", "hypernyms", "frames", "objects"):
        if fields[name]:
            rows.append([name, ", ".join(map(str, fields[name]))])
    definition = ["  " + line for line in wrapped(sense.definition, 2)]
    return "\n".join([f"{title}  {names}", *definition, *columns(rows, [DIM, PLAIN]), *more, ""])
