"""The one way through: text, windows, parses, choices, a Document."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from polyseme.analysis.encoder import encoder
from polyseme.analysis.parser import Parse, encode_windows, parse_window
from polyseme.analysis.sentence import Sentence, joined
from polyseme.analysis.source import Source, Span
from polyseme.analysis.windows import Window, plan_windows
from polyseme.caches import remembered
from polyseme.choice import Choice, Chooser
from polyseme.document import Candidates, Document, Mention, best_cover, rounded
from polyseme.errors import InputError
from polyseme.lexicon import Sense
from polyseme.methods.method import Entries
from polyseme.recognition.entries import entries_of
from polyseme.recognition.entry import Reading, Readings
from polyseme.recognition.weighing import Weights, shipped_weights
from polyseme.settings import Settings
from polyseme.threads import map_in_order, usable_cores

# Batches start small, so that a short text uses every thread, and grow, since large ones run faster.
_FIRST_BATCH_WORDS, _MOST_BATCH_WORDS = 80, 1000
_SHORT_TEXT = 500  # characters; about one window, which no second thread could share
_shared_sense = remembered(Sense)  # a long text meets the same senses again and again


class _Step(NamedTuple):
    source: Source
    window: Window | None  # None ends the document


class _Tagged(NamedTuple):
    sentence: Sentence
    continues: bool
    mentions: list[Mention]


class Tagger:
    """Finds words and expressions and their senses. Safe to share between threads, and picklable."""

    def __init__(self, settings: Settings, weights: Weights | None = None) -> None:
        self.settings = settings
        self.chooser = Chooser.of(settings, weights or shipped_weights())
        encoder()  # load it once here, not on each thread

    def __reduce__(self) -> tuple[type["Tagger"], tuple[Settings]]:
        return Tagger, (self.settings,)

    def __repr__(self) -> str:
        return f"Tagger({self.settings})"

    def tag(self, text: str | Source) -> Document:
        """Tag one text."""
        source = _as_source(text)
        is_short = len(source.text) <= _SHORT_TEXT
        (document,) = _documents(self._run([source], threads=1)) if is_short else self.tag_many([source])
        return document

    def tag_words(self, sentences: Iterable[Iterable[str]]) -> Document:
        """Tag sentences that are already split into words."""
        return self.tag(Source.from_words(sentences))

    def tag_many(self, texts: Iterable[str | Source]) -> Iterator[Document]:
        """Tag texts lazily and in order, on all threads."""
        if isinstance(texts, str):
            raise InputError("tag_many takes several texts; use tag for one, or put it in a list")
        return _documents(self._run(texts, self.settings.threads or usable_cores()))

    def disambiguate(self, text: str, start: int, end: int) -> Mention | None:
        """The mention at `text[start:end]`, whole even if it is split; None if the word there has no sense."""
        source = Source(text)
        if not 0 <= start < end <= len(text):
            raise InputError(
                f"the span {start}:{end} is empty or outside the text; use 0 <= start < end <= {len(text)}"
            )
        mentions: list[Mention] = []
        for window in plan_windows(source.words_and_boundaries()):
            if window.words[0].start >= end:
                break
            if window.words[-1].end > start:
                ((_, sentences),) = self._tag_batch([_Step(source, window)])
                mentions += [mention for tagged in sentences for mention in tagged.mentions]
        return best_cover(mentions, start, end)

    def _run(self, texts: Iterable[str | Source], threads: int) -> Iterator[tuple[_Step, list[_Tagged]]]:
        if threads == 1:
            yield from chain.from_iterable(map(self._tag_batch, _batches(texts)))
        else:
            with ThreadPoolExecutor(threads) as pool:
                for batch in map_in_order(pool, self._tag_batch, _batches(texts), 2 * threads):
                    yield from batch

    def _tag_batch(self, batch: list[_Step]) -> list[tuple[_Step, list[_Tagged]]]:
        # Stage by stage: each pass of the encoder empties the processor's caches of what Python was using.
        encodings = iter(encode_windows(window for _, window in batch if window))
        parses = [parse_window(source, window, next(encodings)) if window else [] for source, window in batch]
        found = [
            (parse, entries_of(parse.sentence, step.source.marks))
            for step, own in zip(batch, parses, strict=True)
            for parse in own
        ]
        readings = iter(self.chooser.weights.weigh_many(found))
        return [(step, list(map(self._tag, own, readings))) for step, own in zip(batch, parses, strict=True)]

    def _tag(self, parse: Parse, readings: Readings) -> _Tagged:
        decision, least = self.chooser.choose(parse.sentence, readings), self.settings.min_confidence
        mentions = [
            _mention(parse.sentence, choice, readings[choice.entry.head])
            for choice in sorted(decision.choices, key=attrgetter("entry.words"))
            if not least or rounded(choice.belief) >= least
        ]
        return _Tagged(parse.sentence, parse.continues, mentions)


def _mention(sentence: Sentence, choice: Choice, readings: Sequence[Reading]) -> Mention:
    words, first, source = choice.entry.words, sentence.first, sentence.source
    head = first + choice.entry.head
    spans: tuple[Span, ...]
    tokens: tuple[int, ...]
    if len(words) == 1:  # nine in ten
        start, end = sentence.starts[words[0]], sentence.ends[words[0]]
        text, spans, tokens = source[start:end], ((start, end),), (head,)
    else:
        spans = _spans(sentence, words)
        text, tokens = " ".join(source[start:end] for start, end in spans), tuple(first + word for word in words)
    senses: list[int] = []
    shares: list[float] = []
    for entry, _, beliefs in readings:
        if entry.pos:
            senses += entry.senses
            shares += beliefs
    return Mention(
        text, spans, _shared_sense(choice.sense), rounded(choice.belief), tokens, head, Candidates(senses, shares)
    )


def _spans(sentence: Sentence, words: tuple[int, ...]) -> tuple[Span, ...]:
    """A span for each run of words that nothing parts but white space: no other word, no markup."""
    spans: list[Span] = []
    for word in words:
        start = sentence.starts[word]
        if spans and not sentence.source[spans[-1][1] : start].strip():
            start = spans.pop()[0]
        spans.append((start, sentence.ends[word]))
    return tuple(spans)


def _as_source(text: str | Source) -> Source:
    return text if isinstance(text, Source) else Source(text)


def _batches(texts: Iterable[str | Source]) -> Iterator[list[_Step]]:
    batch: list[_Step] = []
    size, wanted = 0, _FIRST_BATCH_WORDS
    try:
        for text in texts:
            source = _as_source(text)
            for window in chain(plan_windows(source.words_and_boundaries()), [None]):
                batch.append(_Step(source, window))
                size += len(window.words) if window else 1
                if size >= wanted:
                    yield batch
                    batch, size, wanted = [], 0, min(wanted + wanted // 4, _MOST_BATCH_WORDS)
    except Exception:
        yield batch  # the texts before a bad one are not lost
        raise
    yield batch


def _documents(steps: Iterable[tuple[_Step, list[_Tagged]]]) -> Iterator[Document]:
    parts: list[list[Sentence]] = []
    mentions: list[Mention] = []
    for (source, window), results in steps:
        for tagged in results:
            if not tagged.continues:
                parts.append([])
            parts[-1].append(tagged.sentence)
            mentions += tagged.mentions
        if window is None:
            sentences = tuple(joined(own, source) for own in parts)
            yield Document(source.text, sentences, tuple(mentions), source.id, source.original)
            parts, mentions = [], []


def load(
    method: str = "neural",
    *,
    min_confidence: float = 0,
    pruning: bool | None = None,
    backoff: bool | None = None,
    entries: Entries | None = None,
    coarse: bool = False,
    threads: int | None = None,
) -> Tagger:
    """A tagger. The default method needs no network.

    >>> load().tag("She turned the job offer down.").mentions[0].text
    'turned down'
    """
    return Tagger(Settings(method, min_confidence, pruning, backoff, entries, coarse, threads))
