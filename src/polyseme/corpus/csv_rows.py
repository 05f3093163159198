"""CSV in, as spreadsheets save it. The text column's name shows which line is the header, and what separates cells."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from polyseme.corpus.lines import mended
from polyseme.corpus.records import Columns, Row, matches, no_column
from polyseme.errors import InputError

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # in a file of one column, a comma is part of the text
_TITLE_LINES = 50
_LONGEST_CELL = 100_000_000


class _Header(NamedTuple):
    line: int
    names: list[str]
    separator: str
    is_padded: bool  # with a space after each separator


def read(lines: Iterable[str], name: str, columns: Columns, encoding: str | None) -> Iterator[Row]:
    csv.field_size_limit(_LONGEST_CELL)
    lines = iter(lines)
    opening = list(islice(lines, _TITLE_LINES))
    if not "".join(opening).strip():
        return
    header = _find_header(opening, name, columns.text, encoding)
    text, id = columns.among(header.names, name)
    for number, content, cells in _rows(chain(opening[header.line :], lines), header):
        try:
            if cells is None:
                raise InputError('a quotation mark is not closed, or not doubled ("") inside a quoted cell')
            cells = [mended(cell, "the row", encoding) for cell in cells]
            if "".join(cells).strip() and cells != header.names:  # files that were joined repeat the header
                fields = _fields(cells, header, text)
                yield Row(f"line {number}", fields[text], fields.get(id, "").strip() if id else None)
        except InputError as error:
            yield Row(f"line {number}", content.rstrip("\r\n"), problem=str(error))


def _fields(cells: Sequence[str], header: _Header, text: str) -> dict[str, str]:
    width, fields = len(header.names), dict(zip(header.names, cells, strict=False))
    if "".join(cells[width:]).strip():
        raise InputError(f"the row has {len(cells)} cells, the header {width}; quote cells with {header.separator!r}")
    if text not in fields:
        raise InputError(f"the row ends before the column {text!r}")
    return fields


def _splittings(number: int, line: str) -> Iterator[_Header]:
    for separator in _SEPARATORS:
        names = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        if len(names) > 1:
            yield _Header(number, names, separator, separator + " " in line)
    yield _Header(number, next(csv.reader([line], delimiter=_NO_SEPARATOR), []), _NO_SEPARATOR, False)


def _find_header(opening: Sequence[str], name: str, wanted: str, encoding: str | None) -> _Header:
    seen: list[_Header] = []
    filled = ((number, line) for number, line in enumerate(opening, 1) if line.strip())
    for number, line in filled:
        own = list(_splittings(number, mended(line, name, encoding)))
        if header := next((header for header in own if matches(wanted, header.names)), None):
            # The name alone on its line is a title if a wider header comes next.
            below = _splittings(*next(filled, (0, ""))) if sum(map(bool, header.names)) == 1 else ()
            return next((wider for wider in below if len(wider.names) > 1 and matches(wanted, wider.names)), header)
        seen += own
    likeliest = max(seen, key=lambda header: sum(name.strip().isidentifier() for name in header.names))
    raise no_column(name, "text", wanted, likeliest.names)


def _rows(lines: Iterator[str], header: _Header) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each row's line number, content and cells. A broken quotation spoils its own line, not those it would swallow."""
    again: deque[str] = deque()
    taken: list[str] = []

    def take() -> str | None:
        line = again.popleft() if again else next(lines, None)
        if line is not None:
            taken.append(line)
        return line

    number = header.line + 1
    while True:
        reader = csv.reader(
            iter(take, None), delimiter=header.separator, skipinitialspace=header.is_padded, strict=True
        )
        try:
            for cells in reader:
                yield number, "".join(taken), cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            first, *rest = taken
            is_unquoted = header.separator == "\t"  # scripts write tab-separated text as it is
            yield number, first, first.rstrip("\r\n").split("\t") if is_unquoted else None
            number += 1
            again.extendleft(reversed(rest))
            taken.clear()
