"""Output a slice at a time: all of a book's records at once would double its memory."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

_SIZE = 500

Item = TypeVar("Item")


def slices(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, _SIZE)), [])


def separated(parts: Iterable[str], separator: str) -> Iterator[str]:
    """The pieces of `separator.join(parts)`."""
    return (separator + part if number else part for number, part in enumerate(parts))
