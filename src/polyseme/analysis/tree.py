"""From scores for every arc to a well-formed tree."""

import numpy as np
from ufal.chu_liu_edmonds import chu_liu_edmonds

from polyseme.analysis.encoder import Floats

ROOT = -1
_EXTRA_ROOT_COST = 1e4


def best_forest(arcs: Floats, root_cost: float = 0) -> list[int]:
    """Each word's head, or ROOT. `arcs[dependent, head]` has the root in slot 0."""
    scores = arcs.astype(np.float64)
    scores[:, 0] -= root_cost
    np.fill_diagonal(scores, np.nan)
    scores[0] = np.nan
    return [head - 1 for head in chu_liu_edmonds(scores)[0][1:]]


def best_tree(arcs: Floats) -> list[int]:
    """The best forest with one root: when roots cost more than all else together, no second one pays."""
    heads = (arcs[1:].argmax(1) - 1).tolist()
    return heads if _is_tree(heads) else best_forest(arcs, _EXTRA_ROOT_COST)


def _is_tree(heads: list[int]) -> bool:
    """Each word's best head usually makes one, which spares the search."""
    if heads.count(ROOT) != 1:
        return False
    ancestors = [*heads, ROOT]  # so that ROOT, as an index, leads to itself
    for _ in range(len(heads).bit_length()):
        ancestors = [ancestors[ancestor] for ancestor in ancestors]
    return max(ancestors) == ROOT


def gaps_between_trees(heads: list[int], attached: list[bool]) -> list[int]:
    """The places that have a root on both sides and that no arc of an `attached` word passes over."""
    roots = [word for word, head in enumerate(heads) if head == ROOT and attached[word]]
    if len(roots) < 2:
        return []
    crossed = np.zeros(len(heads) + 1, bool)
    for word, head in enumerate(heads):
        if head != ROOT and attached[word]:
            crossed[min(word, head) + 1 : max(word, head) + 1] = True
    return [place for place in range(roots[0] + 1, roots[-1] + 1) if not crossed[place]]
