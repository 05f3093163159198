"""All the readings of a sentence's words, recognised or given."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter

from polyseme.analysis.language import is_foreign
from polyseme.analysis.sentence import Sentence
from polyseme.analysis.source import Mark
from polyseme.lexicon.phrases import entries_spelled
from polyseme.lexicon.tables import tables
from polyseme.recognition.entry import EXPRESSION, WORD, Entry
from polyseme.recognition.expressions import expression_entries
from polyseme.recognition.single_words import cases_of, rivals, word_classes, word_entries, words_of_full_names


def entries_of(sentence: Sentence, marks: Sequence[Mark] | None) -> list[Entry]:
    """Those of the marks if any are given, and otherwise those that are recognised."""
    return recognise(sentence) if marks is None else given_entries(sentence, marks)


def recognise(sentence: Sentence) -> list[Entry]:
    """Every entry in the sentence, overlapping ones too, by head. Each head's rivals without a sense come last."""
    if is_foreign(sentence.forms):
        return []
    classes, cases, in_name = word_classes(sentence), cases_of(sentence.forms), words_of_full_names(sentence)
    by_head: dict[int, list[Entry]] = defaultdict(list)
    for entry in (*word_entries(sentence, classes, in_name), *expression_entries(sentence, classes, in_name)):
        by_head[entry.head].append(entry)
    found: list[Entry] = []
    for head in sorted(by_head):
        entries = by_head[head]
        found += entries
        found += rivals(sentence, head, classes[head], cases[head], entries[0].kind is WORD)
    return found


def marked_words(sentence: Sentence, mark: Mark) -> tuple[int, ...]:
    """The places of the sentence's words that a mark covers."""
    return tuple(range(bisect_right(sentence.ends, mark.start), bisect_left(sentence.starts, mark.end)))


def marks_in(sentence: Sentence, marks: Sequence[Mark]) -> Sequence[Mark]:
    """The marks that start in the sentence."""
    first, end = (bisect_left(marks, place, key=lambda mark: mark.start) for place in (sentence.start, sentence.end))
    return marks[first:end]


def given_entries(sentence: Sentence, marks: Sequence[Mark]) -> list[Entry]:
    """The entries of the marks that start in the sentence, by head. Those that WordNet lacks are left out."""
    found = []
    for mark in marks_in(sentence, marks):
        words, lemma = marked_words(sentence, mark), mark.lemma.lower()
        if not tables().senses(lemma, mark.pos):
            lemma = next((other for other, pos in entries_spelled(lemma) if pos == mark.pos), "")
        if words and lemma:
            head = next(word for word in words if sentence.heads[word] not in words)
            kind = WORD if len(words) == 1 else EXPRESSION
            found.append(Entry(head, words, kind, lemma, mark.pos, tables().senses(lemma, mark.pos)))
    return sorted(found, key=attrgetter("head"))
