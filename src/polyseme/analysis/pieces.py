"""A word as the encoder's input: its pieces and its shape."""

from functools import cache
from typing import Any

from tokenizers import Tokenizer

from polyseme.analysis import MODEL
from polyseme.caches import remembered

MAX_WORD_PIECES = 8
UNKNOWN, START, END = 100, 101, 102
LOWER, TITLE, UPPER, MIXED, DIGIT = range(5)


def load_tokenizer(path: str) -> Any:
    """A tokenizer that neither pads nor truncates."""
    tokenizer: Any = Tokenizer.from_file(path)
    if hasattr(tokenizer, "compile"):  # tokenizers 1.0 and later
        tokenizer.padding = tokenizer.truncation = None
        return tokenizer.compile()
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


@cache
def _tokenizer() -> Any:
    return load_tokenizer(str(MODEL / "tokenizer.json"))


def shape_of(word: str) -> int:
    """The case that the uncased pieces lose."""
    if any(map(str.isdigit, word)):
        return DIGIT
    if word == word.lower():
        return LOWER
    return TITLE if word[1:] == word[1:].lower() else UPPER if word.isupper() else MIXED


@remembered
def pieces_of(word: str) -> tuple[tuple[int, ...], int]:
    """The word's pieces and its shape."""
    word = word[:100].encode(errors="ignore").decode()
    pieces = _tokenizer().encode(word.lower(), add_special_tokens=False).ids[:MAX_WORD_PIECES]
    return tuple(pieces) or (UNKNOWN,), shape_of(word)
