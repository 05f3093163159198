"""Turn Princeton's database files into arrays and tries that open without parsing.

The build hook runs this file by itself, so it imports nothing from the package.

A synset's row is its place in data.noun, data.verb, data.adj and data.adv, in that order. An entry's number is
4 * its lemma's number in the trie + its part of speech. Senses are numbered by entry, then by sense number, so an
entry's senses are a range. Item i of a ragged table `x` is `x[x_bounds[i]:x_bounds[i + 1]]`.
"""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np

PARTS_OF_SPEECH = "nvar"
FILES = ("noun", "verb", "adj", "adv")
POS_OF_KEY_TYPE = {"1": 0, "2": 1, "3": 2, "4": 3, "5": 2}
RELATIONS = {
    "@": "hypernym", "~": "hyponym", "@i": "instance_hypernym", "~i": "instance_hyponym", "!": "antonym",
    "#m": "member_holonym", "#s": "substance_holonym", "#p": "part_holonym",
    "%m": "member_meronym", "%s": "substance_meronym", "%p": "part_meronym",
    "=": "attribute", "+": "derivation", "*": "entailment", ">": "cause", "^": "also_see", "$": "verb_group",
    "&": "similar_to", "<": "participle", "\\": "pertainym",
    ";c": "topic", ";r": "region", ";u": "usage", "-c": "topic_member", "-r": "region_member", "-u": "usage_member",
}  # fmt: skip


@dataclass
class _Synset:
    offset: int
    pos: int
    satellite: bool
    lexfile: int
    words: list[str]
    pointers: list[list[str]]
    frames: list[tuple[int, int]]  # (frame, word number or 0 for all words)
    gloss: str


def _read_synsets(folder: Path) -> Iterator[_Synset]:
    for pos, name in enumerate(FILES):
        for line in (folder / f"data.{name}").read_text("ascii").splitlines():
            if line.startswith(" "):
                continue
            head, gloss = line.split("|", 1)
            offset, lexfile, kind, count, *fields = head.split()
            size = 2 * int(count, 16)
            words = [re.sub(r"\(\w+\)$", "", word) for word in fields[:size:2]]
            end = size + 1 + 4 * int(fields[size])
            pointers = [fields[i : i + 4] for i in range(size + 1, end, 4)]
            frames = [(int(fields[i + 1]), int(fields[i + 2], 16)) for i in range(end + 1, len(fields), 3)]
            yield _Synset(int(offset), pos, kind == "s", int(lexfile), words, pointers, frames, gloss.strip())


def _ragged(name: str, items: Sequence[Sequence[Any]], kind: type) -> dict[str, Any]:
    return {
        name: np.array([value for item in items for value in item], kind),
        f"{name}_bounds": np.cumsum([0, *map(len, items)], dtype=np.int32),
    }


def _synset_tables(synsets: list[_Synset], row_of: dict[tuple[int, int], int]) -> dict[str, Any]:
    kinds = list(RELATIONS)
    pointers = [
        [
            (kinds.index(symbol), row_of[PARTS_OF_SPEECH.index(pos), int(offset)], *bytes.fromhex(words))
            for symbol, offset, pos, words in synset.pointers
        ]
        for synset in synsets
    ]
    return {
        "offset": np.array([synset.offset for synset in synsets], np.int32),
        "synset_pos": np.array([synset.pos for synset in synsets], np.uint8),
        "satellite": np.array([synset.satellite for synset in synsets]),
        "lexfile": np.array([synset.lexfile for synset in synsets], np.uint8),
        **_ragged("words", [" ".join(synset.words).encode() for synset in synsets], np.uint8),
        **_ragged("gloss", [synset.gloss.encode() for synset in synsets], np.uint8),
        **_ragged("pointers", pointers, np.int32),  # relation, target row, source word, target word
    }


def _sense_tables(
    index: list[list[str]], lemmas: Any, synsets: list[_Synset], row_of: dict[tuple[int, int], int]
) -> dict[str, Any]:
    senses = []
    for key, offset, number, count in index:
        lemma, rest = key.split("%")
        pos = POS_OF_KEY_TYPE[rest[0]]
        row = row_of[pos, int(offset)]
        spellings = {place: word for place, word in enumerate(synsets[row].words, 1) if word.lower() == lemma}
        frames = sum({1 << frame for frame, word in synsets[row].frames if word == 0 or word in spellings})
        capitalised = lemma not in spellings.values()
        senses.append((4 * lemmas[lemma] + pos, int(number), row, int(count), frames, capitalised, key.encode()))
    entries, _, rows, counts, frame_bits, capitals, keys = zip(*sorted(senses), strict=True)
    return {
        "entry_bounds": np.searchsorted(entries, np.arange(4 * len(lemmas) + 1)).astype(np.int32),
        "entry": np.array(entries, np.int32),
        "row": np.array(rows, np.int32),
        "count": np.array(counts, np.int32),
        "frames": np.array(frame_bits, np.int64),
        "capitalised": np.array(capitals),
        **_ragged("key", keys, np.uint8),
    }


def compile_wordnet(folder: Path, out: Path) -> None:
    """Write the compiled form of the WordNet in `folder` to `out`."""
    synsets = list(_read_synsets(folder))
    row_of = {(synset.pos, synset.offset): row for row, synset in enumerate(synsets)}
    index = [line.split() for line in (folder / "index.sense").read_text("ascii").splitlines()]
    lemmas = marisa_trie.Trie(key.split("%")[0] for key, *_ in index)
    irregular = [
        (form, f"{pos}{base}".encode())
        for pos, name in zip(PARTS_OF_SPEECH, FILES, strict=True)
        for form, *bases in map(str.split, (folder / f"{name}.exc").read_text("ascii").splitlines())
        for base in bases
    ]
    supersenses = [line.split()[1] for line in (folder / "lexnames").read_text("ascii").splitlines()]

    out.mkdir(exist_ok=True)
    for name, table in (_synset_tables(synsets, row_of) | _sense_tables(index, lemmas, synsets, row_of)).items():
        np.save(out / f"{name}.npy", table)
    lemmas.save(str(out / "lemmas.trie"))
    marisa_trie.BytesTrie(irregular).save(str(out / "irregular.trie"))
    (out / "supersenses.json").write_text(json.dumps(supersenses))
    shutil.copy(folder / "LICENSE", out / "LICENSE")
