"""JSON Lines, format 1: a document a line. Fields are only ever added."""

import io
import json
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from polyseme.analysis.sentence import Sentence
from polyseme.analysis.tree import ROOT
from polyseme.caches import remembered
from polyseme.clause import Clause, Constituent
from polyseme.document import Candidates, Document, Mention
from polyseme.errors import InputError, PolysemeError
from polyseme.formats.dictionary import sense_fields
from polyseme.formats.extras import ROLES, extra_fields
from polyseme.formats.slices import separated, slices
from polyseme.lexicon import Sense

FORMAT = 1


def mention_json(mention: Mention | None, extras: Collection[str] = ()) -> str:
    """Most of a mention's JSON is its sense's, which is encoded only once."""
    if mention is None:
        return "null"
    spans = ", ".join([f"[{start}, {end}]" for start, end in mention.spans])
    added = json.dumps(added_fields(mention, extras))[1:-1] if extras else ""
    return (
        f'{{"text": {json.dumps(mention.text)}, "spans": [{spans}], {_sense_json(mention.sense.index)}, '
        f'"confidence": {mention.confidence}{added and ", "}{added}}}'
    )


@remembered
def _sense_json(index: int) -> str:
    return json.dumps(sense_fields(Sense(index)))[1:-1]


def added_fields(mention: Mention, extras: Collection[str]) -> dict[str, Any]:
    """What the extras add to a mention."""
    record = extra_fields(mention.sense, extras)
    if "tokens" in extras:
        record |= {"tokens": mention.tokens, "head": mention.head}
    if "alternatives" in extras:
        record["alternatives"] = [{"key": sense.key, "confidence": share} for sense, share in mention.alternatives]
    if "tokens" in extras and (shares := _own_shares(mention)) != [mention.confidence]:
        record["own_shares"] = shares
    return record


def _own_shares(mention: Mention) -> list[float]:
    """What the chosen sense has among the candidates: its confidence, unless that is a whole cluster's."""
    return [share for index, share in mention.candidates.ranked() if index == mention.sense.index]


def _token_records(sentence: Sentence) -> Iterator[dict[str, Any]]:
    for token, form in zip(sentence.tokens, sentence.forms, strict=True):
        record = token._asdict()
        yield record if form == token.text else record | {"form": form}


def _constituent_record(part: Constituent | None) -> dict[str, Any] | None:
    if part is None:
        return None
    return {"text": part.text, "span": part.span, "head": part.head, "key": part.sense.key if part.sense else None}


def _clause_record(clause: Clause) -> dict[str, Any]:
    return {
        "type": clause.type,
        **{role: _constituent_record(getattr(clause, role)) for role in ROLES},
        "adverbials": list(map(_constituent_record, clause.adverbials)),
        "passive": clause.passive,
        "negated": clause.negated,
    }


def _lists(document: Document, extras: Collection[str]) -> Iterator[tuple[str, Iterator[str]]]:
    """Each list's name and the JSON of its parts."""
    yield "mentions", (mention_json(mention, extras) for mention in document.mentions)
    if "tokens" in extras:
        yield "sentences", (f"[{sentence.first}, {sentence.first + len(sentence)}]" for sentence in document.sentences)
        yield "tokens", (json.dumps(list(_token_records(sentence)))[1:-1] for sentence in document.sentences)
    if "clauses" in extras:
        yield "clauses", (json.dumps(_clause_record(clause)) for clause in document.clauses)


def render(document: Document, extras: Collection[str] = ()) -> Iterator[str]:
    yield json.dumps({"format": FORMAT, "id": document.id, "text": document.text})[:-1]
    for name, items in _lists(document, extras):
        yield f', "{name}": ['
        yield from separated(map(", ".join, slices(items)), ", ")
        yield "]"
    yield "}\n"


def _mention_from(record: dict[str, Any], text: str) -> Mention:
    sense, confidence = Sense.from_key(record["key"]), record["confidence"]
    spans = tuple((start, end) for start, end in record["spans"])
    if not spans or not all(0 <= start < end <= len(text) for start, end in spans):
        raise ValueError(f"the spans of {record['text']!r} are outside the text")
    others, own = record.get("alternatives", ()), record.get("own_shares", [confidence])
    candidates = Candidates(
        [*[sense.index] * len(own), *(Sense.from_key(other["key"]).index for other in others)],
        [*own, *(other["confidence"] for other in others)],
    )
    tokens, head = tuple(record.get("tokens", ())), record.get("head", -1)
    return Mention(record["text"], spans, sense, confidence, tokens, head, candidates)


def _sentence_from(tokens: list[dict[str, Any]], first: int, text: str) -> Sentence:
    starts, ends, upos, xpos, relations = (
        tuple(token[name] for token in tokens) for name in ("start", "end", "upos", "xpos", "relation")
    )
    forms = tuple(token.get("form", token["text"]) for token in tokens)
    heads = tuple(ROOT if token["head"] is None else token["head"] - first for token in tokens)
    return Sentence(text, first, forms, starts, ends, upos, xpos, heads, relations)


def document_from(record: dict[str, Any]) -> Document:
    """The document that `render` described. Fields that this version does not know are passed over."""
    if record["format"] != FORMAT:
        raise ValueError(f"it is in format {record['format']!r}, and this version reads format {FORMAT}")
    text = record["text"]
    sentences = (_sentence_from(record["tokens"][first:end], first, text) for first, end in record.get("sentences", ()))
    mentions = (_mention_from(mention, text) for mention in record["mentions"])
    return Document(text, tuple(sentences), tuple(mentions), record.get("id"))


def read(lines: str | Iterable[str], name: str | None = None) -> Iterator[Document]:
    """The documents in a text or an open file. They equal the originals if written with tokens and alternatives."""
    for number, line in enumerate(io.StringIO(lines, newline=None) if isinstance(lines, str) else lines, 1):
        if line := line.removeprefix("\ufeff").strip():
            try:
                yield document_from(json.loads(line))
            except (PolysemeError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
                cause = f"it has no field {error}" if isinstance(error, KeyError) else error
                raise InputError(
                    f"cannot read line {number}{f' of {name}' if name else ''} ({cause}); "
                    "give whole lines as `polyseme tag --format jsonl` writes them"
                ) from error
