"""A text's tree of concepts, and how much of it a sense shares: equations 1 to 5 of Gutiérrez et al. (2011)."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat
from math import log2

from polyseme.caches import remembered
from polyseme.lexicon.linked.dimensions import TAXONOMY, dimension
from polyseme.lexicon.tables import tables

Weights = dict[int, float]  # by concept


@dataclass(frozen=True)
class Branch:
    """A concept in a tree. `own` is the part of its weight that comes from words, not from the concepts below."""

    concept: str
    weight: float
    own: float
    parent: str | None  # the nearest concept above it that is in the tree


class Association:
    """Builds and compares trees in one dimension. Senses are given by index."""

    def __init__(self, name: str) -> None:
        self.dimension = dimension(name)
        # The domain of senses that have no domain.
        self.vacuous = self.dimension.find("factotum") if name == "domains" else -1
        self.labels: Callable[[int], list[int]] = remembered(self._labels)
        self._sense_tree = remembered(self._concepts_above)

    def ratios(self, senses: Iterable[int]) -> Weights:
        """Equations 1 and 2: each label's association ratio, pooled over the senses, against a uniform prior."""
        counts = Counter(chain.from_iterable(map(self.labels, senses)))
        total, size = counts.total(), len(self.dimension)
        return {concept: count / total * log2(count / total * size) for concept, count in counts.items()}

    def with_ancestors(self, ratios: Weights) -> Weights:
        """Equations 3 and 4: a label gives each concept above it its ratio less their distance over the depth."""
        weights: Weights = {}
        ancestors, depth = self.dimension.ancestors, self.dimension.depth
        for label, ratio in ratios.items():
            for concept, distance in ancestors(label).items():
                if (gift := ratio - distance / depth) <= 0:
                    break
                weights[concept] = weights.get(concept, 0) + gift
        return weights

    def tree(self, ratios: Weights) -> Weights:
        """The weight of each concept in the tree that grows from the labels' ratios."""
        weights = self.with_ancestors(ratios)
        weights.pop(self.vacuous, None)
        return weights

    def shares(self, context: Iterable[int], senses: Iterable[int]) -> list[float]:
        """Equation 5: the share of the weight of the context's tree that lies in each sense's own tree."""
        weights = self.tree(self.ratios(context))
        total, weight_of, zeros = sum(weights.values()) or 1, weights.get, repeat(0.0)
        return [sum(map(weight_of, own, zeros)) / total for own in map(self._sense_tree, senses)]

    def branches(self, ratios: Weights) -> tuple[Branch, ...]:
        """The tree by name, heaviest first. Of several parents, a concept hangs from the heaviest."""
        weights, name_of, found = self.tree(ratios), self.dimension.name_of, []
        for concept, weight in weights.items():
            distances = self.dimension.ancestors(concept)
            above = [
                (distances[other], -weights[other], other) for other in distances.keys() & weights.keys() - {concept}
            ]
            parent = name_of(min(above)[2]) if above else None
            found.append(Branch(name_of(concept), weight, max(ratios.get(concept, 0.0), 0.0), parent))
        return tuple(sorted(found, key=lambda branch: (-branch.weight, branch.concept)))

    def _labels(self, sense: int) -> list[int]:
        return [label for label in self.dimension.labels.of(tables().row.item(sense)) if label != self.vacuous]

    def _concepts_above(self, sense: int) -> tuple[int, ...]:
        """One sense's ratios outweigh the distances, so its tree is its labels and all their ancestors."""
        return tuple(set().union(*map(self.dimension.ancestors, self.labels(sense))))


@cache
def association(name: str) -> Association:
    """The one copy for a dimension that all threads share."""
    return Association(name)


def taxonomy_shares(context: Iterable[int], senses: Sequence[int]) -> list[float]:
    """Each sense's share, from 0 to 1, of the tree of hypernyms over the context's senses. Downloads nothing."""
    return association(TAXONOMY).shares(context, senses)
