"""Turn sense tags into instances: choices of the right synset among rivals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from polyseme.lexicon import Sense
from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from training.inventory import entry_rows, name_rows, word_rows
from training.phrases import covering_rows
from training.text import Document

MAX_WORDS, MAX_CANDIDATES = 4, 80
OTHER_POS_RIVALS = 2  # of each part of speech


class Tag(NamedTuple):
    places: list[int]  # in the sentence
    senses: Sequence[Sense]  # all are right
    is_name: bool = False


class TaggedSentence(NamedTuple):
    words: list[str]
    tags: list[Tag]


class Instance(NamedTuple):
    places: list[int]
    candidates: list[int]  # rows
    gold: list[int]
    weight: float = 1


@dataclass
class SenseCorpus:
    documents: list[Document]
    instances: list[Instance]  # their places count words from the start of the corpus


def _usable_tags(sentence: TaggedSentence) -> Iterator[Tag]:
    """The tags that have a sense and words, without the hyphens and other marks between their words."""
    for tag in sentence.tags:
        if tag.senses and tag.places:
            spelled = [place for place in tag.places if any(map(str.isalnum, sentence.words[place]))]
            yield tag._replace(places=spelled or tag.places)


def _instance(places: list[int], candidates: Iterable[int], gold: list[int], weight: float = 1) -> Instance:
    if len(places) > MAX_WORDS:
        places = [*places[: MAX_WORDS - 1], places[-1]]
    return Instance(places, list(dict.fromkeys(candidates))[:MAX_CANDIDATES], gold, weight)


def _gold_rows(tag: Tag) -> list[int]:
    return [sense.synset.row for sense in tag.senses]


def _other_readings(words: list[str], place: int, pos: str) -> Iterator[int]:
    """What a tagger of raw text could take one word for by itself."""
    yield from word_rows(words[place], pos)
    for other in PARTS_OF_SPEECH:
        yield from word_rows(words[place], other)[:OTHER_POS_RIVALS]
    if pos == "n" and place > 0 and words[place][0].isupper():
        yield from name_rows()


def training_instances(sentence: TaggedSentence) -> Iterator[Instance]:
    """An expression chooses among its own senses; each of its words, and each single word, among all readings."""
    covering = covering_rows(sentence.words)
    for tag in _usable_tags(sentence):
        gold, places = _gold_rows(tag), tag.places[:MAX_WORDS]
        own = [*gold, *(name_rows() if tag.is_name else entry_rows(tag.senses[0]))]
        if len(places) > 1:
            yield _instance(tag.places, own, gold)
        for place in places:
            rivals = [*covering[place], *_other_readings(sentence.words, place, tag.senses[0].pos)]
            yield _instance([place], own + rivals, gold, weight=1 / len(places))


def benchmark_instances(sentence: TaggedSentence) -> Iterator[Instance]:
    """With the entries given and names left out, as the all-words benchmarks have it."""
    for tag in _usable_tags(sentence):
        if not tag.is_name:
            yield _instance(tag.places, entry_rows(tag.senses[0]), _gold_rows(tag))


def sense_corpus(documents: Iterable[Iterable[TaggedSentence]], for_training: bool = True) -> SenseCorpus:
    corpus, size = SenseCorpus([], []), 0
    for document in documents:
        corpus.documents.append([])
        for sentence in (sentence for sentence in document if sentence.words):
            for instance in training_instances(sentence) if for_training else benchmark_instances(sentence):
                corpus.instances.append(instance._replace(places=[size + place for place in instance.places]))
            corpus.documents[-1].append(sentence.words)
            size += len(sentence.words)
    return corpus
