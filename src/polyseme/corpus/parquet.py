"""Parquet in, a row a document, and out, a row a mention."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, BinaryIO

from polyseme.corpus.records import Columns, Row
from polyseme.document import Document
from polyseme.errors import InputError, missing_extra
from polyseme.formats.dictionary import sense_fields
from polyseme.formats.extras import field_names
from polyseme.formats.files import decode
from polyseme.formats.jsonl import added_fields
from polyseme.formats.slices import slices

try:
    import pyarrow as pa  # type: ignore[import-untyped, unused-ignore]
    import pyarrow.parquet as pq  # type: ignore[import-untyped, unused-ignore]
except ImportError as error:
    raise missing_extra("Parquet needs PyArrow", "parquet") from error

_ROWS_READ = 256
_ROW_GROUP = 100_000
_COLUMNS = {
    "id": pa.string(),
    "text": pa.string(),
    "start": pa.int64(),
    "end": pa.int64(),
    "spans": pa.list_(pa.list_(pa.int64())),
    "lemma": pa.string(),
    "pos": pa.string(),
    "number": pa.int32(),
    "key": pa.string(),
    "synset": pa.string(),
    "name": pa.string(),
    "definition": pa.string(),
    "confidence": pa.float64(),
}
_ALTERNATIVES = pa.list_(pa.struct({"key": pa.string(), "confidence": pa.float64()}))
_SINGLE_EXTRAS = ("supersense", "ili")  # the others are lists


def read(stream: BinaryIO, name: str, columns: Columns, encoding: str | None) -> Iterator[Row]:
    if not stream.seekable():
        raise InputError("Parquet cannot be read from a pipe; give the path of the file")
    try:
        file = pq.ParquetFile(stream, buffer_size=1 << 16, pre_buffer=False)
        text, id = columns.among(file.schema_arrow.names, name)
        batches = file.iter_batches(_ROWS_READ, columns=list({text, id or text}), use_threads=False)
        for number, fields in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield _row(f"row {number}", fields[text], fields.get(id), encoding)
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(f"{name} is not a whole Parquet file ({error}); copy or save it again") from error


def _row(place: str, text: object, id: object, encoding: str | None) -> Row:
    """Some writers store text as bytes."""
    try:
        text = decode(text, "the text", encoding) if isinstance(text, bytes) else text
    except InputError as error:
        return Row(place, text, problem=str(error))
    return Row(place, text, id.decode(errors="backslashreplace") if isinstance(id, bytes) else id)


def _schema(extras: Collection[str]) -> Any:
    if unheld := {"tokens", "clauses"}.intersection(extras):
        raise InputError(f"Parquet has a row a mention and cannot hold {' or '.join(sorted(unheld))}; write jsonl")
    added = {name: pa.string() if name in _SINGLE_EXTRAS else pa.list_(pa.string()) for name in field_names(extras)}
    return pa.schema(_COLUMNS | added | ({"alternatives": _ALTERNATIVES} if "alternatives" in extras else {}))


def _storable(text: str | None) -> str | None:
    return text and text.encode(errors="backslashreplace").decode()  # UTF-8 has no lone surrogates


def stream_header(extras: Collection[str]) -> bytes:
    """Parquet cannot be appended to. So a job writes an Arrow stream, which can be, and `convert`s it at the end."""
    return _schema(extras).serialize().to_pybytes()


def stream_parts(documents: Iterable[Document], extras: Collection[str]) -> Iterator[bytes]:
    schema = _schema(extras)
    rows = (
        {
            "id": _storable(document.id),
            "text": _storable(mention.text),
            "start": mention.spans[0][0],
            "end": mention.spans[-1][1],
            "spans": mention.spans,
            **sense_fields(mention.sense),
            "confidence": mention.confidence,
            **added_fields(mention, extras),
        }
        for document in documents
        for mention in document.mentions
    )
    return (pa.RecordBatch.from_pylist(own, schema).serialize().to_pybytes() for own in slices(rows))


def convert(stream: BinaryIO, file: BinaryIO) -> None:
    reader = pa.ipc.open_stream(stream)
    with pq.ParquetWriter(file, reader.schema, compression="zstd") as writer:
        group, rows = [], 0
        for batch in reader:
            group.append(batch)
            rows += len(batch)
            if rows >= _ROW_GROUP:
                writer.write_table(pa.Table.from_batches(group).combine_chunks())
                group, rows = [], 0
        if rows:
            writer.write_table(pa.Table.from_batches(group).combine_chunks())
