"""The compiled WordNet as memory-mapped arrays. `compiler.py` describes the numbering."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon.compiler import PARTS_OF_SPEECH

COMPILED = Path(__file__).with_name("compiled")


def mapped(path: Path) -> NDArray[Any]:
    """A stored array, read on demand. A plain view is indexed several times faster than a `np.memmap`."""
    return np.asarray(np.load(path, mmap_mode="r"))


def _table(name: str) -> NDArray[Any]:
    return mapped(COMPILED / f"{name}.npy")


class Ragged:
    """A table whose items differ in length."""

    def __init__(self, name: str) -> None:
        self.values, self.bounds = _table(name), _table(f"{name}_bounds")
        self._values, self._bounds = self.values.data, self.bounds.data

    def __getitem__(self, item: int) -> NDArray[Any]:
        return self.values[self._bounds[item] : self._bounds[item + 1]]

    def text(self, item: int) -> str:
        return str(self._values[self._bounds[item] : self._bounds[item + 1]], "ascii")


class Tables:
    """WordNet by number, for code that handles many senses at once."""

    def __init__(self) -> None:
        self.lemmas = marisa_trie.Trie().load(str(COMPILED / "lemmas.trie"))
        self.irregular = marisa_trie.BytesTrie().load(str(COMPILED / "irregular.trie"))
        self.supersenses: list[str] = json.loads((COMPILED / "supersenses.json").read_text())
        self.entry_bounds = _table("entry_bounds")
        self._entry_bounds = self.entry_bounds.data  # a memoryview is the quickest way to one number
        # By sense
        self.entry, self.row, self.count = _table("entry"), _table("row"), _table("count")
        self.frames, self.capitalised, self.key = _table("frames"), _table("capitalised"), Ragged("key")
        # By synset row
        self.offset, self.synset_pos = _table("offset"), _table("synset_pos")
        self.satellite, self.lexfile = _table("satellite"), _table("lexfile")
        self.words, self.gloss, self.pointers = Ragged("words"), Ragged("gloss"), Ragged("pointers")
        self.pos_bounds: list[int] = self.synset_pos.searchsorted(np.arange(5, dtype=np.uint8)).tolist()

    def senses(self, lemma: str, pos: str) -> range:
        """The senses of an entry in WordNet's order; empty if there is no such entry."""
        number = self.lemmas.get(lemma) if lemma.isascii() else None
        if number is None:
            return range(0)
        entry = 4 * number + PARTS_OF_SPEECH.index(pos)
        return range(self._entry_bounds[entry], self._entry_bounds[entry + 1])

    def parts_of_speech(self, lemma: str) -> list[str]:
        """Those in which an ASCII lemma has senses."""
        number, bounds = self.lemmas.get(lemma), self._entry_bounds
        if number is None:
            return []
        return [pos for entry, pos in enumerate(PARTS_OF_SPEECH, 4 * number) if bounds[entry] < bounds[entry + 1]]

    def row_at(self, offset: int, pos: str) -> int | None:
        """The row of the synset at a WordNet 3.0 offset. Satellites (`s`) count as adjectives."""
        place = PARTS_OF_SPEECH.index("a" if pos == "s" else pos)
        first, end = self.pos_bounds[place : place + 2]
        row = first + int(self.offset[first:end].searchsorted(np.int32(offset)))
        return row if row < end and self.offset.item(row) == offset else None


@cache
def tables() -> Tables:
    """The one read-only copy of WordNet that all threads share."""
    return Tables()
