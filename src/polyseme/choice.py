"""From a parsed sentence to its chosen senses: candidates, scores, back-off and overlaps, for any method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from polyseme.analysis.parser import Parse
from polyseme.analysis.source import Mark
from polyseme.methods import preset
from polyseme.methods.frequency import counts_of
from polyseme.methods.method import NO_ANSWER, Method
from polyseme.recognition.entries import given_entries, recognise
from polyseme.recognition.entry import Entry, Reading, Target
from polyseme.recognition.overlaps import likeliest_entries, settle
from polyseme.recognition.weighing import Weights
from polyseme.settings import Settings


class Choice(NamedTuple):
    entry: Entry
    sense: int
    belief: float


class Decision(NamedTuple):
    """What was chosen in a sentence, and what it was chosen from."""

    readings: Mapping[int, Sequence[Reading]]
    targets: Sequence[Target]
    scores: Sequence[Sequence[float]]
    choices: Sequence[Choice]


@dataclass(frozen=True)
class Chooser:
    method: Method
    weights: Weights
    backoff: bool
    entries: str

    @classmethod
    def of(cls, settings: Settings, weights: Weights) -> "Chooser":
        usual = preset(settings.method)
        backoff = usual.backoff if settings.backoff is None else settings.backoff
        return cls(usual.build(), weights, backoff, settings.entries or usual.entries)

    def decide(self, parse: Parse, marks: Sequence[Mark] | None) -> Decision:
        sentence = parse.sentence
        found = recognise(sentence) if marks is None else given_entries(sentence, marks)
        readings = self.weights.weigh(parse, found)
        targets = self._targets(readings, likeliest_entries(sentence, readings))
        scores = self.method.score(sentence, targets)
        picks = [(target, own, self._pick(target, own)) for target, own in zip(targets, scores, strict=True)]
        answered = [(target, own, place) for target, own, place in picks if place is not None]
        if self.entries == "overlapping":
            answered = self._settle(answered)
        choices = [Choice(target.entries[i], target.senses[i], target.beliefs[i]) for target, _, i in answered]
        return Decision(readings, targets, scores, choices)

    def _targets(self, readings: Mapping[int, Sequence[Reading]], likeliest: Mapping[int, Entry]) -> list[Target]:
        targets = []
        inside = {word for entry in likeliest.values() for word in entry.words}
        for head, own in readings.items():
            winner = likeliest.get(head)
            if self.entries == "overlapping" and head in inside:
                real = [reading for reading in own if reading.entry.has_senses]
                pos = (winner or max(real, key=lambda reading: reading.total).entry).pos
                targets.append(Target.of([reading for reading in real if reading.entry.pos == pos]))
            elif winner and self.entries == "any-pos":
                same = [r for r in own if r.entry.has_senses and r.entry.words == winner.words]
                targets.append(Target.of(sorted(same, key=lambda reading: reading.entry is not winner)))
            elif winner:
                targets.append(Target.of([reading for reading in own if reading.entry is winner]))
        return targets

    def _pick(self, target: Target, scores: Sequence[float]) -> int | None:
        """The place of the one best sense. With none or several, back off to the most frequent."""
        best = max(scores)
        if len(scores) == 1 or (best != NO_ANSWER and scores.count(best) == 1):
            return scores.index(best)
        if not self.backoff:
            return None
        counts = counts_of(target)
        return counts.index(max(counts))

    def _settle(self, answered: list[tuple[Target, Sequence[float], int]]) -> list[tuple[Target, Sequence[float], int]]:
        """Drop the answers that lose a word to another, falling back on the head's next best entry."""
        orders = {
            target.head: sorted(range(len(own)), key=lambda i: (i != place, -own[i])) for target, own, place in answered
        }
        winners = settle(
            {target.head: [(own[i], target.entries[i]) for i in orders[target.head]] for target, own, _ in answered}
        )
        return [
            (target, own, next(i for i in orders[target.head] if target.entries[i] is winners[target.head]))
            for target, own, _ in answered
            if target.head in winners
        ]
