"""A document's topics as plain data and as text for a terminal."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from polyseme.formats.concept_tree import Trees
from polyseme.formats.terminal import BOLD, CYAN, DIM, PLAIN, columns, styled
from polyseme.topics import Topics


def trees_of(found: Mapping[str, Topics]) -> Trees:
    return {dimension: own.tree for dimension, own in found.items()}


def record(found: Mapping[str, Topics], limit: int | None = None, with_trees: bool = False) -> dict[str, Any]:
    """The heaviest topics under each dimension's name and, if wanted, the whole trees under `trees`."""
    fields: dict[str, Any] = {name: list(map(asdict, own.ranked[:limit])) for name, own in found.items()}
    if with_trees:
        fields["trees"] = {name: list(map(asdict, own.tree)) for name, own in found.items()}
    return fields


def render(found: Mapping[str, Topics], limit: int | None = None) -> str:
    """The heaviest topics of each dimension, with their weight, their mentions and their commonest words."""
    lines = []
    for dimension, own in found.items():
        rows = [
            [f"{topic.weight:5.2f}", topic.concept, f"{topic.mentions:3d}×", ", ".join(topic.words).replace("_", " ")]
            for topic in own.ranked[:limit]
        ]
        lines.append(styled(dimension, BOLD) + ("" if rows else f"  {styled('no concepts', DIM)}"))
        lines += columns(rows, [PLAIN, CYAN, DIM, DIM])
    return "\n".join(lines)
