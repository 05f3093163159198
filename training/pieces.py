"""How each of the two models cuts words into pieces."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from polyseme.analysis import MODEL
from polyseme.analysis.pieces import END, MAX_WORD_PIECES, START, load_tokenizer, pieces_of
from polyseme.errors import InputError

# RoBERTa's pieces tell whether a space comes before them. These words have none in running text.
_ATTACHED = re.compile(r"[.,;:!?)\]%]+|-|'(s|re|m|ve|d|ll)|n't", re.IGNORECASE)


class Pieces(NamedTuple):
    by_word: list[Sequence[int]]
    start: int  # opens a window
    end: int


def student_pieces(words: list[str]) -> Pieces:
    """Exactly as the tagger cuts them."""
    return Pieces([pieces_of(word)[0] for word in words], START, END)


def check_student_vocabulary(tokenizer: Path) -> None:
    """The student learns from the tagger's pieces, so its pretrained weights must be for the same."""
    if load_tokenizer(str(tokenizer)).get_vocab() != load_tokenizer(str(MODEL / "tokenizer.json")).get_vocab():
        raise InputError(f"{tokenizer} has other pieces than the tagger; give all-MiniLM-L12-v2 as the student")


class TeacherTokenizer:
    def __init__(self, pretrained: Path) -> None:
        self._tokenizer = load_tokenizer(str(pretrained / "tokenizer.json"))
        self._start, self._end = self._tokenizer.encode("").ids

    def _encode(self, texts: list[str], limit: int) -> list[Sequence[int]]:
        return [encoding.ids[:limit] for encoding in self._tokenizer.encode_batch(texts, add_special_tokens=False)]

    def word_pieces(self, words: list[str]) -> Pieces:
        spaced = [word if _ATTACHED.fullmatch(word) else f" {word}" for word in words]
        return Pieces(self._encode(spaced, MAX_WORD_PIECES), self._start, self._end)

    def text_pieces(self, texts: list[str], limit: int) -> list[list[int]]:
        """Each text as a window of at most `limit` pieces, its start and end included."""
        return [[self._start, *own, self._end] for own in self._encode([f" {text}" for text in texts], limit - 2)]
