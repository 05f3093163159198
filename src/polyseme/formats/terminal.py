"""Text for a person at a terminal. `typer.echo` drops the styles where the output is not one."""

import re
import shutil
import textwrap
from collections.abc import Sequence

_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
BOLD, DIM, CYAN, GREEN, PLAIN = "1", "2", "36", "32", ""
_NARROWEST = 24


def printable(text: str) -> str:
    """Users' text on one line, without the control characters that a terminal would obey."""
    return _UNSAFE.sub("\ufffd", " ".join(text.split()))


def styled(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if style and text else text


def _room(indent: int) -> int:
    return max(shutil.get_terminal_size((120, 24)).columns - indent, _NARROWEST)


def _wrapped(text: str, room: int) -> list[str]:
    return [text] if len(text) <= room else textwrap.wrap(text, room)


def wrapped(text: str, indent: int = 0) -> list[str]:
    return _wrapped(text, _room(indent))


def columns(rows: Sequence[Sequence[str]], styles: Sequence[str], indent: int = 2) -> list[str]:
    """Aligned lines; the last column wraps. Rich's tables take longer to draw than the text takes to tag."""
    if not rows:
        return []
    widths = [max(len(row[column]) for row in rows) + 2 for column in range(len(styles) - 1)]
    margin, lines = indent + sum(widths), []
    room = _room(margin)
    for *cells, last in rows:
        first, *rest = [styled(line, styles[-1]) for line in _wrapped(last, room)]
        lead = "".join(
            styled(cell.ljust(width), style) for cell, width, style in zip(cells, widths, styles, strict=False)
        )
        lines += [(" " * indent + lead + first).rstrip(), *(" " * margin + line for line in rest)]
    return lines
