"""Text that another library has split into words but not into sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from polyseme.analysis.boundaries import Boundary, words_and_boundaries
from polyseme.analysis.source import Source, Span
from polyseme.analysis.words import Word, normalise


@dataclass(frozen=True)
class RunningWords(Source):
    """The words at `spans`, with the sentences that Polyseme finds in the text."""

    spans: Sequence[Span] = ()

    def words_and_boundaries(self) -> Iterator[tuple[Word, Boundary]]:
        found = {word.start: boundary for word, boundary in words_and_boundaries(self.text) if boundary}
        for place, (start, end) in enumerate(self.spans):
            boundary = max(map(found.__getitem__, found.keys() & range(start, end)), default=Boundary.NONE)
            yield Word(normalise(self.text[start:end]), start, end), boundary if place else Boundary.FIRM
