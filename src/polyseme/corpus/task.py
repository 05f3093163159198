"""The work on a batch of records, which is the same on a thread, in a process and on a cluster."""

import io
import re
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from polyseme.analysis.source import Source
from polyseme.corpus.records import Record
from polyseme.document import Document
from polyseme.formats.writers import writer
from polyseme.settings import Settings
from polyseme.tagger import Tagger

_STYLE = re.compile(r"\x1b\[[0-9;]*m")


class Position(NamedTuple):
    """How far a job has come. The checksum shows on resuming whether the input so far is the same."""

    records: int = 0
    checksum: int = 0

    def after(self, record: Record) -> "Position":
        return Position(self.records + 1, zlib.crc32(repr(record.source).encode(), self.checksum))


class Batch(NamedTuple):
    records: list[Record]
    end: Position
    bytes_read: int


class Result(NamedTuple):
    """A batch as it is written."""

    data: bytes
    rejected: list[Record]
    foreign: list[str]  # the places of the documents that are not English
    words: int
    end: Position
    bytes_read: int


@dataclass(frozen=True)
class Task:
    """How to tag and what to write. The output is `header`, each batch's data, and `footer`."""

    settings: Settings
    format: str
    extras: frozenset[str] = frozenset()
    compression: str | None = None
    is_styled: bool = False

    def choices(self) -> dict[str, object]:
        """The options that the output depends on."""
        settings = {name: value for name, value in vars(self.settings).items() if name != "threads"}
        return settings | {"format": self.format, "add": sorted(self.extras)}

    def on_one_thread(self) -> "Task":
        return replace(self, settings=replace(self.settings, threads=1))

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.settings)

    def header(self) -> bytes:
        if self.format == "parquet":
            from polyseme.corpus import parquet

            return self._packed([parquet.stream_header(self.extras)])
        return self._encoded([writer(self.format, self.extras).header])

    def footer(self) -> bytes:
        return b"" if self.format == "parquet" else self._encoded([writer(self.format, self.extras).footer])

    def run(self, batch: Batch) -> Result:
        (result,) = self.run_all([batch])
        return result

    def run_all(self, batches: Iterable[Batch]) -> Iterator[Result]:
        """One stream through the tagger, whose threads work ahead while a batch is being written."""
        waiting: deque[Batch] = deque()

        def sources() -> Iterator[Source]:
            for batch in batches:
                waiting.append(batch)
                yield from (Source("") if record.problem else record.source for record in batch.records)

        documents = self.tagger.tag_many(sources())
        for first in documents:
            batch = waiting.popleft()
            yield self._result(batch, chain([first], islice(documents, len(batch.records) - 1)))

    def _result(self, batch: Batch, documents: Iterable[Document]) -> Result:
        good = [(record, own) for record, own in zip(batch.records, documents, strict=True) if not record.problem]
        return Result(
            self._rendered([document for _, document in good]),
            [record for record in batch.records if record.problem],
            [record.place for record, document in good if not document.is_english],
            sum(len(sentence) for _, document in good for sentence in document.sentences),
            batch.end,
            batch.bytes_read,
        )

    def _rendered(self, documents: Sequence[Document]) -> bytes:
        if self.format == "parquet":
            from polyseme.corpus import parquet

            return self._packed(parquet.stream_parts(documents, self.extras))
        return self._encoded(chain.from_iterable(map(writer(self.format, self.extras).render, documents)))

    def _encoded(self, pieces: Iterable[str]) -> bytes:
        if self.format == "table" and not self.is_styled:
            pieces = (_STYLE.sub("", piece) for piece in pieces)
        return self._packed(piece.encode(errors="replace") for piece in pieces)

    def _packed(self, pieces: Iterable[bytes]) -> bytes:
        """Compressed parts that follow each other make a valid file, so it can be cut between any two."""
        buffer = io.BytesIO()
        if self.compression:
            from xopen import xopen

            with xopen(buffer, "wb", threads=0, format=self.compression) as part:
                part.writelines(pieces)
        else:
            buffer.writelines(pieces)
        return buffer.getvalue()
