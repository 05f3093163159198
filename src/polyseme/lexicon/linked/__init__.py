"""WordNet linked to WordNet Domains, WordNet-Affect, SUMO and the interlingual index, as in ISR-WN."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import InputError
from polyseme.lexicon.linked import dimensions
from polyseme.lexicon.linked.dimensions import DIMENSIONS, LINKED
from polyseme.lexicon.linked.sources import rows_by_ili
from polyseme.lexicon.linked.store import Arrays, stored
from polyseme.lexicon.senses import Sense, Synset

__all__ = ["DIMENSIONS", "LINKED", "Concept", "concepts", "ili", "labels"]


@dataclass(frozen=True, slots=True, order=True, repr=False)
class Concept:
    """A domain, an affective category, a SUMO term, or a synset in WordNet's taxonomy."""

    dimension: str
    index: int

    @classmethod
    def from_id(cls, identifier: str) -> "Concept":
        """The concept with an identifier such as `domains:music`, `affect:joy` or `sumo:Canine`."""
        dimension, _, name = identifier.partition(":")
        dimension, name = dimension.strip().lower(), name.strip()
        if not name:
            raise InputError(f"{identifier!r} names no concept; give a dimension and a name, as in domains:music")
        return cls(dimension, dimensions.dimension(dimension).find(name))

    @property
    def name(self) -> str:
        return self._home.name_of(self.index)

    @property
    def id(self) -> str:
        return f"{self.dimension}:{self.name}"

    @property
    def parents(self) -> tuple["Concept", ...]:
        return tuple(Concept(self.dimension, index) for index in self._home.parents.of(self.index))

    @property
    def children(self) -> tuple["Concept", ...]:
        return tuple(Concept(self.dimension, index) for index in self._home.parents.to(self.index))

    @property
    def ancestors(self) -> tuple["Concept", ...]:
        """All the concepts above this one, nearest first."""
        return tuple(Concept(self.dimension, index) for index in self._home.ancestors(self.index))[1:]

    @property
    def synsets(self) -> tuple[Synset, ...]:
        """The synsets that bear this very label. Those of its children are theirs."""
        return tuple(map(Synset, self._home.labels.to(self.index)))

    @property
    def senses(self) -> tuple[Sense, ...]:
        """The senses of those synsets, most frequent first."""
        return tuple(sorted((sense for synset in self.synsets for sense in synset.senses), key=lambda own: -own.count))

    @property
    def _home(self) -> dimensions.Dimension:
        return dimensions.dimension(self.dimension)

    def __repr__(self) -> str:
        return f"Concept({self.id!r})"


def _row(meaning: Sense | Synset) -> int:
    return (meaning.synset if isinstance(meaning, Sense) else meaning).row


def concepts(sense: Sense | Synset, dimension: str) -> tuple[Concept, ...]:
    """A sense's concepts in one dimension."""
    return tuple(Concept(dimension, index) for index in dimensions.dimension(dimension).labels.of(_row(sense)))


def labels(sense: Sense | Synset) -> dict[str, list[str]]:
    """The names of a sense's concepts under `domains`, `affect` and `sumo`."""
    return {dimension: [concept.name for concept in concepts(sense, dimension)] for dimension in LINKED}


def _derive_ili() -> Arrays:
    rows = rows_by_ili()
    return {"numbers": np.array([int(ili[1:]) for ili in sorted(rows, key=rows.__getitem__)], np.int32)}


@cache
def _ili_numbers() -> NDArray[Any]:
    return stored("ili", _derive_ili)["numbers"]


def ili(sense: Sense | Synset) -> str:
    """A sense's identifier in the interlingual index, which Open English WordNet and other languages share."""
    return f"i{_ili_numbers().item(_row(sense))}"
