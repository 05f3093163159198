"""Precision, recall and F1."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple


class Score(NamedTuple):
    """Counts, and the percentages that follow from them."""

    right: float
    answered: int
    items: int

    @property
    def precision(self) -> float:
        return 100 * self.right / self.answered if self.answered else 0

    @property
    def recall(self) -> float:
        return 100 * self.right / self.items if self.items else 0

    @property
    def f1(self) -> float:
        return 200 * self.right / (self.answered + self.items) if self.items else 0


def score(answers: Mapping[str, Collection[str]], gold: Mapping[str, Collection[str]], ids: Iterable[str]) -> Score:
    """Score the items named in `ids`. Several answers to one item share its credit."""
    items = list(ids)
    credit = [sum(key in gold[id] for key in answers[id]) / len(answers[id]) for id in items if answers.get(id)]
    return Score(sum(credit), len(credit), len(items))
