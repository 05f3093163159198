"""The text formats that documents can be written in."""

from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import chain
from typing import NamedTuple

from polyseme.document import Document
from polyseme.errors import InputError

_OF_SENSES = ("supersense", "dictionary", "labels", "ili")
_FULL = ("tokens", "clauses", "alternatives")  # what `full` stands for: all that a Document holds
EXTRAS = (*_FULL, *_OF_SENSES, "full")
# Each format with the extras that it can hold. Some are always there, such as CoNLL-U's tokens.
_HOLDS = {
    "table": ("alternatives", "clauses", *_OF_SENSES),
    "jsonl": (*_FULL, *_OF_SENSES),
    "conllu": ("tokens", "alternatives", "supersense", "labels", "ili"),
    "csv": ("alternatives", *_OF_SENSES),
    "html": ("alternatives", "clauses", *_OF_SENSES),
}
FORMATS = tuple(_HOLDS)


class Writer(NamedTuple):
    """A file is the header, the pieces that each document is rendered in, and the footer."""

    header: str
    render: Callable[[Document], Iterable[str]]
    footer: str


def chosen_extras(names: Iterable[str], format: str = "jsonl") -> frozenset[str]:
    """The extras that a user named, one by one or between commas, if the format can hold them."""
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    listed = [names] if isinstance(names, str) else names
    extras = {extra for name in listed for extra in name.lower().replace(",", " ").split()}
    for extra in sorted(extras - {"full", *_HOLDS[format]}):
        cause = f"{format} cannot hold {extra}" if extra in EXTRAS else f"cannot add {extra!r}"
        raise InputError(f"{cause}; choose from {', '.join(_HOLDS[format])}, full")
    return frozenset(extras.union(_FULL if "full" in extras else ()).intersection(_HOLDS[format]))


def writer(name: str, extras: Iterable[str] = ()) -> Writer:
    """The writer of a format, with the extras that it is to add."""
    chosen = chosen_extras(extras, name)
    module = import_module(f"polyseme.formats.{name}")
    header = module.header(chosen) if hasattr(module, "header") else ""
    return Writer(header, lambda document: module.render(document, chosen), getattr(module, "FOOTER", ""))


def dumps(documents: Iterable[Document], format: str = "jsonl", extras: Iterable[str] = ()) -> str:
    """A whole file's text."""
    header, render, footer = writer(format, extras)
    return "".join([header, *chain.from_iterable(map(render, documents)), footer])
