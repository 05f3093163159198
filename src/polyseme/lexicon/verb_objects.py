"""The verb-object sense repository: what kinds of thing each meaning of a verb takes as its object."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from polyseme.caches import remembered
from polyseme.lexicon.senses import Sense, Synset
from polyseme.lexicon.tables import tables

REPOSITORY = Path(__file__).parents[1] / "data" / "verb-objects.tsv"


@remembered
def lineage(row: int) -> frozenset[int]:
    """A noun synset's row with those of all its hypernyms."""
    return frozenset([row]).union(*(lineage(parent.row) for parent in Synset(row).hypernyms))


def _rows(identifiers: Iterable[str], pos: int) -> list[int]:
    wordnet = tables()
    first, end = wordnet.pos_bounds[pos : pos + 2]
    offsets = np.array([int(identifier[:8]) for identifier in identifiers], np.int32)
    return (first + wordnet.offset[first:end].searchsorted(offsets)).tolist()


@cache
def repository() -> dict[int, frozenset[int]]:
    """The rows of each verb synset's objects. Synonyms share them."""
    lines = [line.split("\t") for line in REPOSITORY.read_text("utf-8").splitlines() if not line.startswith("#")]
    objects = defaultdict(set)
    for verb, noun in zip(_rows((line[0] for line in lines), 1), _rows((line[1] for line in lines), 0), strict=True):
        objects[verb].add(noun)
    return {verb: frozenset(nouns) for verb, nouns in objects.items()}


def _synset(meaning: Sense | Synset) -> Synset:
    return meaning.synset if isinstance(meaning, Sense) else meaning


def objects_of(verb: Sense | Synset) -> tuple[Synset, ...]:
    """The kinds of object that a verb sense takes.

    >>> Synset.from_name("sport.n.01") in objects_of(Synset.from_name("play.v.01"))
    True
    """
    return tuple(map(Synset, sorted(repository().get(_synset(verb).row, ()))))


def verbs_taking(noun: Sense | Synset, *, inherited: bool = False) -> tuple[Synset, ...]:
    """The verb senses that take this kind of object, the most frequent first.

    With `inherited`, those that take one of its hypernyms follow, the nearest first.
    """
    row = _synset(noun).row
    kinds = lineage(row) if inherited else {row}
    nearness = {
        Synset(verb): max(len(lineage(kind)) for kind in kinds & objects)
        for verb, objects in repository().items()
        if not objects.isdisjoint(kinds)
    }
    return tuple(sorted(nearness, key=lambda verb: (-nearness[verb], -sum(own.count for own in verb.senses), verb)))
