"""A stream of bytes as lines of text, in the encodings that `formats.files.decode` reads whole files in."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from polyseme.errors import InputError
from polyseme.formats.files import decode

_OPENING_BYTES = 16
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_lines(stream: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    """Lines with their ends. Bytes that do not decode are left for `mended`, so that they spoil one record at most."""
    from bs4.dammit import EncodingDetector

    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    opening = buffered.peek(_OPENING_BYTES)[:_OPENING_BYTES]
    encoding = encoding or EncodingDetector.strip_byte_order_mark(opening)[1]
    if not encoding:
        decode(opening, name)  # refuses what is binary
        encoding = "utf-8"
    try:
        with io.TextIOWrapper(buffered, encoding, "surrogateescape", newline="") as text:
            for line in text:
                yield line.removeprefix("\ufeff")  # files that were joined have one each
    except (LookupError, UnicodeError) as error:
        raise InputError(f"cannot read {name} as {encoding}: {error}; name another with --encoding") from error


def mended(text: str, name: str, encoding: str | None) -> str:
    """Text from `read_lines`, decoded anew if it was not UTF-8."""
    if _UNDECODED.search(text):
        return decode(text.encode(encoding or "utf-8", "surrogateescape"), name, encoding)
    return text
