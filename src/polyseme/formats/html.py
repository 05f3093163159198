"""A document to read in a browser. The export, Jupyter and the reader all show the same `markup`."""

import json
import re
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from hashlib import sha256
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

from polyseme.caches import remembered
from polyseme.document import Document, Mention
from polyseme.formats.dictionary import sense_fields
from polyseme.formats.extras import extra_fields, parts_of
from polyseme.formats.slices import separated, slices
from polyseme.lexicon import Sense

ASSETS = Path(__file__).with_name("assets")
FOOTER = "</main>\n</body>\n</html>\n"
_USUAL_ALTERNATIVES = 4
_DOUBTFUL = 0.5
_LONGEST_PART = 80  # characters of a constituent that a card shows
_ENCODER = json.JSONEncoder(separators=(",", ":"))
_NOT_IN_HTML = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")


@cache
def _asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def _text(text: str) -> str:
    is_plain = text == " " or text.isalnum()
    return text if is_plain else escape(_NOT_IN_HTML.sub("\ufffd", text))


@remembered
def _title(index: int) -> str:
    return escape(Sense(index).definition)


def _word(text: str, start: int, owners: list[int], mentions: tuple[Mention, ...], reached: set[int]) -> str:
    """A stretch that belongs to the same mentions throughout. Each mention is one stop for the Tab key."""
    number, numbers = owners[0], str(owners[0])
    if len(owners) > 1:
        number = next((owner for owner in owners if owner not in reached), number)
        numbers = " ".join(map(str, dict.fromkeys([number, *owners])))
    mention = mentions[number]
    classes = "expression" if len(mention.tokens) > 1 or " " in mention.text else "word"
    classes += " doubtful" * (mention.confidence < _DOUBTFUL)
    stop = "" if number in reached else ' tabindex="0" role="button"'
    reached.add(number)
    data = f'data-mentions="{numbers}" data-start="{start}"'
    return f'<span class="{classes}" {data} title="{_title(mention.sense.index)}"{stop}>{_text(text)}</span>'


def _pieces(document: Document) -> Iterator[str]:
    """The text, cut wherever a span starts or ends. A line runs under the gaps of split expressions."""
    opening, closing = defaultdict(list), defaultdict(list)
    gaps: Counter[int] = Counter()
    for number, mention in enumerate(document.mentions):
        for start, end in mention.spans:
            opening[start].append(number)
            closing[end].append(number)
        for (_, start), (end, _) in pairwise(mention.spans):
            gaps[start] += 1
            gaps[end] -= 1
    owners: list[int] = []
    reached: set[int] = set()
    depth = 0
    for start, end in pairwise(sorted({0, *opening, *closing, len(document.text)})):
        for number in closing.pop(start, ()):
            owners.remove(number)
        owners += opening.pop(start, ())
        if start in gaps:
            if bool(depth) != bool(depth + gaps[start]):
                yield "</span>" if depth else '<span class="gap">'
            depth += gaps[start]
        text = document.text[start:end]
        yield _word(text, start, owners, document.mentions, reached) if owners else _text(text)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_PART else text[:_LONGEST_PART] + "…"


def _clauses(document: Document) -> tuple[list[dict[str, Any]], dict[int, tuple[int, int]]]:
    """The clauses and, by a mention's head, the clause and part that it heads. A verb's own clause comes first."""
    clauses: list[dict[str, Any]] = []
    as_verb: dict[int, tuple[int, int]] = {}
    as_other: dict[int, tuple[int, int]] = {}
    for number, clause in enumerate(document.clauses):
        parts = parts_of(clause)
        kind = ", ".join([clause.type, *["passive"] * clause.passive, *["negated"] * clause.negated])
        clauses.append({"type": kind, "parts": [(role, _shortened(part.text)) for role, part in parts]})
        for place, (role, part) in enumerate(parts):
            if part.mention:
                (as_verb if role == "verb" else as_other).setdefault(part.mention.head, (number, place))
    return clauses, as_other | as_verb


def _json(value: object) -> str:
    return _ENCODER.encode(value).replace("<", "\\u003c")


def _cards(document: Document, extras: Collection[str]) -> Iterator[str]:
    """The JSON of what the script shows for each mention. Each sense is described once, under its index."""
    most = None if "alternatives" in extras else _USUAL_ALTERNATIVES
    clauses, places = _clauses(document)
    unchosen: dict[int, float] = {}

    def card(mention: Mention) -> dict[str, Any]:
        others = mention.candidates.besides(mention.sense)[:most]
        unchosen.update(others)
        return {
            "spans": mention.spans,
            "sense": mention.sense.index,
            "confidence": mention.confidence,
            "alternatives": others,
            "clause": places.get(mention.head),
        }

    yield '{"mentions":['
    yield from separated((_json(cards)[1:-1] for cards in slices(map(card, document.mentions))), ",")
    chosen, shown = dict.fromkeys(mention.sense.index for mention in document.mentions), frozenset(extras)
    senses = (_in_full(index, shown) if index in chosen else _in_brief(index) for index in unchosen | chosen)
    yield f'],"senses":{{{",".join(senses)}}},"clauses":{_json(clauses)}}}'


@remembered
def _in_full(index: int, extras: frozenset[str]) -> str:
    sense = Sense(index)
    return f'"{index}":{_json(sense_fields(sense) | extra_fields(sense, {"dictionary", *extras}))}'


@remembered
def _in_brief(index: int) -> str:
    sense = Sense(index)
    return f'"{index}":{_json({"lemma": sense.lemma, "pos": sense.pos, "definition": sense.definition})}'


def render(document: Document, extras: Collection[str] = ()) -> Iterator[str]:
    name = f'<h2 class="name">{_text(document.id)}</h2>' if document.id else ""
    yield f'<article class="polyseme tex2jax_ignore mathjax_ignore">{name}<div class="text" lang="en">'
    yield from map("".join, slices(_pieces(document)))
    yield '</div><aside class="card" aria-live="polite" hidden></aside><script type="application/json">'
    yield from _cards(document, extras)
    yield "</script></article>\n"


def markup(document: Document) -> str:
    """The document alone, for a page that has `document.css` and `document.js`."""
    return "".join(render(document))


def fragment(document: Document) -> str:
    """The document with its style and script, to put inside another page such as a notebook."""
    return f"<style>{_asset('document.css')}</style>{markup(document)}<script>{_asset('document.js')}</script>"


def header(extras: Collection[str] = ()) -> str:
    style, script = _asset("page.css") + _asset("document.css"), _asset("document.js")
    style_hash, script_hash = (b64encode(sha256(own.encode()).digest()).decode() for own in (style, script))
    policy = f"default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'"
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>Polyseme</title>\n'
        f"<style>{style}</style>\n<script>{script}</script>\n</head>\n<body>\n<main>\n"
    )
