"""A text to tag, with whatever its owner already knows about it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from polyseme.analysis.boundaries import Boundary, words_and_boundaries
from polyseme.analysis.words import Word, normalise
from polyseme.errors import InputError

Span = tuple[int, int]


class Mark(NamedTuple):
    """A given entry: where it stands, its WordNet lemma and its part of speech (`n`, `v`, `a` or `r`)."""

    start: int
    end: int
    lemma: str
    pos: str


@dataclass(frozen=True)
class Source:
    """A text. If `words` or `marks` are given, they are used instead of those that Polyseme would find."""

    text: str
    id: str | None = None
    words: Sequence[Sequence[Span]] | None = None  # by sentence
    marks: Sequence[Mark] | None = None  # in order

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"expected a str, got {type(self.text).__name__}; decode or convert it first")

    @classmethod
    def from_words(cls, sentences: Iterable[Iterable[str]], id: str | None = None) -> "Source":
        """The text of sentences that are already split: a sentence a line, words between spaces."""
        lines, spans, place = [], [], 0
        for sentence in sentences:
            words, own = list(sentence), []
            if isinstance(sentence, str) or not all(isinstance(word, str) and word.strip() for word in words):
                raise InputError("expected each sentence as a list of words that are not blank, such as [['Go', '!']]")
            for word in words:
                own.append((place, place + len(word)))
                place += len(word) + 1
            if words:
                lines.append(" ".join(words))
                spans.append(own)
        return cls("\n".join(lines), id, spans)

    def words_and_boundaries(self) -> Iterator[tuple[Word, Boundary]]:
        if self.words is None:
            return words_and_boundaries(self.text)
        return (
            (Word(normalise(self.text[start:end]), start, end), Boundary.NONE if place else Boundary.FIRM)
            for sentence in self.words
            for place, (start, end) in enumerate(sentence)
        )
