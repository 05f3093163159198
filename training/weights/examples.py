"""Development data as examples: a head word, its candidates, and which of them are right."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.parser import Parse, parse_source
from polyseme.analysis.source import Source
from polyseme.downloads import fetch
from polyseme.evaluation import expressions
from polyseme.evaluation.all_words import raganato_all
from polyseme.evaluation.end_to_end import Letters, RawText, letters, typed_out
from polyseme.evaluation.expressions import ExpressionSentence
from polyseme.formats import raganato, semcor
from polyseme.lexicon import Sense
from polyseme.lexicon.phrases import ARTICLES
from polyseme.lexicon.tables import tables
from polyseme.recognition.entries import entries_of
from polyseme.recognition.entry import Entry, Kind
from polyseme.recognition.evidence import frequency_measures, gather

FOLDS = 5
# Which of a head's candidates are right, given its entries; None where the corpus does not say.
Judge = Callable[[Parse, list[Entry]], list[bool] | None]


class Example(NamedTuple):
    corpus: str
    document: int  # cross-validation keeps a document in one fold
    parse: Parse
    entries: list[Entry]
    measures: NDArray[np.float32]
    right: NDArray[np.bool_]

    @property
    def fold(self) -> int:
        return self.document % FOLDS


class Development:
    """SemCor's development documents, SemEval-2007, PARSEME train, STREUSLE dev, and our own idioms."""

    def __init__(self, semcor_folder: Path) -> None:
        self.texts = list(semcor.read(semcor_folder, development=True))
        self.raw_texts = [typed_out(text) for text in self.texts if text.is_fully_tagged]
        self.parseme = list(expressions.read(fetch("parseme-en/train.cupt")))
        self.streusle = list(expressions.read(fetch("streusle/streusle.ud_dev.conllulex")))
        # WordNet's counts include these documents, which would make frequency look better than it is.
        counts = tables().count.copy()
        seen = [sense.index for text in self.texts for words in text.sentences for w in words for sense in w.senses]
        np.subtract.at(counts, seen, 1)
        self.frequencies = frequency_measures(counts.clip(0))

    def parseme_document(self, number: int) -> int:
        """PARSEME marks no documents, so runs of neighbouring sentences stand in for them."""
        return number * FOLDS // len(self.parseme)

    def examples(self) -> Iterator[Example]:
        for number, raw in enumerate(self.raw_texts):
            yield from self._of("semcor", number, Source(raw.text), partial(_judge_senses, raw, _owners(raw)))
        given = [text.marked() for text in self.texts if not text.is_fully_tagged]
        data, key = raganato_all()
        keys = raganato.read_key(key)
        for marked in raganato.read(data):
            if (marked.source.id or "").startswith("semeval2007"):
                given.append((marked, {id: tuple(map(Sense.from_key, keys[id])) for id in marked.ids}))
        for number, ((source, ids), gold) in enumerate(given):
            by_start = {mark.start: gold[id] for id, mark in zip(ids, source.marks or (), strict=True)}
            corpus = "semeval2007" if (source.id or "").startswith("semeval2007") else "semcor verbs"
            yield from self._of(corpus, number, source, partial(_judge_given, by_start))
        for number, sentence in enumerate(self.parseme):
            judge = partial(_judge_expressions, sentence, "v")
            yield from self._of("parseme", self.parseme_document(number), sentence.source, judge)
        for number, sentence in enumerate(self.streusle):
            yield from self._of(
                "streusle", number // 20, sentence.source, partial(_judge_expressions, sentence, "nvar")
            )

        for number, (lemma, verdict, text) in enumerate(_idioms()):
            yield from self._of("idioms", number, Source(text), partial(_judge_idiom, lemma, verdict == "yes"))

    def _of(self, corpus: str, document: int, source: Source, judge: Judge) -> Iterator[Example]:
        for parse in parse_source(source):
            entries = entries_of(parse.sentence, source.marks)
            if not entries:
                continue
            bounds, measures = gather([(parse, entries)], self.frequencies)
            for head in dict.fromkeys(entry.head for entry in entries):
                own = [i for i, entry in enumerate(entries) if entry.head == head]
                right = judge(parse, [entries[i] for i in own])
                if right and any(right):
                    rows = measures[bounds[own[0]] : bounds[own[-1] + 1]]
                    yield Example(corpus, document, parse, [entries[i] for i in own], rows, np.array(right))


def _idioms() -> list[list[str]]:
    lines = Path(__file__).with_name("idioms.tsv").read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _judge_idiom(lemma: str, is_meant: bool, parse: Parse, entries: list[Entry]) -> list[bool] | None:
    if all(entry.lemma != lemma for entry in entries):
        return None
    return _whole(entries, lambda entry: (entry.lemma == lemma) == is_meant)


def _whole(entries: list[Entry], is_right: Callable[[Entry], bool]) -> list[bool]:
    return [is_right(entry) for entry in entries for _ in entry.senses]


def _owners(raw: RawText) -> dict[int, Letters]:
    return {place: own for own in raw.gold for place in own}


def _judge_senses(raw: RawText, owners: dict[int, Letters], parse: Parse, entries: list[Entry]) -> list[bool]:
    sentence, head = parse.sentence, entries[0].head

    def covered(words: tuple[int, ...]) -> Letters:
        return letters(raw.text, [(sentence.starts[word], sentence.ends[word]) for word in words])

    item = owners.get(min(covered((head,)), default=-1))
    if item is None:
        return _whole(entries, lambda entry: not entry.has_senses)
    if raw.gold[item].is_name:
        kind = Kind.NAME if any(entry.kind is Kind.NAME for entry in entries) else Kind.NOTHING
        return _whole(entries, lambda entry: entry.kind is kind)
    gold = {sense.index for sense in raw.gold[item].senses}
    right = [
        entry.has_senses and sense in gold and covered(entry.words) <= item
        for entry in entries
        for sense in entry.senses
    ]
    if any(right):
        return right
    if covered((head,)) == item:
        return _whole(entries, lambda entry: entry.kind is Kind.NOTHING)
    return _whole(entries, lambda entry: entry.kind is not Kind.EXPRESSION or covered(entry.words) == item)


def _judge_given(gold: dict[int, tuple[Sense, ...]], parse: Parse, entries: list[Entry]) -> list[bool] | None:
    senses = gold.get(parse.sentence.starts[entries[0].words[0]], ())
    return [Sense(sense) in senses for entry in entries for sense in entry.senses]


def _judge_expressions(gold: ExpressionSentence, parts: str, parse: Parse, entries: list[Entry]) -> list[bool] | None:
    def is_covered(entry: Entry) -> bool:
        return entry.kind is Kind.EXPRESSION and entry.pos in parts

    def core(words: tuple[int, ...]) -> set[int]:
        return {word for word in words if gold.words[word].lower() not in (*ARTICLES, "-", "my", "his", "her", "their")}

    def is_marked(entry: Entry) -> bool:
        own = core(tuple(parse.sentence.first + word for word in entry.words))
        return is_covered(entry) and own in map(core, gold.expressions)

    if not any(map(is_covered, entries)):
        return None
    return _whole(entries, is_marked if any(map(is_marked, entries)) else lambda entry: not is_covered(entry))
