"""Files, folders and standard input as one stream of records."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from polyseme.analysis.source import Source
from polyseme.corpus import lines
from polyseme.corpus.names import format_of
from polyseme.corpus.records import Columns, Record, Row, records_of
from polyseme.errors import InputError, PolysemeError
from polyseme.formats import tokens
from polyseme.formats.files import STANDARD_INPUT, decode

TABLES = ("jsonl", "csv", "tsv", "parquet")
FORMATS = ("text", "tokens", "conllu", *TABLES)
# What a job leaves beside its output, and Spark beside its own.
WORK_SUFFIX, REJECTED_SUFFIX = ".partial", ".rejected"
_NOT_INPUT = (WORK_SUFFIX, REJECTED_SUFFIX, "_SUCCESS")
_STDIN, _STDOUT = 0, 1


@dataclass
class Inputs:
    """Iterating reads the records in a fixed order, holding one at a time."""

    paths: Sequence[Path] = ()
    text: str | None = None
    format: str | None = None  # by default, as each file's name says
    columns: Columns = field(default_factory=Columns)
    encoding: str | None = None
    bytes_read: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        if self.paths and self.text is not None:
            raise InputError("both files and --text were given; give one or the other")
        if self.format not in (None, *FORMATS):
            raise InputError(f"unknown input format {self.format!r}; choose from {', '.join(FORMATS)}")
        if self.text is not None and self.format in TABLES:
            raise InputError(f"--text cannot be {self.format}; give a file, or pipe it in")
        if self.text is None and not self.paths:
            self.paths = [STANDARD_INPUT]
        for path in self.paths:
            if path != STANDARD_INPUT and not path.exists():
                raise InputError(f"cannot read {path}: No such file or directory; give the path of a readable file")
        has_tables = any(path.is_dir() or self._format(path) in TABLES for path in self.paths)
        if self.columns != Columns() and not has_tables:
            raise InputError("columns were named, but the input is plain text; add --input-format jsonl or csv")

    @property
    def is_stream(self) -> bool:
        """Whether some of the input can be read only once."""
        return any(path == STANDARD_INPUT or not (path.is_file() or path.is_dir()) for path in self.paths)

    def choices(self) -> dict[str, object]:
        """The options that the records depend on."""
        text, id = self.columns
        return {"input_format": self.format, "text_column": text, "id_column": id, "encoding": self.encoding}

    def files(self) -> Iterator[Path]:
        for path in self.paths:
            yield from _walk(path) if path != STANDARD_INPUT and path.is_dir() else [path]

    def total_bytes(self) -> int | None:
        return None if self.is_stream else sum(path.stat().st_size for path in self.files() if path.is_file())

    def include(self, other: Path) -> bool:
        """Whether an existing file is one of the inputs, under any name."""
        if self.text is None and STANDARD_INPUT in self.paths and _is_open_as(other, _STDIN):
            return True
        return any(path.is_file() and path.samefile(other) for path in self.files())

    def __iter__(self) -> Iterator[Record]:
        self.bytes_read = 0
        if self.text is not None:
            yield from _documents(self.text, self.format or "text", "--text", None)
        for path in self.files():
            last = None
            try:
                for record in self._read(path):
                    last = record.place
                    yield record
            except InputError as error:
                if last is None and [path] == list(self.paths[:2]):  # there is nothing else to go on with
                    raise
                yield Record.bad(f"all after {last}" if last else _name(path), str(error))

    def _format(self, path: Path) -> str:
        return self.format or (format_of(path) if format_of(path) in FORMATS else "text")

    def _read(self, path: Path) -> Iterator[Record]:
        from xopen import xopen  # `--text` starts sooner without it

        before = self.bytes_read
        if path != STANDARD_INPUT and _is_open_as(path, _STDOUT):
            raise InputError(f"{path} is also the output; write to another file")
        try:
            with ExitStack() as stack:
                file = sys.stdin if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
                # Opened by number, the file has no name, and xopen knows its compression by content alone.
                raw = stack.enter_context(open(file.fileno(), "rb", closefd=False))
                for record in self._records(stack.enter_context(xopen(raw, "rb", threads=0)), path):
                    self.bytes_read = before + (raw.tell() if not raw.closed and raw.seekable() else 0)
                    yield record
        except (PolysemeError, MemoryError):
            raise
        except Exception as error:  # each decompressor has errors of its own
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read {_name(path)}: {cause}; check that it is whole and readable") from error

    def _records(self, stream: BinaryIO, path: Path) -> Iterator[Record]:
        format, name, id = self._format(path), _name(path), None if path == STANDARD_INPUT else str(path)
        if format in TABLES:
            return records_of(self._rows(stream, format, name), name, f"{id}:" if id else "")
        if format == "conllu":
            read = lines.read_lines(stream, name, self.encoding)
            return _treebank((lines.mended(line, name, self.encoding) for line in read), name, id)
        return _documents(decode(stream.read(), name, self.encoding), format, name, id)

    def _rows(self, stream: BinaryIO, format: str, name: str) -> Iterator[Row]:
        if format == "parquet":
            from polyseme.corpus import parquet

            return parquet.read(stream, name, self.columns, self.encoding)
        from polyseme.corpus import csv_rows, json_rows

        read: Callable[..., Iterator[Row]] = json_rows.read if format == "jsonl" else csv_rows.read
        return read(lines.read_lines(stream, name, self.encoding), name, self.columns, self.encoding)


def _documents(text: str, format: str, name: str, id: str | None) -> Iterator[Record]:
    if format == "conllu":
        yield from _treebank(text, name, id)
    else:
        yield Record(name, tokens.read(text, id) if format == "tokens" else Source(text, id))


def _treebank(content: str | Iterable[str], name: str, id: str | None) -> Iterator[Record]:
    from polyseme.formats import conllu

    for number, source in enumerate(conllu.read(content, id), 1):
        yield Record(f"{name}, document {number}", source)


def _name(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def _is_open_as(path: Path, descriptor: int) -> bool:
    return path.is_file() and os.path.samestat(path.stat(), os.fstat(descriptor))


def _walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """A folder's files by name, without hidden ones or the job's own output. Links are followed, but not in circles."""
    if (real := folder.resolve()) in above:
        return
    try:
        names = sorted(path.name for path in folder.iterdir())
    except OSError:
        yield folder  # reading it fails too, and reports why
        return
    for path in (folder / name for name in names if not name.startswith(".") and not name.endswith(_NOT_INPUT)):
        if path.is_dir():
            yield from _walk(path, above | {real})
        elif (path.is_file() or not path.exists()) and not _is_open_as(path, _STDOUT):
            yield path
