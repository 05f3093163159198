"""The text formats that documents can be written in."""

from collections.abc import Callable, Collection
from importlib import import_module
from typing import NamedTuple

from polyseme.document import Document
from polyseme.errors import InputError

FORMATS = ("table", "jsonl", "conllu")
EXTRAS = ("alternatives",)


class Writer(NamedTuple):
    """A file is the header, each document rendered by itself, and the footer."""

    header: str
    render: Callable[[Document], str]
    footer: str


def writer(name: str, extras: Collection[str] = ()) -> Writer:
    if name not in FORMATS:
        raise InputError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}")
    for extra in extras:
        if extra not in EXTRAS:
            raise InputError(f"cannot add {extra!r}; choose from {', '.join(EXTRAS)}")
    module = import_module(f"polyseme.formats.{name}")
    header, footer = getattr(module, "HEADER", ""), getattr(module, "FOOTER", "")
    return Writer(header, lambda document: module.render(document, extras), footer)
