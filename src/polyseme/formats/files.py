"""From a file's bytes to its text."""

import re
import sys
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from polyseme.errors import InputError

STANDARD_INPUT = Path("-")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_bytes(path: Path) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; give the path of a readable file") from error


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Text in the named encoding, or else UTF-8, UTF-16 or -32 with a byte-order mark, or Windows-1252."""
    from bs4.dammit import UnicodeDammit

    try:
        text = (
            data.decode(encoding)
            if encoding
            else UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
        )
    except (LookupError, UnicodeError) as error:
        raise InputError(f"cannot read {name} as {encoding}: {error}; name another with --encoding") from error
    if text is None or "\0" in text or len(_CONTROL.findall(text, 0, 10_000)) > max(2, min(len(text), 10_000) / 50):
        raise InputError(f"{name} is binary, not text; save it as UTF-8 text, or name its encoding with --encoding")
    return text.removeprefix("\ufeff")


def read_text(path: Path, encoding: str | None = None) -> str:
    """A file's text with its line ends as they are. The path `-` is standard input."""
    return decode(read_bytes(path), "standard input" if path == STANDARD_INPUT else str(path), encoding)


def read_xml(path: Path) -> Element:
    from defusedxml import DefusedXmlException, ElementTree

    try:
        return ElementTree.fromstring(read_bytes(path).lstrip())
    except DefusedXmlException as error:
        raise InputError(f"{path} declares XML entities, which are refused; write their text out") from error
    except (ParseError, LookupError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"{path} is not well-formed XML ({error}); check that it is whole") from error
