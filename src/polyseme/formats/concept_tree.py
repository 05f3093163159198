"""Trees of concepts, shaded by weight, for a terminal and as SVG."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from colorsys import hls_to_rgb
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from polyseme.formats.terminal import BOLD, DIM, styled
from polyseme.methods.association import Branch

Trees = Mapping[str, Sequence[Branch]]  # by dimension, each heaviest first
SHOWN = 15
_SHADES = "░▒▓█"
_BAR = 12
_LINE, _BOX_HEIGHT, _INDENT, _LETTER, _MARGIN = 26, 22, 20, 7.3, 12  # pixels


class _Row(NamedTuple):
    branch: Branch
    is_last: tuple[bool, ...]  # among its siblings, for each concept on the way down from its root
    parent: str | None  # among those shown
    shade: float  # 1 for the heaviest


def _rows(tree: Sequence[Branch], limit: int | None) -> list[_Row]:
    """The heaviest concepts from the top down, each under its nearest ancestor that is shown too."""
    parents, shown = {branch.concept: branch.parent for branch in tree}, {branch.concept for branch in tree[:limit]}
    children = defaultdict(list)
    for branch in tree[:limit]:
        parent = branch.parent
        while parent is not None and parent not in shown:
            parent = parents[parent]
        children[parent].append(branch)

    def below(parent: str | None, path: tuple[bool, ...]) -> Iterator[_Row]:
        for branch in children[parent]:
            is_last = () if parent is None else (*path, branch is children[parent][-1])
            yield _Row(branch, is_last, parent, branch.weight / tree[0].weight)
            yield from below(branch.concept, is_last)

    return list(below(None, ()))


def _note(tree: Sequence[Branch], rows: Sequence[_Row]) -> str:
    if not tree:
        return "no concepts"
    return f"the {len(rows)} heaviest of {len(tree)} concepts" if len(rows) < len(tree) else ""


def _twigs(is_last: tuple[bool, ...]) -> str:
    stems = "".join("   " if last else "│  " for last in is_last[:-1])
    return stems + ("└─ " if is_last[-1] else "├─ ") if is_last else ""


def render(trees: Trees, limit: int | None = SHOWN) -> str:
    """Each dimension's tree as lines of text. A bar's length and shade show the weight, with or without colour."""
    lines = []
    for dimension, tree in trees.items():
        rows = _rows(tree, limit)
        lines.append(f"{styled(dimension, BOLD)}  {styled(_note(tree, rows), DIM)}".rstrip())
        for branch, is_last, _, shade in rows:
            bar = _SHADES[min(int(shade * len(_SHADES)), len(_SHADES) - 1)] * max(round(shade * _BAR), 1)
            lines.append(f"  {bar:>{_BAR}} {branch.weight:5.2f}  {styled(_twigs(is_last), DIM)}{branch.concept}")
    return "\n".join(lines)


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    element = SubElement(parent, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
    element.text = text
    return element


def _colours(shade: float) -> tuple[str, str]:
    """A box's blue and its letters' colour, which turns white where that is the easier to read."""
    lightness = 0.96 - 0.7 * shade
    channels = bytes(round(255 * channel) for channel in hls_to_rgb(0.59, lightness, 0.65))
    return f"#{channels.hex()}", "white" if lightness < 0.48 else "black"


def _draw(panel: Element, rows: Sequence[_Row]) -> int:
    """Add a box for each row, under the panel's heading, and return their width."""
    tops = {row.branch.concept: place * _LINE for place, row in enumerate(rows, 1)}
    labels = [f"{row.branch.concept} {row.branch.weight:.2f}" for row in rows]
    right = 0
    for row, label in zip(rows, labels, strict=True):
        left, top, width = len(row.is_last) * _INDENT, tops[row.branch.concept], round(len(label) * _LETTER) + 12
        if row.parent is not None:
            path = f"M{left - _INDENT // 2} {tops[row.parent] + _BOX_HEIGHT}V{top + _BOX_HEIGHT // 2}H{left}"
            _add(panel, "path", d=path, fill="none", stroke="#8a94a0")
        fill, ink = _colours(row.shade)
        _add(panel, "rect", x=left, y=top, width=width, height=_BOX_HEIGHT, rx=4, fill=fill)
        _add(panel, "text", label, x=left + 6, y=top + 15, fill=ink)
        right = max(right, left + width)
    return right


def svg(trees: Trees, limit: int | None = SHOWN) -> str:
    """An SVG picture of the dimensions' trees side by side. The heavier a concept, the darker its box."""
    picture = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "monospace", "font-size": "12"})
    _add(picture, "title", f"Concepts shaded by weight: {', '.join(trees)}")
    _add(picture, "rect", width="100%", height="100%", fill="white")
    width, lines = _MARGIN, 1
    for dimension, tree in trees.items():
        rows, panel = _rows(tree, limit), _add(picture, "g", transform=f"translate({width} {_MARGIN})")
        heading = ": ".join(filter(None, [dimension, _note(tree, rows)]))
        _add(panel, "text", heading, y=15, font_weight="bold")
        width += max(_draw(panel, rows), round(len(heading) * _LETTER)) + 2 * _MARGIN
        lines = max(lines, len(rows) + 1)
    height = lines * _LINE + 2 * _MARGIN
    picture.attrib.update(width=str(width), height=str(height), viewBox=f"0 0 {width} {height}")
    return tostring(picture, "unicode")
