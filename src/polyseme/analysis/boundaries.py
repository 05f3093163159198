"""Where sentences end: firmly by punctuation and layout, or perhaps, for the parse to decide."""

import re
from collections.abc import Iterator
from enum import IntEnum

from polyseme.analysis.words import Word, split_words


class Boundary(IntEnum):
    """What lies before a word."""

    NONE = 0
    POSSIBLE = 1
    FIRM = 2


_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_ITEM = re.compile(r"(?:[-*+•‣◦–—]|#{1,6}|\d{1,3}[.)]|[a-z]\)|\(\w{1,3}\))\s|\|")
_STOP = re.compile(r"[.!?]+|[。…]")
_CLOSERS = frozenset(")]}\"'»”")
_TITLES = frozenset("mr. mrs. ms. dr. prof. st. mt. gen. gov. sen. rep. rev. adm. messrs. vs. v. e.g. i.e.".split())
# Abbreviations that the word rules leave apart from their full stop.
_BARE_TITLES = frozenset("capt col lt sgt maj cpl hon fr sr pres supt ft cf approx".split())
_BEFORE_NUMBERS = frozenset("no nos fig figs vol vols p pp ch chap sec art eq ca c tel ext est".split())
_BARE_ABBREVIATIONS = frozenset("etc al jr ave blvd rd dept univ esp incl misc".split())
_OPENERS = frozenset(
    "The A An This That These Those It He She They We You There But However His Her Their Our My Its "
    "In If When What Why How Then".split()
)
_DANGLING = frozenset("the a an of to in on at by for with from and or but as that , - his her their my".split())
_LONGEST_LINE = 200  # lines are not wrapped at more columns than this


class _Layout:
    """Reads a text's line ends: a wrapped line is nearly full, a heading or a list item is not."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.line_start = 0
        self.widest = 0  # in this paragraph

    def boundary(self, last: Word, word: Word) -> Boundary:
        gap = self.text[last.end : word.start]
        breaks = list(_LINE_END.finditer(gap))
        if not breaks:
            has_emoji = not gap.strip().isascii()  # it may stand for a full stop
            return Boundary.POSSIBLE if "\t" in gap or (has_emoji and word.form.istitle()) else Boundary.NONE
        line = self.text[self.line_start : last.end].lstrip("\ufeff \t")
        self.line_start = last.end + breaks[-1].end()
        following = _LINE_END.split(self.text[self.line_start : self.line_start + _LONGEST_LINE], 1)[0].strip()
        if len(breaks) > 1 or "\u2029" in gap:
            self.widest = 0
            return Boundary.FIRM
        self.widest = max(self.widest, len(line), len(following))
        has_room = len(line) + len(following.partition(" ")[0]) < 0.75 * self.widest or len(line) > _LONGEST_LINE
        if line.startswith("#") or not any(map(str.isalnum, line)):
            return Boundary.FIRM
        if last.form.lower() in _DANGLING and not _ITEM.match(line):
            return Boundary.NONE
        if _ITEM.match(following) and (has_room or _ITEM.match(line) or not last.form[-1].isalnum()):
            return Boundary.FIRM
        is_title = all(not part.islower() or len(part) <= 4 for part in line.split())
        starts_anew = word.form[0].isupper() and (is_title or word.form in _OPENERS)
        return Boundary.FIRM if has_room and starts_anew else Boundary.POSSIBLE


def _after_stop(before: str, stop: str, quoted: bool, form: str) -> Boundary:
    """The boundary between a stop (with any closing marks) and the next word."""
    if form[0] in ",;:)]" or _STOP.fullmatch(form):
        return Boundary.NONE
    if stop == ".":
        if before in _BARE_TITLES or (before in _BEFORE_NUMBERS and form[0].isdigit()):
            return Boundary.NONE
        doubtful = before in _BARE_ABBREVIATIONS or (len(before) == 1 and before.isalpha())
    else:
        doubtful = stop[0] not in "!?" or quoted  # an ellipsis; "Why?" Ann asked.
    return _after_abbreviation(form) if doubtful or form[0].islower() else Boundary.FIRM


def _after_abbreviation(form: str) -> Boundary:
    return Boundary.FIRM if form in _OPENERS else Boundary.POSSIBLE


def words_and_boundaries(text: str) -> Iterator[tuple[Word, Boundary]]:
    """Each word of `text` with the boundary before it."""
    layout, last = _Layout(text), None
    before, stop, quoted, length = "", "", False, 0
    for word in split_words(text):
        form, boundary = word.form, Boundary.NONE
        if last is None:
            boundary = Boundary.FIRM
        elif word.start > last.end:
            if stop:
                is_item_number = length == 2 and before.isdigit() and len(before) < 3
                boundary = Boundary.NONE if is_item_number else _after_stop(before, stop, quoted, form)
            elif last.form[-1] == "." and last.form.lower() not in _TITLES and not form[0].islower():
                boundary = _after_abbreviation(form)
            elif form in _OPENERS and last.form.isalnum():  # a missing full stop
                boundary = Boundary.POSSIBLE
            if text[last.end : word.start] != " ":
                boundary = max(boundary, layout.boundary(last, word))
        elif stop == "." and form.istitle():  # a missing space
            boundary = Boundary.POSSIBLE
        if stop and form in _CLOSERS and last is not None and word.start == last.end:
            quoted = True
        elif not form[0].isalnum() and _STOP.fullmatch(form):
            before, stop, quoted = last.form.lower() if last else "", form, False
        else:
            stop = ""
        length = 1 if boundary is Boundary.FIRM else length + 1
        last = word
        yield word, boundary
