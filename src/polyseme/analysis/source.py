"""A text to tag, with whatever its owner already knows about it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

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


class Tree(NamedTuple):
    """A given sentence's tags and tree. An empty column is left to the model."""

    upos: Sequence[str] = ()
    xpos: Sequence[str] = ()
    heads: Sequence[int] = ()  # within the sentence; the root's is -1
    relations: Sequence[str] = ()


@dataclass(frozen=True)
class Source:
    """A text. If `words`, `marks` or `trees` are given, they are used instead of those that Polyseme would find."""

    text: str
    id: str | None = None
    words: Sequence[Sequence[Span]] | None = None  # by sentence
    marks: Sequence[Mark] | None = None  # in order
    trees: Sequence[Tree | None] | None = None  # by sentence of `words`
    original: Any = None  # anything; it comes back as `Document.original`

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

    @cached_property
    def sentence_starts(self) -> list[int]:
        """For each given sentence, how many words come before it."""
        return [0, *accumulate(map(len, self.words or ()))]

    def words_and_boundaries(self) -> Iterator[tuple[Word, Boundary]]:
        if self.words is None:
            return words_and_boundaries(self.text)
        return (
            (Word(normalise(self.text[start:end]), start, end), Boundary.NONE if place else Boundary.FIRM)
            for sentence in self.words
            for place, (start, end) in enumerate(sentence)
        )
