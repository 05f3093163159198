"""SemCor's sentences, parsed, with the right senses of their entries: what `ims` and the repository learn from."""

from collections.abc import Iterator
from typing import NamedTuple

from polyseme.analysis.parser import parse_source
from polyseme.analysis.sentence import Sentence
from polyseme.formats.semcor import TaggedText
from polyseme.lexicon import Sense
from polyseme.recognition.entries import given_entries, marks_in
from polyseme.recognition.entry import Entry


class Example(NamedTuple):
    sentence: Sentence
    tagged: list[tuple[Entry, tuple[Sense, ...]]]


def examples_of(text: TaggedText) -> Iterator[Example]:
    (source, ids), gold = text.marked()
    marks = source.marks or []
    senses = {mark: gold[id] for mark, id in zip(marks, ids, strict=True)}
    for parse in parse_source(source):
        own = marks_in(parse.sentence, marks)
        tagged = [(entry, senses[mark]) for mark in own for entry in given_entries(parse.sentence, [mark])]
        yield Example(parse.sentence, tagged)
