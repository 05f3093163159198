"""The one way through: text, windows, parses, choices, a Document."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from typing import NamedTuple

from polyseme.analysis.encoder import encoder
from polyseme.analysis.parser import Parse, parse_window
from polyseme.analysis.sentence import Sentence, joined
from polyseme.analysis.source import Source, Span
from polyseme.analysis.windows import Window, plan_windows
from polyseme.choice import Chooser, Decision
from polyseme.document import CONFIDENCE_STEPS, Document, Mention, best_cover, pack
from polyseme.errors import InputError
from polyseme.lexicon import Sense
from polyseme.methods.method import Entries
from polyseme.recognition.weighing import Weights, shipped_weights
from polyseme.settings import Settings
from polyseme.threads import map_in_order, usable_cores

_BATCH_WORDS = 150  # enough that handing work to a thread costs nothing beside it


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
        (document,) = self.tag_many([text])
        return document

    def tag_words(self, sentences: Iterable[Iterable[str]]) -> Document:
        """Tag sentences that are already split into words."""
        return self.tag(Source.from_words(sentences))

    def tag_many(self, texts: Iterable[str | Source]) -> Iterator[Document]:
        """Tag texts lazily and in order, on all threads."""
        if isinstance(texts, str):
            raise InputError("tag_many takes several texts; use tag for one, or put it in a list")
        return _documents(chain.from_iterable(self._run(_batches(texts), is_list=isinstance(texts, list))))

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
                mentions += (mention for tagged in self._tag_window(source, window) for mention in tagged.mentions)
        return best_cover(mentions, start, end)

    def _run(self, batches: Iterator[list[_Step]], is_list: bool) -> Iterator[list[tuple[_Step, list[_Tagged]]]]:
        threads = self.settings.threads or usable_cores()
        opening = list(islice(batches, 2)) if is_list else []
        if threads == 1 or len(opening) == 1:
            yield from map(self._tag_batch, chain(opening, batches))
        else:
            with ThreadPoolExecutor(threads) as pool:
                yield from map_in_order(pool, self._tag_batch, chain(opening, batches), 4 * threads)

    def _tag_batch(self, batch: list[_Step]) -> list[tuple[_Step, list[_Tagged]]]:
        return [(step, self._tag_window(step.source, step.window) if step.window else []) for step in batch]

    def _tag_window(self, source: Source, window: Window) -> list[_Tagged]:
        return [
            _Tagged(parse.sentence, parse.continues, self.mentions(parse, self.chooser.decide(parse, source.marks)))
            for parse in parse_window(source, window)
        ]

    def mentions(self, parse: Parse, decision: Decision) -> list[Mention]:
        """A decision's choices as mentions, in the order of the text."""
        sentence, found = parse.sentence, []
        for entry, sense, belief in sorted(decision.choices, key=lambda choice: choice.entry.words):
            confidence = round(belief * CONFIDENCE_STEPS) / CONFIDENCE_STEPS
            if confidence >= self.settings.min_confidence:
                spans = _spans(sentence, entry.words)
                text = " ".join([sentence.source[start:end] for start, end in spans])
                tokens = tuple([sentence.first + word for word in entry.words])
                real = [reading for reading in decision.readings[entry.head] if reading.entry.pos]
                candidates = pack(
                    [other for reading in real for other in reading.entry.senses],
                    [share for reading in real for share in reading.beliefs],
                )
                found.append(
                    Mention(text, spans, Sense(sense), confidence, tokens, sentence.first + entry.head, candidates)
                )
        return found


def _spans(sentence: Sentence, words: tuple[int, ...]) -> tuple[Span, ...]:
    """A span for each run of neighbouring words."""
    starts = [sentence.starts[word] for word in words if word - 1 not in words]
    return tuple(zip(starts, [sentence.ends[word] for word in words if word + 1 not in words], strict=True))


def _batches(texts: Iterable[str | Source]) -> Iterator[list[_Step]]:
    batch: list[_Step] = []
    size = 0
    try:
        for text in texts:
            source = text if isinstance(text, Source) else Source(text)
            for window in chain(plan_windows(source.words_and_boundaries()), [None]):
                batch.append(_Step(source, window))
                size += len(window.words) if window else 1
                if size >= _BATCH_WORDS:
                    yield batch
                    batch, size = [], 0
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
