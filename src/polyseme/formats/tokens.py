"""Text that is already split: a sentence a line, words between spaces."""

import re

from polyseme.analysis.source import Source


def read(text: str, id: str | None = None) -> Source:
    lines = (
        [word.span() for word in re.compile(r"[^ \t]+").finditer(text, *line.span())]
        for line in re.finditer(r"[^\r\n]+", text)
    )
    sentences = ([span for span in line if not text[slice(*span)].isspace()] for line in lines)
    return Source(text, id, [words for words in sentences if words])
