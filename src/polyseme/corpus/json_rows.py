"""JSON Lines in: an object a line."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from polyseme.corpus.lines import mended
from polyseme.corpus.records import Columns, Row, matches
from polyseme.errors import InputError

_OPENING_LINES = 100  # if none of these has the text column, the fault is the file's and not each record's


class _Line(NamedTuple):
    place: str
    content: str
    fields: dict[str, Any]
    problem: str | None = None


def read(lines: Iterable[str], name: str, columns: Columns, encoding: str | None) -> Iterator[Row]:
    parsed = (_parse(number, line, encoding) for number, line in enumerate(lines, 1) if line.strip())
    for line in chain(_opening(parsed, name, columns), parsed):
        try:
            if line.problem:
                raise InputError(line.problem)
            text, id = columns.among(list(line.fields), "the record")
            yield Row(line.place, line.fields[text], line.fields[id] if id else None)
        except InputError as error:
            yield Row(line.place, line.content, problem=str(error))


def _parse(number: int, line: str, encoding: str | None) -> _Line:
    place, content = f"line {number}", line.rstrip("\r\n")
    try:
        fields = json.loads(mended(content, "the line", encoding), strict=False)
    except InputError as error:
        return _Line(place, content, {}, str(error))
    except json.JSONDecodeError as error:
        return _Line(place, content, {}, f"not JSON ({error.msg.removesuffix(' at')} at character {error.colno})")
    except (ValueError, RecursionError):
        return _Line(place, content, {}, "a number is too long, or the nesting too deep")
    return _Line(place, content, fields) if isinstance(fields, dict) else _Line(place, content, {}, "not a JSON object")


def _opening(lines: Iterator[_Line], name: str, columns: Columns) -> list[_Line]:
    """The lines up to the first that has the columns."""
    opening: list[_Line] = []
    for line in islice(lines, _OPENING_LINES):
        if not opening and line.content.strip() in ("[", "{"):
            raise InputError(f"{name} is one JSON value over many lines, not JSON Lines; save it as an object a line")
        opening.append(line)
        if all(matches(wanted, list(line.fields)) for wanted in columns if wanted):
            return opening
    for line in opening:
        if not line.problem:
            columns.among(list(line.fields), name)
    if opening:
        cause = "a JSON array" if opening[0].content.lstrip().startswith("[") else opening[0].problem
        raise InputError(f"{name}, {opening[0].place}: {cause}; JSON Lines has an object a line")
    return opening
