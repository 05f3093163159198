"""What a corpus is read into."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from polyseme.analysis.source import Source
from polyseme.errors import InputError

_NAMES_SHOWN = 12


class Record(NamedTuple):
    """A document and where it stands. A bad record has a problem, and holds what was read instead."""

    place: str
    source: Source
    problem: str | None = None

    @classmethod
    def bad(cls, place: str, problem: str, content: str = "") -> "Record":
        return cls(place, Source(content), problem)


class Row(NamedTuple):
    """A record as a table holds it. The place is within the file."""

    place: str
    text: object = ""
    id: object = None
    problem: str | None = None


class Columns(NamedTuple):
    """The columns to read. Without a name, ids come from a column `id` if there is one."""

    text: str = "text"
    id: str | None = None

    def among(self, names: Sequence[str], file: str) -> tuple[str, str | None]:
        """The text and id columns as the file spells them."""
        text, id = matches(self.text, names), matches(self.id or "id", names)
        if not text:
            raise no_column(file, "text", self.text, names)
        if self.id and not id:
            raise no_column(file, "id", self.id, names)
        if len(twice := max(text, id, key=len)) > 1:
            raise InputError(f"{file} has {len(twice)} columns named {twice[0]!r}; rename all but one")
        return text[0], id[0] if id else None


def matches(wanted: str, names: Sequence[str]) -> list[str]:
    """The names that are the wanted one, or else those that differ from it only in case and surrounding space."""
    loose = wanted.strip().casefold()
    return [name for name in names if name == wanted] or [name for name in names if name.strip().casefold() == loose]


def no_column(file: str, role: str, wanted: str, names: Sequence[str]) -> InputError:
    shown = ", ".join(repr(name[:40]) for name in names[:_NAMES_SHOWN]) or "none"
    more = " and more" if len(names) > _NAMES_SHOWN else ""
    return InputError(f"{file} has no column {wanted!r} (it has {shown}{more}); name one with --{role}-column")


def records_of(rows: Iterable[Row], name: str, prefix: str) -> Iterator[Record]:
    """A row with no id is named by its number, which blank lines and titles do not shift."""
    for number, (within, text, id, problem) in enumerate(rows, 1):
        place = f"{name}, {within}"
        if problem:
            yield Record.bad(place, problem, str(text))
        elif not (_is_empty(text) or isinstance(text, str)):
            yield Record.bad(place, f"the text is of type {type(text).__name__}, not a string", str(text))
        else:
            own = f"{prefix}{number}" if _is_empty(id) else str(id)
            yield Record(place, Source("" if _is_empty(text) else str(text), own))


def _is_empty(cell: object) -> bool:
    return cell in (None, "") or cell != cell  # pandas writes an empty cell as NaN
