"""A dimension: numbered concepts in a hierarchy, and the concepts that label each synset."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyseme.caches import remembered
from polyseme.errors import InputError, NotInWordNetError
from polyseme.lexicon.linked import sources
from polyseme.lexicon.linked.store import Arrays, stored
from polyseme.lexicon.senses import RELATION_NAMES, Synset
from polyseme.lexicon.tables import tables

_READERS = {"domains": sources.read_domains, "affect": sources.read_affect, "sumo": sources.read_sumo}
LINKED = tuple(_READERS)
TAXONOMY = "taxonomy"
DIMENSIONS = (*LINKED, TAXONOMY)


class Relation:
    """Pairs of numbers, sorted by the first, to be looked up from either side."""

    def __init__(self, pairs: NDArray[Any]) -> None:
        self.left, self.right = np.ascontiguousarray(pairs.T, np.int64)

    def of(self, left: int) -> list[int]:
        return self.right[self.left.searchsorted(left) : self.left.searchsorted(left + 1)].tolist()

    def to(self, right: int) -> list[int]:
        return self.left[self.right == right].tolist()


class Dimension:
    """One of the linked resources."""

    def __init__(self, name: str, arrays: Arrays) -> None:
        self.name = name
        self.names: list[str] = arrays["names"].tolist()
        self.labels = Relation(arrays["labels"])  # from synset row to concept
        self.parents = Relation(arrays["parents"])
        self.ancestors: Callable[[int], dict[int, int]] = remembered(self._ancestors)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def depth(self) -> int:
        """The most edges between a concept and its nearest root."""
        children, parents = self.parents.left, self.parents.right
        reached = np.ones(len(self), bool)
        reached[children] = False
        depth = 0
        while len(fresh := children[reached[parents] & ~reached[children]]):
            reached[fresh] = True
            depth += 1
        return depth

    def name_of(self, concept: int) -> str:
        return self.names[concept]

    def find(self, name: str) -> int:
        """The concept of that name. Case, spaces, hyphens and underscores matter only where they tell two apart."""
        if name in self.names:
            return self.names.index(name)
        plain = list(map(_plain, self.names))
        if _plain(name) not in plain:
            from difflib import get_close_matches

            near = [self.names[plain.index(own)] for own in get_close_matches(_plain(name[:80]), plain)]
            remedy = f"did you mean {' or '.join(near)}?" if near else "look up a word to see its concepts"
            raise NotInWordNetError(f"{self.name} has no concept {name!r}; {remedy}")
        return plain.index(_plain(name))

    def _ancestors(self, concept: int) -> dict[int, int]:
        """The concept and those above it, each with the fewest edges up to it."""
        distances, queue = {concept: 0}, [concept]
        for child in queue:
            for parent in self.parents.of(child):
                if parent not in distances:
                    distances[parent] = distances[child] + 1
                    queue.append(parent)
        return distances


class Taxonomy(Dimension):
    """WordNet's own hypernyms. Each synset is a concept and its own label, so nothing is downloaded."""

    def __init__(self) -> None:
        pointers = tables().pointers
        rows = np.arange(len(self))
        upward = np.flatnonzero(
            np.isin(pointers.values[:, 0], [RELATION_NAMES.index(name) for name in ("hypernym", "instance_hypernym")])
        )
        parents = np.column_stack([pointers.bounds.searchsorted(upward, "right") - 1, pointers.values[upward, 1]])
        super().__init__(TAXONOMY, {"names": np.array([]), "labels": np.column_stack([rows, rows]), "parents": parents})

    def __len__(self) -> int:
        return len(tables().offset)

    def name_of(self, concept: int) -> str:
        return Synset(concept).name

    def find(self, name: str) -> int:
        return (Synset.from_name(name) if "." in name else Synset.from_id(name)).row


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _numbered(links: sources.Links) -> Arrays:
    names = sorted(links.parents)
    number = {name: place for place, name in enumerate(names)}

    def pairs(lists: Iterable[tuple[int, Iterable[str]]]) -> NDArray[Any]:
        return np.array(sorted((left, number[name]) for left, own in lists for name in own), np.int32)

    parents = pairs((number[child], own) for child, own in links.parents.items())
    return {"names": np.array(names), "labels": pairs(links.labels.items()), "parents": parents}


@cache
def dimension(name: str) -> Dimension:
    """The one copy of a dimension that all threads share. A linked one is fetched and derived on first need."""
    if name not in DIMENSIONS:
        raise InputError(f"unknown dimension {name!r}; choose from {', '.join(DIMENSIONS)}")
    return Taxonomy() if name == TAXONOMY else Dimension(name, stored(name, lambda: _numbered(_READERS[name]())))
