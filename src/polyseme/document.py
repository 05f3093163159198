"""The results of tagging. All are immutable."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple

from polyseme.analysis.language import is_foreign
from polyseme.analysis.sentence import Sentence, Token
from polyseme.analysis.source import Span
from polyseme.clause import Clause, clauses_of
from polyseme.lexicon import Sense

CONFIDENCE_STEPS = 10_000  # confidence has four decimals


class Alternative(NamedTuple):
    """A sense that was not chosen."""

    sense: Sense
    confidence: float


def pack(senses: Iterable[int], confidences: Iterable[float]) -> bytes:
    """A mention's candidates in a tenth of the memory that objects would take; few are ever looked at."""
    pairs = zip(senses, confidences, strict=True)
    return array("q", sorted([round(share * CONFIDENCE_STEPS) << 32 | sense for sense, share in pairs])).tobytes()


@dataclass(frozen=True, slots=True)
class Mention:
    """A word or expression with its sense. Spans count code points in the text as it was given."""

    text: str
    spans: tuple[Span, ...]
    sense: Sense
    confidence: float
    tokens: tuple[int, ...] = field(repr=False)  # places in `Document.tokens`
    head: int = field(repr=False)  # the token at which it was chosen
    candidates: bytes = field(repr=False)  # as `pack` makes them

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        """The other candidates, likeliest first. They include other readings of the head word."""
        pairs = (divmod(packed, 1 << 32) for packed in array("q", self.candidates))
        return tuple(
            Alternative(Sense(sense), steps / CONFIDENCE_STEPS)
            for steps, sense in sorted(pairs, key=lambda pair: (-pair[0], pair[1]))
            if sense != self.sense.index
        )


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
