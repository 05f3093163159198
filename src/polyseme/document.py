"""The results of tagging. All are immutable."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from operator import itemgetter
from typing import Any, NamedTuple

from polyseme.analysis.language import is_foreign
from polyseme.analysis.sentence import Sentence, Token
from polyseme.analysis.source import Span
from polyseme.clause import Clause, clauses_of
from polyseme.lexicon import Sense


class Alternative(NamedTuple):
    """A sense that was not chosen."""

    sense: Sense
    confidence: float


def rounded(share: float) -> float:
    """Confidence has four decimals."""
    return round(share * 10_000) / 10_000


class Candidates:
    """A mention's senses and their shares, packed small and ranked on demand: few are ever looked at."""

    __slots__ = ("_packed",)

    def __init__(self, senses: Iterable[int], shares: Iterable[float]) -> None:
        self._packed = array("f", [*senses, *shares]).tobytes()  # float32 holds every sense's index exactly

    def ranked(self) -> list[tuple[int, float]]:
        """Each sense's index and share, likeliest first."""
        numbers = array("f", self._packed)
        senses, shares = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        return sorted(sorted(zip(map(int, senses), map(rounded, shares), strict=True)), key=itemgetter(1), reverse=True)

    def besides(self, sense: Sense) -> list[tuple[int, float]]:
        return [own for own in self.ranked() if own[0] != sense.index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Candidates) and (self._packed == other._packed or self.ranked() == other.ranked())

    def __hash__(self) -> int:
        return len(self._packed)


@dataclass(frozen=True, slots=True)
class Mention:
    """A word or expression with its sense. Spans count code points in the text as it was given."""

    text: str
    spans: tuple[Span, ...]
    sense: Sense
    confidence: float
    tokens: tuple[int, ...] = field(repr=False)  # places in `Document.tokens`
    head: int = field(repr=False)  # the token at which it was chosen
    candidates: Candidates = field(repr=False)

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        """The other candidates, likeliest first. They include other readings of the head word."""
        return tuple([Alternative(Sense(index), share) for index, share in self.candidates.besides(self.sense)])


@dataclass(frozen=True)
class Document:
    """A tagged text."""

    text: str
    sentences: tuple[Sentence, ...] = field(repr=False)
    mentions: tuple[Mention, ...]
    id: str | None = None
    original: Any = field(default=None, repr=False, compare=False)  # what the reader left for its writer

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        return tuple(token for sentence in self.sentences for token in sentence.tokens)

    @cached_property
    def is_english(self) -> bool:
        """False if most of the text is plainly in another language. Such sentences have no mentions."""
        foreign = sum(len(sentence) for sentence in self.sentences if is_foreign(sentence.forms))
        return 2 * foreign <= sum(map(len, self.sentences))

    def _repr_html_(self) -> str:
        """How Jupyter shows it."""
        return import_module("polyseme.formats.html").fragment(self)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        """Every clause, in the order of the verbs. Coordinated constituents give a clause each."""
        return tuple(clauses_of(self.sentences, self.mentions))

    def mention_at(self, start: int, end: int) -> Mention | None:
        """The mention that covers most of the span, if any touches it."""
        return best_cover(self.mentions, start, end)


def best_cover(mentions: Iterable[Mention], start: int, end: int) -> Mention | None:
    def covered(mention: Mention) -> int:
        return sum(max(0, min(end, last) - max(start, first)) for first, last in mention.spans)

    return max(filter(covered, mentions), key=covered, default=None)
