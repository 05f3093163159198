"""Text that is already split: a sentence a line, words between spaces."""

import re

from polyseme.analysis.source import Source

_LINE, _WORD = re.compile(r"[^\r\n]+"), re.compile(r"\S+")


def read(text: str, id: str | None = None) -> Source:
    lines = ([word.span() for word in _WORD.finditer(text, *line.span())] for line in _LINE.finditer(text))
    return Source(text, id, [words for words in lines if words])
