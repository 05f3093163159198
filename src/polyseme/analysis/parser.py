"""Run the encoder over a window and cut its output into parsed sentences."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from polyseme.analysis.boundaries import Boundary
from polyseme.analysis.encoder import Encoding, Floats, encoder
from polyseme.analysis.sentence import Sentence, with_given_tree
from polyseme.analysis.source import Source
from polyseme.analysis.tree import ROOT, best_forest, best_tree, gaps_between_trees
from polyseme.analysis.windows import Window, plan_windows

_SHORTEST_UNMARKED_SENTENCE = 3


class Parse(NamedTuple):
    """A sentence, or as much of it as fits a window, with each word's sense vector."""

    sentence: Sentence
    vectors: Floats
    continues: bool = False  # the rest of the sentence before it


def encode_windows(windows: Iterable[Window]) -> list[Encoding]:
    return encoder().encode_many([word.form for word in window.words] for window in windows)


def parse_window(source: Source, window: Window, encoding: Encoding) -> list[Parse]:
    """The window's sentences. Unless they are given, the model's roots settle the boundaries that are only possible."""
    model = encoder()
    forms, starts, ends = zip(*window.words, strict=True)
    upos = tuple(map(model.labels["upos"].__getitem__, encoding.upos[1:].tolist()))
    xpos = tuple(map(model.labels["xpos"].__getitem__, encoding.xpos[1:].tolist()))
    cuts = [0, *(i for i, boundary in enumerate(window.boundaries) if i and boundary is Boundary.FIRM), len(forms)]
    if source.words is None:
        cuts = sorted(cuts + [cut for span in pairwise(cuts) for cut in _cuts_by_roots(window, encoding, upos, *span)])
    trees = [best_tree(_arcs(encoding, start, end)) for start, end in pairwise(cuts)]
    relations = _relations(encoding, cuts, trees)
    parses = []
    for (start, end), heads in zip(pairwise(cuts), trees, strict=True):
        words = slice(start, end)
        sentence = Sentence(
            source.text, window.first + start, forms[words], starts[words], ends[words], upos[words], xpos[words],
            tuple(heads), relations[words],
        )  # fmt: skip
        if source.trees:
            sentence = with_given_tree(sentence, source)
        continues = start == 0 and window.boundaries[0] is not Boundary.FIRM
        parses.append(Parse(sentence, encoding.vectors[start + 1 : end + 1], continues))
    return parses


def _arcs(encoding: Encoding, start: int, end: int) -> Floats:
    if start == 0:
        return encoding.arcs[: end + 1, : end + 1]
    slots = np.array([0, *range(start + 1, end + 1)])
    return encoding.arcs[slots[:, None], slots]


def _relations(encoding: Encoding, cuts: list[int], trees: list[list[int]]) -> tuple[str, ...]:
    """For all the window's words. Tree i starts at `cuts[i]`."""
    model = encoder()
    slots = [
        0 if head == ROOT else start + head + 1 for start, heads in zip(cuts, trees, strict=False) for head in heads
    ]
    names, labels = model.labels["relation"], model.relations(encoding, [0, *slots])[1:]
    return tuple([names[label] if slot else "root" for slot, label in zip(slots, labels, strict=True)])


def _cuts_by_roots(window: Window, encoding: Encoding, upos: tuple[str, ...], start: int, end: int) -> list[int]:
    """Where the model sees separate trees: at possible boundaries, or anywhere in text that has no punctuation."""
    possible, tags = window.boundaries[start:end], upos[start:end]
    punctuated = any(word.form in ".,;:!?" for word in window.words[start:end])
    if punctuated and Boundary.POSSIBLE not in possible:
        return []
    heads = best_forest(_arcs(encoding, start, end))
    gaps = gaps_between_trees(heads, [tag != "PUNCT" for tag in tags])
    cuts = [0]
    for gap in gaps:
        is_long = min(gap - cuts[-1], len(tags) - gap) >= _SHORTEST_UNMARKED_SENTENCE
        if (possible[gap] or (is_long and not punctuated)) and ROOT in heads[cuts[-1] : gap]:
            cuts.append(gap)
    return [start + cut for cut in cuts[1:]]


def parse_source(source: Source) -> Iterator[Parse]:
    """All of a text's parses, on this thread."""
    for window in plan_windows(source.words_and_boundaries()):
        yield from parse_window(source, window, *encode_windows([window]))
