"""Whether confidence means what it says."""

from collections.abc import Sequence
from typing import NamedTuple

BINS = 10


class Bin(NamedTuple):
    answers: int
    confidence: float
    accuracy: float


def reliability(answers: Sequence[tuple[float, bool]]) -> list[Bin]:
    """Answers (confidence, whether right) grouped by tenths of confidence."""
    groups: list[list[tuple[float, bool]]] = [[] for _ in range(BINS)]
    for answer in answers:
        groups[min(int(answer[0] * BINS), BINS - 1)].append(answer)
    return [Bin(len(own), *(sum(column) / len(own) for column in zip(*own, strict=True))) for own in groups if own]


def calibration_error(answers: Sequence[tuple[float, bool]]) -> float:
    """The expected calibration error: the mean distance between a bin's confidence and its accuracy."""
    return sum(own.answers * abs(own.confidence - own.accuracy) for own in reliability(answers)) / max(len(answers), 1)
