"""Group words into the stretches that the encoder reads in one pass."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from polyseme.analysis.boundaries import Boundary
from polyseme.analysis.pieces import pieces_of
from polyseme.analysis.words import Word

WINDOW_PIECES = 126  # the most that the model was trained on, and the best on development data


@dataclass(frozen=True, slots=True)
class Window:
    first: int  # the index of its first word in the document
    words: list[Word]
    boundaries: list[Boundary]  # before each word


def _best_cut(words: list[Word], boundaries: list[Boundary]) -> int:
    """Where a sentence that is too long loses least: late in the window, at its strongest pause."""

    def strength(place: int) -> tuple[int, int]:
        before = words[place - 1]
        pause = 3 if before.form in ";:.!?" else 2 if before.form in ",—" else 1 if boundaries[place] else 0
        return pause if before.end < words[place].start else -1, place

    return max(range(len(words) // 3 + 1, len(words)), key=strength)


def plan_windows(words: Iterable[tuple[Word, Boundary]]) -> Iterator[Window]:
    """Windows of whole sentences, but for sentences that are too long for one."""
    first = size = sentence_start = 0
    held: list[Word] = []
    boundaries: list[Boundary] = []
    for word, boundary in words:
        if boundary is Boundary.FIRM:
            sentence_start = len(held)
        held.append(word)
        boundaries.append(boundary)
        size += len(pieces_of(word.form)[0])
        while size > WINDOW_PIECES:
            cut = sentence_start or _best_cut(held, boundaries)
            yield Window(first, held[:cut], boundaries[:cut])
            first, held, boundaries, sentence_start = first + cut, held[cut:], boundaries[cut:], 0
            size = sum(len(pieces_of(word.form)[0]) for word in held)
    if held:
        yield Window(first, held, boundaries)
