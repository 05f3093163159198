"""Many documents as one array of word numbers, and the reading of plain text."""

import re
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from polyseme.analysis.boundaries import Boundary
from polyseme.analysis.source import Source
from polyseme.formats import tokens
from polyseme.formats.files import read_text

Document = list[list[str]]  # sentences of words

MAX_SENTENCE_WORDS = 120  # longer ones in plain text are lists and tables
_EMPTY_LINE = re.compile(r"\n\s*\n")


class Text:
    """Word `i` is `types[words[i]]`, and sentence `s` is the words from `bounds[s]` to `bounds[s + 1]`."""

    def __init__(self, documents: Iterable[Document]) -> None:
        numbers: dict[str, int] = {}
        words, bounds = array("q"), [0]
        self.opens_document: list[bool] = []  # by sentence
        for document in documents:
            for place, sentence in enumerate(document):
                words.extend([numbers.setdefault(word, len(numbers)) for word in sentence])
                bounds.append(len(words))
                self.opens_document.append(place == 0)
        self.types, self.words, self.bounds = list(numbers), np.array(words), np.array(bounds)

    def __len__(self) -> int:
        return len(self.words)


def _sentences(source: Source) -> Document:
    sentences: Document = []
    for word, boundary in source.words_and_boundaries():
        if boundary is Boundary.FIRM:
            sentences.append([])
        sentences[-1].append(word.form)
    return [sentence for sentence in sentences if len(sentence) <= MAX_SENTENCE_WORDS]


def read_plain(path: Path, is_split: bool) -> Iterator[Document]:
    """A file's stretches between empty lines: running text or, if `is_split`, the format `tokens`."""
    for stretch in _EMPTY_LINE.split(read_text(path)):
        yield _sentences(tokens.read(stretch) if is_split else Source(stretch))
