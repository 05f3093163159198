"""The part of an explanation that is about one mention, for the reader's card."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import takewhile
from typing import Any

from polyseme.analysis.boundaries import Boundary
from polyseme.analysis.source import Source, Span
from polyseme.analysis.windows import plan_windows
from polyseme.analysis.words import Word
from polyseme.explanation import explain
from polyseme.formats import concept_tree
from polyseme.lexicon import Sense
from polyseme.recognition.frames import FRAMES
from polyseme.tagger import Tagger


@dataclass(frozen=True)
class _Around(Source):
    """Only the windows that touch a span: the model sees what it saw in the whole text, and reads no more."""

    span: Span = (0, 0)

    def words_and_boundaries(self) -> Iterator[tuple[Word, Boundary]]:
        start, end = self.span
        for window in takewhile(lambda own: own.words[0].start < end, plan_windows(super().words_and_boundaries())):
            if window.words[-1].end > start:
                yield from zip(window.words, window.boundaries, strict=True)


def reasons(tagger: Tagger, text: str, span: Span, key: str) -> dict[str, Any]:
    """For the mention within `span` that has the sense `key`: its verb's pruning, its vote and its sentence's trees."""
    start, end = span
    explanation = explain(tagger, _Around(text, span=span))
    found: dict[str, Any] = {"pruning": explanation.pruning}
    for sentence in explanation.sentences:
        if not sentence.span[0] <= start < sentence.span[1]:
            continue
        if verb := next((own for own in sentence.verbs if own.chosen == key and start <= own.span[0] < end), None):
            found |= {"verb": asdict(verb), "frames": {number: frame.text for number, frame in FRAMES.items()}}
        if sentence.reasons:
            votes = next((own.votes for own in sentence.reasons.elections if own.winner == key), {})
            found["votes"] = [(voter, own == key, Sense.from_key(own).definition) for voter, own in votes.items()]
            found["trees"] = {
                name: concept_tree.svg({name: own}) for name, own in sentence.reasons.trees.items() if own
            }
    return found
