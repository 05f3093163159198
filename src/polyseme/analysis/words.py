"""Split text into the words that the model knows, keeping each word's place in the text as given.

The rules are those of spaCy's English tokenizer, stored with the model: importing spaCy takes longer than the
rest of start-up together.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from polyseme.analysis import MODEL
from polyseme.caches import remembered


class Word(NamedTuple):
    form: str  # normalised
    start: int
    end: int


_RUN = r"[^\s\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]+"  # emoji part words as spaces do
# A line may wrap after a hyphen, inside what is one word.
_CHUNK = re.compile(rf"{_RUN}(?:(?<=[^\W\d][-\xad])[ \t]*(?:\r\n?|\n)[ \t]*(?=\w){_RUN})*")
_LONGEST_CHUNK = 100  # the rules take quadratic time
_LONG_CHUNK_WORD = re.compile(r"(?:https?://|www\.).+|[\w\xad\u0300-\u036f]+|(\S)\1*")
_PLAIN = {**dict.fromkeys("’‘ʼ´‛′", "'"), **dict.fromkeys("“”„‟″", '"'), **dict.fromkeys("‐‑", "-")}
_INVISIBLE = ("Cf", "Cc", "Cs", "Zs", "Mn", "Me")
_MARKUP = re.compile(
    r"""
    \x1b\[[0-9;]*m                                      # a terminal's colour code
    | \]\([^)]*\)                                       # the end of a Markdown link, with its address
    | (?<![^\W_]) (?:[*_~]+|`(?=.*`)|!?\[(?=.*\]\()) (?=\S)   # what opens emphasis, code or a link
    | (?<=\S) [*_~`]+ (?![^\W_])                        # what closes emphasis or code
    """,
    re.VERBOSE,
)


class _Rules:
    def __init__(self) -> None:
        rules = json.loads((MODEL / "words.json").read_text("utf-8"))
        self.special: dict[str, list[str]] = rules["special"]
        self.prefix, self.suffix, self.infix = (re.compile(rules[name]) for name in ("prefix", "suffix", "infix"))
        self.url: str = rules["url"]  # seldom needed and slow to compile

    def split(self, chunk: str) -> list[str]:
        if chunk.isalpha() and chunk.isascii():
            return self.special.get(chunk, [chunk])
        if chunk.isupper() and chunk not in self.special and "'" in chunk and len(chunk.lower()) == len(chunk):
            return _cut_like(chunk, self.split(chunk.lower()))  # the rules know "don't", not "DON'T"
        before: list[str] = []
        after: list[str] = []
        while chunk and chunk not in self.special:
            prefix = match[0] if (match := self.prefix.search(chunk)) else ""
            rest = chunk[len(prefix) :]
            suffix = match[0] if rest not in self.special and (match := self.suffix.search(rest)) else ""
            if not prefix and not suffix:
                break
            if suffix and chunk.removesuffix(suffix) in self.special:
                prefix = ""
            before.append(prefix)
            after.append(suffix)
            chunk = chunk[len(prefix) : len(chunk) - len(suffix)]
        return list(filter(None, [*before, *self._split_inside(chunk), *reversed(after)]))

    def _split_inside(self, chunk: str) -> list[str]:
        if chunk in self.special:
            return self.special[chunk]
        marks = [match.span() for match in self.infix.finditer(chunk) if match.start()]
        if not marks or (re.search(r"\.\w\w", chunk) and re.match(self.url, chunk)):
            return [chunk]
        cuts = [0, *(cut for span in marks for cut in span), len(chunk)]
        pieces = [chunk[cuts[i] : cuts[i + 1]] for i in range(len(cuts) - 1)]
        return [word for piece in pieces for word in self.special.get(piece, [piece])]


@cache
def _rules() -> _Rules:
    return _Rules()


def _cut_like(text: str, pieces: list[str]) -> list[str]:
    letters = iter(text)
    return ["".join(next(letters) for _ in piece) for piece in pieces]


def _characters(chunk: str) -> list[Word]:
    """The chunk's characters as the model should see them, each with the span that it came from."""
    markup = {place for match in _MARKUP.finditer(chunk) for place in range(*match.span())}
    found: list[Word] = []
    for place, character in enumerate(chunk):
        category = unicodedata.category(character)
        if category == "Mn" and found and found[-1].end == place:
            accented = unicodedata.normalize("NFC", found[-1].form + character)[0]
            found[-1] = Word(accented, found[-1].start, place + 1)
        elif category not in _INVISIBLE and place not in markup:
            plain = _PLAIN.get(character) or (
                unicodedata.normalize("NFKC", character) if category in ("Ll", "Lu") else character
            )
            found += [Word(letter, place, place + 1) for letter in plain if not letter.isspace()]
    return found


def normalise(word: str) -> str:
    """A word that the user has already split off, as the model should see it."""
    if word.isascii() or len(word) > _LONGEST_CHUNK:
        return word
    return "".join(character.form for character in _characters(word)) or "?"


@remembered
def _split_chunk(chunk: str) -> tuple[Word, ...]:
    if chunk.isascii() and (chunk.isalpha() or (chunk.isprintable() and not _MARKUP.search(chunk))):  # already normal
        forms = _rules().split(chunk)
        return tuple(
            Word(form, end - len(form), end) for form, end in zip(forms, accumulate(map(len, forms)), strict=True)
        )
    characters = _characters(chunk)
    words: list[Word] = []
    place = 0
    for form in _rules().split("".join(character.form for character in characters)):
        start, end = characters[place].start, characters[place + len(form) - 1].end
        place += len(form)
        if words and start < words[-1].end:  # the rules cut through a ligature
            form, start = words[-1].form + form, words.pop().start
        words.append(Word(form, start, end))
    return tuple(words)


def split_words(text: str) -> Iterator[Word]:
    """The words of `text`, in order."""
    new = tuple.__new__  # skips the named tuple's Python-level constructor, which would be half the time here
    for match in _CHUNK.finditer(text):
        chunk, origin = match[0], match.start()
        for form, start, end in _split_chunk(chunk) if len(chunk) <= _LONGEST_CHUNK else _split_long_chunk(chunk):
            yield new(Word, (form, origin + start, origin + end))


def _split_long_chunk(chunk: str) -> Iterator[Word]:
    for match in _LONG_CHUNK_WORD.finditer(chunk):
        if form := "".join(character.form for character in _characters(match[0][:_LONGEST_CHUNK])):
            yield Word(form, *match.span())
