"""The XML and key files of Raganato, Camacho-Collados and Navigli's evaluation framework."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from polyseme.analysis.source import Mark, Source, Span
from polyseme.analysis.words import split_words
from polyseme.errors import InputError
from polyseme.formats.files import read_text, read_xml

POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_TREEBANK_MARKS = {
    "``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]",
}  # fmt: skip


class Item(NamedTuple):
    """A corpus's token. One that is to be disambiguated has an id, a lemma and a part of speech."""

    text: str
    id: str = ""
    lemma: str = ""
    pos: str = ""


class Marked(NamedTuple):
    """A text with given entries, and the id of each."""

    source: Source
    ids: list[str]


def plain(token: str) -> str:
    """A corpus's token as it would be typed."""
    return _TREEBANK_MARKS.get(token, token).replace("_", " ").strip()


def marked_text(sentences: Iterable[Iterable[Item]], id: str | None = None) -> Marked:
    """A corpus's sentences, with their tokens split further into the words that the model knows."""
    parts: list[str] = []
    words: list[list[Span]] = []
    marks, ids, place = [], [], 0
    for sentence in sentences:
        words.append([])
        for item in sentence:
            text = plain(item.text)
            own = [(place + word.start, place + word.end) for word in split_words(text)]
            if text.lower() in ("'re", "'m", "'ve", "'d", "'ll", "'s", "n't"):
                own = [(place, place + len(text))]
            if item.id:
                marks.append(Mark(*((own[0][0], own[-1][1]) if own else (place, place)), item.lemma, item.pos))
                ids.append(item.id)
            words[-1] += own
            parts.append(text)
            place += len(text) + 1
    return Marked(Source(" ".join(parts), id, words, marks), ids)


def read(path: Path) -> Iterator[Marked]:
    """The texts of a `.data.xml` file."""
    corpus = read_xml(path)
    if corpus.tag != "corpus":
        raise InputError(f"{path} starts with <{corpus.tag}>; expected Raganato's <corpus><text><sentence> format")
    for text in corpus.iter("text"):
        sentences = (
            [_item(path, token.tag, token.text or "", token.attrib) for token in own] for own in text.iter("sentence")
        )
        yield marked_text(sentences, text.get("id"))


def _item(path: Path, tag: str, text: str, fields: dict[str, str]) -> Item:
    if tag != "instance":
        return Item(text)
    if not fields.get("id") or not fields.get("lemma") or fields.get("pos") not in POS:
        raise InputError(f"{path}: the instance {text!r} needs an id, a lemma and a pos of {', '.join(POS)}")
    return Item(text, fields["id"], fields["lemma"], POS[fields["pos"]])


def read_key(path: Path) -> dict[str, list[str]]:
    """The sense keys of each id, from lines of `id key...`."""
    answers = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if fields := line.split():
            if len(fields) < 2 or not all("%" in key for key in fields[1:]):
                raise InputError(f"{path}, line {number}: expected an id and sense keys, as in `d0.t0 art%1:09:00::`")
            answers[fields[0]] = [key.lower() for key in fields[1:]]
    return answers
