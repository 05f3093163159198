"""A parsed sentence and its tokens."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from polyseme.analysis.source import Source
from polyseme.analysis.tree import ROOT


class Token(NamedTuple):
    """A word or a punctuation mark. `i` and `head` are places in `Document.tokens`."""

    i: int
    text: str
    start: int
    end: int
    upos: str
    xpos: str
    head: int | None
    relation: str


@dataclass(frozen=True, slots=True, repr=False)
class Sentence:
    """A sentence with its Universal Dependencies tree, held by column. `tokens` gives it by word."""

    source: str  # the whole text
    first: int  # the place of its first word in `Document.tokens`
    forms: tuple[str, ...]  # normalised
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    upos: tuple[str, ...]
    xpos: tuple[str, ...]
    heads: tuple[int, ...]  # within the sentence; the root's is -1
    relations: tuple[str, ...]

    @property
    def start(self) -> int:
        return self.starts[0]

    @property
    def end(self) -> int:
        return self.ends[-1]

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def tokens(self) -> tuple[Token, ...]:
        heads = (None if head == ROOT else self.first + head for head in self.heads)
        columns = zip(self.starts, self.ends, self.upos, self.xpos, heads, self.relations, strict=True)
        return tuple(
            Token(i, self.source[start:end], start, end, *rest)
            for i, (start, end, *rest) in enumerate(columns, self.first)
        )

    def children(self) -> list[list[int]]:
        """Each word's dependents, in order."""
        found: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads):
            if head != ROOT:
                found[head].append(word)
        return found

    def __len__(self) -> int:
        return len(self.forms)

    def __repr__(self) -> str:
        return f"Sentence({self.text!r})"


def with_given_tree(part: Sentence, source: Source) -> Sentence:
    """The sentence, or a part of it, with the columns that its source gives. Arcs that leave a part end at a root."""
    number = bisect_right(source.sentence_starts, part.first) - 1
    tree = source.trees[number] if source.trees else None
    if tree is None:
        return part
    skipped = part.first - source.sentence_starts[number]
    columns: dict[str, Any] = {
        name: tuple(column[skipped : skipped + len(part)]) for name, column in tree._asdict().items() if column
    }
    if tree.heads:
        columns["heads"] = tuple(
            head - skipped if 0 <= head - skipped < len(part) else ROOT for head in columns["heads"]
        )
    return replace(part, **columns)


def joined(parts: list[Sentence], source: Source) -> Sentence:
    """One sentence from the parts that it was parsed in. Later roots hang from the first."""
    if len(parts) == 1:
        return parts[0]
    opening = parts[0]
    root, heads, relations = opening.heads.index(ROOT), list(opening.heads), list(opening.relations)
    for part in parts[1:]:
        heads += [root if head == ROOT else head + part.first - opening.first for head in part.heads]
        relations += ["parataxis" if relation == "root" else relation for relation in part.relations]
    columns: dict[str, Any] = {
        name: tuple(value for part in parts for value in getattr(part, name))
        for name in ("forms", "starts", "ends", "upos", "xpos")
    }
    return with_given_tree(replace(opening, heads=tuple(heads), relations=tuple(relations), **columns), source)
