"""JSON Lines, format 1: a document a line. Fields are only ever added."""

import json
from collections.abc import Collection
from typing import Any

from polyseme.document import Document, Mention
from polyseme.formats.dictionary import sense_fields

FORMAT = 1


def mention_record(mention: Mention, extras: Collection[str] = ()) -> dict[str, Any]:
    record = {"text": mention.text, "spans": mention.spans, **sense_fields(mention.sense)}
    record["confidence"] = mention.confidence
    if "alternatives" in extras:
        record["alternatives"] = [{"key": sense.key, "confidence": share} for sense, share in mention.alternatives]
    return record


def document_record(document: Document, extras: Collection[str] = ()) -> dict[str, Any]:
    mentions = [mention_record(mention, extras) for mention in document.mentions]
    return {"format": FORMAT, "id": document.id, "text": document.text, "mentions": mentions}


def render(document: Document, extras: Collection[str] = ()) -> str:
    return json.dumps(document_record(document, extras)) + "\n"
