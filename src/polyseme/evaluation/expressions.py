"""Corpora that mark expressions but give no senses: PARSEME's verbal ones, and STREUSLE's strong ones."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from polyseme.analysis.source import Source
from polyseme.evaluation.scoring import Score
from polyseme.formats.files import read_text
from polyseme.lexicon import lookup
from polyseme.tagger import Tagger

_GROUPS_COLUMN = 10


class ExpressionSentence(NamedTuple):
    words: list[str]
    lemmas: list[str]
    expressions: list[tuple[int, ...]]

    @property
    def source(self) -> Source:
        return Source.from_words([self.words])


def read(path: Path) -> Iterator[ExpressionSentence]:
    """A `.cupt` or `.conllulex` file. Both number each word's expressions in the eleventh column."""
    for block in re.split(r"\r?\n\r?\n", read_text(path).strip()):
        rows = [row for line in block.splitlines() if (row := line.split("\t"))[0].isdigit()]
        groups = defaultdict(list)
        for place, row in enumerate(rows):
            for group in re.findall(r"(?:^|;)(\d+)", row[_GROUPS_COLUMN]):
                groups[group].append(place)
        expressions = [tuple(words) for words in groups.values() if len(words) > 1]
        yield ExpressionSentence([row[1] for row in rows], [row[2] for row in rows], expressions)


def score_verbal(tagger: Tagger, sentences: list[ExpressionSentence]) -> tuple[Score, Score]:
    """Whole-expression scores: of all verbal expressions, and of the split ones that WordNet lists."""
    right = answered = split_right = split = 0
    for sentence, document in zip(sentences, tagger.tag_many(own.source for own in sentences), strict=True):
        found = {m.tokens for m in document.mentions if m.sense.pos == "v" and len(m.tokens) > 1}
        answered += len(found)
        for words in sentence.expressions:
            right += words in found
            if words[-1] - words[0] >= len(words) and lookup(" ".join(sentence.lemmas[i] for i in words), "v"):
                split += 1
                split_right += words in found
    items = sum(len(sentence.expressions) for sentence in sentences)
    return Score(right, answered, items), Score(split_right, split_right, split)
