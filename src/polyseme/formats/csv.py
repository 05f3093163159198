"""CSV: a row a mention, safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator

from polyseme.document import Document, Mention
from polyseme.formats.dictionary import sense_fields
from polyseme.formats.extras import field_names, flat_fields
from polyseme.formats.slices import slices
from polyseme.formats.terminal import printable

_SENSE_COLUMNS = ("lemma", "pos", "number", "key", "synset", "name", "definition")
_FORMULA_OPENERS = tuple("=+-@＝＋－＠")


def _inert(text: str) -> str:
    """A spreadsheet shows a cell that starts with an apostrophe as text, and runs nothing."""
    return "'" + text if text.startswith(_FORMULA_OPENERS) else text


def _lines(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
    return out.getvalue()


def header(extras: Collection[str] = ()) -> str:
    columns = ["id", "text", "start", "end", "spans", *_SENSE_COLUMNS, "confidence", *field_names(extras)]
    return ",".join([*columns, "alternatives"] if "alternatives" in extras else columns) + "\n"


def _row(name: str, mention: Mention, extras: Collection[str]) -> list[object]:
    spans, fields = mention.spans, sense_fields(mention.sense)
    cells = [name, printable(mention.text), spans[0][0], spans[-1][1], str([list(span) for span in spans])]
    cells += [*map(fields.__getitem__, _SENSE_COLUMNS), mention.confidence]
    cells += flat_fields(mention.sense, extras, " | ").values()
    if "alternatives" in extras:
        cells.append(" | ".join(f"{sense.key} {share}" for sense, share in mention.alternatives))
    return [_inert(cell) if isinstance(cell, str) else cell for cell in cells]


def render(document: Document, extras: Collection[str] = ()) -> Iterator[str]:
    name = printable(document.id or "")
    return map(_lines, slices(_row(name, mention, extras) for mention in document.mentions))
