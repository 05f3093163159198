"""For programs written for NLTK: its `lesk` with Polyseme's accuracy, and its WordNet objects."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from polyseme.analysis.parser import Parse, parse_source
from polyseme.analysis.source import Mark, Source, Span
from polyseme.analysis.words import normalise, split_words
from polyseme.caches import remembered
from polyseme.errors import InputError, UnavailableError, missing_extra
from polyseme.integrations.running_words import RunningWords
from polyseme.lexicon import Sense, Synset, check_pos
from polyseme.lexicon.morphology import fold
from polyseme.lexicon.phrases import entries_spelled
from polyseme.recognition.entries import given_entries
from polyseme.tagger import Tagger, load

try:
    from nltk.corpus import wordnet
except ModuleNotFoundError as error:
    raise missing_extra("NLTK is missing", "nltk") from error

_Entries = Sequence[tuple[str, str]]  # lemmas with their parts of speech


def to_nltk(meaning: Sense | Synset) -> Any:
    """NLTK's `Lemma` for a sense, or its `Synset` for a synset, from `nltk.corpus.wordnet`."""
    try:
        synset = wordnet.synset(meaning.name)
    except LookupError as error:
        raise UnavailableError("NLTK's copy of WordNet is missing; run: python -m nltk.downloader wordnet") from error
    if isinstance(meaning, Synset):
        return synset
    return next(lemma for lemma in synset.lemmas() if lemma.name().lower() == meaning.lemma)


def from_nltk(meaning: Any) -> Sense | Synset:
    """The sense of one of NLTK's lemmas, or the synset of one of its synsets."""
    if hasattr(meaning, "lemmas"):
        return Synset.from_name(meaning.name())
    return Synset.from_name(meaning.synset().name()).sense_of(meaning.name())


@cache
def _tagger() -> Tagger:
    return load()


@lru_cache(maxsize=8)
def _parses(context: str | tuple[str, ...]) -> list[Parse]:
    """Programs ask about each word of a sentence in turn, and the encoder need read it only once."""
    if isinstance(context, str):
        return list(parse_source(Source(context)))
    joined = Source.from_words([context])
    return list(parse_source(RunningWords(joined.text, spans=joined.words[0] if joined.words else ())))


@remembered
def _spelling(text: str) -> str:
    return fold("_".join(normalise(word) for word in re.split(r"[\s_]+", text.strip())))


@remembered
def _entries(text: str) -> _Entries:
    return entries_spelled(_spelling(text))


def _runs(parses: list[Parse], length: int) -> Iterator[tuple[Parse, Span]]:
    for parse in parses:
        for span in zip(parse.sentence.starts, parse.sentence.ends[length - 1 :], strict=False):
            yield parse, span


def _find(parses: list[Parse], word: str, entries: _Entries) -> tuple[Parse, Span] | None:
    """The first place where the word stands as it is spelled, or else inflected or split."""
    spelling, lengths = _spelling(word), sorted({1, len(list(split_words(word.replace("_", " ")))) or 1})
    for matches in (
        lambda text: text == word,
        lambda text: _spelling(text) == spelling,
        lambda text: not set(_entries(text)).isdisjoint(entries),
    ):
        for length in lengths:
            for parse, (start, end) in _runs(parses, length):
                if matches(parse.sentence.source[start:end]):
                    return parse, (start, end)
    for parse in parses:
        for entry, _, _ in _tagger().chooser.decide(parse, None).choices:
            if (entry.lemma, entry.pos) in entries:
                return parse, (parse.sentence.starts[entry.head], parse.sentence.ends[entry.head])
    return None


def _ranked(context: str | tuple[str, ...], word: str, entries: _Entries) -> Iterator[Synset]:
    """The entries' synsets, likeliest first. A word that the context lacks is read as if it came last."""
    place = _find(_parses(context), word, entries)
    if place is None:
        last = entries[0][0].replace("_", " ")
        words = [own.form for own in split_words(context)] if isinstance(context, str) else context
        parse = _parses((*words, last))[-1]
        place = parse, (parse.sentence.starts[-1], parse.sentence.end)
    parse, span = place
    given = given_entries(parse.sentence, [Mark(*span, lemma, pos) for lemma, pos in entries])
    beliefs = [
        pair
        for readings in _tagger().chooser.weights.weigh(parse, given).values()
        for reading in readings
        for pair in zip(reading.entry.senses, reading.beliefs, strict=True)
    ]
    return (Sense(sense).synset for sense, _ in sorted(beliefs, key=lambda pair: -pair[1]))


def lesk(
    context_sentence: str | Iterable[str],
    ambiguous_word: str,
    pos: str | None = None,
    synsets: Iterable[Any] | None = None,
    lang: str = "eng",
) -> Any:
    """NLTK's `Synset` for a word in a context, or None if it has none: `nltk.wsd.lesk`, by the default method.

    The context is a list of words or a text. `a` and `s` both mean any adjective.
    """
    if lang != "eng":
        raise InputError(f"Polyseme reads English, not {lang!r}; use nltk.wsd.lesk for other languages")
    pos = "a" if pos == "s" else pos or None
    check_pos(pos)
    offered = {from_nltk(synset): synset for synset in synsets or ()}
    offered = {own: synset for own, synset in offered.items() if pos in (None, own.pos)}
    entries = [entry for entry in _entries(ambiguous_word) if pos in (None, entry[1])]
    context = context_sentence if isinstance(context_sentence, str) else tuple(filter(str.strip, context_sentence))
    ranked = _ranked(context, ambiguous_word, entries) if entries else ()
    if synsets is None:
        return next(map(to_nltk, ranked), None)
    return next((offered[own] for own in [*ranked, *offered] if own in offered), None)
