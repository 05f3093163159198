"""From a parsed sentence to its chosen senses: candidates, pruning, scores, clusters, back-off and overlaps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from polyseme.analysis.clauses import Clauses
from polyseme.analysis.parser import Parse
from polyseme.analysis.sentence import Sentence
from polyseme.analysis.source import Mark
from polyseme.methods import preset
from polyseme.methods.frequency import counts_of
from polyseme.methods.method import NO_ANSWER, Method
from polyseme.recognition.entries import entries_of
from polyseme.recognition.entry import Entry, Readings, Target
from polyseme.recognition.overlaps import likeliest_entries, settle
from polyseme.recognition.pruning import STEPS, Step, prune
from polyseme.recognition.weighing import Weights
from polyseme.settings import Settings

_Answer = tuple[Target, Sequence[float], int]  # the candidates, their scores and the place of the one chosen


class Choice(NamedTuple):
    entry: Entry
    sense: int
    belief: float


class Decision(NamedTuple):
    """What was chosen in a sentence, and what it was chosen from."""

    readings: Readings
    targets: Sequence[Target]  # what pruning left
    scores: Sequence[Sequence[float]]
    choices: Sequence[Choice]
    unpruned: Sequence[Target]


@dataclass(frozen=True)
class Chooser:
    method: Method
    weights: Weights
    backoff: bool
    entries: str
    pruning: tuple[Step, ...] = ()
    clusters: Sequence[int] | None = None  # each sense's, if the choice is among clusters
    threshold: float = NO_ANSWER
    additive: bool = True

    @classmethod
    def of(cls, settings: Settings, weights: Weights) -> "Chooser":
        usual = preset(settings.method)
        backoff = usual.backoff if settings.backoff is None else settings.backoff
        pruning = usual.pruning if settings.pruning is None else settings.pruning
        return cls(
            usual.build(), weights, backoff, settings.entries or usual.entries, STEPS if pruning else (),
            _clusters() if settings.coarse else None, usual.threshold, usual.additive,
        )  # fmt: skip

    def decide(self, parse: Parse, marks: Sequence[Mark] | None) -> Decision:
        return self.choose(parse.sentence, self.weights.weigh(parse, entries_of(parse.sentence, marks)))

    def choose(self, sentence: Sentence, readings: Readings) -> Decision:
        """Decide among readings that are weighed already."""
        targets = unpruned = self._targets(readings, likeliest_entries(sentence, readings))
        if self.pruning:
            clauses = Clauses(sentence)
            targets = [prune(clauses, target, self.pruning) for target in unpruned]
        scores = self.method.score(sentence, targets)
        picks = zip(targets, scores, map(self.pick, targets, scores), strict=True)
        answered = [(target, own, place) for target, own, place in picks if place is not None]
        if self.entries == "overlapping":
            answered = self._settle(answered)
        choices = [Choice(target.entries[i], target.senses[i], target.beliefs[i]) for target, _, i in answered]
        if self.clusters is not None:
            choices = [_with_its_cluster(choice, readings, self.clusters) for choice in choices]
        return Decision(readings, targets, scores, choices, unpruned)

    def _targets(self, readings: Readings, likeliest: Mapping[int, Entry]) -> list[Target]:
        targets = []
        is_open = self.entries == "overlapping"
        inside = {word for entry in likeliest.values() if entry.pos == "v" for word in entry.words} if is_open else ()
        for head, own in readings.items():
            winner = likeliest.get(head)
            if head in inside:  # should its verb's expression lose, a word inside needs a sense of its own
                real = [reading for reading in own if reading.entry.has_senses]
                best = winner or max(real, key=lambda reading: reading.total).entry
                targets.append(Target.of([r for r in real if r.entry is best or r.entry.pos == best.pos == "v"]))
            elif winner and self.entries == "any-pos":
                same = [r for r in own if r.entry.has_senses and r.entry.words == winner.words]
                targets.append(Target.of(sorted(same, key=lambda reading: reading.entry is not winner)))
            elif winner:
                targets.append(Target.of([reading for reading in own if reading.entry is winner]))
        return targets

    def answer(self, target: Target, scores: Sequence[float]) -> int | None:
        """The place of the method's own answer: its one best sense, or the best sense of its one best cluster."""
        if len(scores) == 1:
            return 0
        best = max(scores)
        if best == NO_ANSWER or (self.backoff and best < self.threshold):
            return None
        if self.clusters is None:
            return scores.index(best) if scores.count(best) == 1 else None
        totals = self._by_cluster(target, scores, self.clusters, self.additive)
        winners = [place for place, total in enumerate(totals) if total == max(totals)]
        is_one = len({self.clusters[target.senses[place]] for place in winners}) == 1
        return max(winners, key=scores.__getitem__) if is_one else None

    def pick(self, target: Target, scores: Sequence[float]) -> int | None:
        """With no answer or several, back off to the most frequent."""
        place = self.answer(target, scores)
        if place is not None or not self.backoff:
            return place
        counts = counts_of(target)
        totals = counts if self.clusters is None else self._by_cluster(target, counts, self.clusters, additive=True)
        return max(range(len(counts)), key=lambda i: (totals[i], counts[i]))

    @staticmethod
    def _by_cluster(target: Target, scores: Sequence[float], clusters: Sequence[int], additive: bool) -> list[float]:
        """For each sense, the score of its cluster."""
        members: dict[int, list[float]] = {}
        for sense, score in zip(target.senses, scores, strict=True):
            if score != NO_ANSWER:
                members.setdefault(clusters[sense], []).append(score)
        totals = {cluster: sum(own) if additive else max(own) for cluster, own in members.items()}
        return [totals.get(clusters[sense], NO_ANSWER) for sense in target.senses]

    def _settle(self, answered: list[_Answer]) -> list[_Answer]:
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


def _clusters() -> list[int]:
    from polyseme.lexicon.clusters import clusters  # fine senses need none of its imports

    return clusters().tolist()


def _with_its_cluster(choice: Choice, readings: Readings, clusters: Sequence[int]) -> Choice:
    """A coarse answer is right if any sense of its cluster is."""
    entry, cluster = choice.entry, clusters[choice.sense]
    beliefs = next(reading.beliefs for reading in readings[entry.head] if reading.entry is entry)
    shares = (belief for sense, belief in zip(entry.senses, beliefs, strict=True) if clusters[sense] == cluster)
    return choice._replace(belief=min(sum(shares), 1))
