"""Werdy's two pruning steps, applied to a verb's candidates."""

from itertools import groupby
from typing import Literal, NamedTuple

from polyseme.analysis.clauses import Clauses
from polyseme.recognition.entry import Entry, Target
from polyseme.recognition.frames import fitting_frames
from polyseme.recognition.objects import MISFIT, UNKNOWN, fitting_objects

Step = Literal["frame", "object"]
STEPS: tuple[Step, ...] = ("frame", "object")


class Verdict(NamedTuple):
    """What pruning made of one candidate."""

    frames: int | None = None  # its frames that fit, as bits; None where frames do not apply
    object: int | None = None  # as `fitting_objects` gives it; None where objects do not apply
    pruned_by: Step | None = None


def verb_of(entry: Entry) -> int:
    """The place of a verb entry's verb. An entry that shares it through coordination is headed by another word."""
    return entry.shared[0] if entry.shared else entry.head


def _evidence(clauses: Clauses, target: Target) -> list[Verdict]:
    found: list[Verdict] = []
    for entry, own in groupby(zip(target.entries, target.senses, strict=True), key=lambda pair: pair[0]):
        senses, verb = [sense for _, sense in own], verb_of(entry)
        # "Was born" is a passive in the tree, but the frames are those of `be_born`.
        if entry.pos != "v" or entry.lemma.startswith("be_") or not clauses.of(verb):
            found += [Verdict()] * len(senses)
        else:
            objects = fitting_objects(clauses, verb, senses, entry.words) or [None] * len(senses)
            found += map(Verdict, fitting_frames(clauses, verb, senses, entry.words), objects)
    return found


def _fails(verdict: Verdict, step: Step) -> bool:
    return verdict.frames == 0 if step == "frame" else verdict.object in (MISFIT, UNKNOWN)


def judge(clauses: Clauses, target: Target, steps: tuple[Step, ...] = STEPS) -> list[Verdict]:
    """A verdict for each candidate. A step that would leave nothing leaves everything."""
    verdicts = _evidence(clauses, target)
    for step in steps:
        if any(own.pruned_by is None and not _fails(own, step) for own in verdicts):
            verdicts = [
                own._replace(pruned_by=step) if own.pruned_by is None and _fails(own, step) else own for own in verdicts
            ]
    return verdicts


def prune(clauses: Clauses, target: Target, steps: tuple[Step, ...] = STEPS) -> Target:
    """The candidates that are left."""
    if len(target.senses) == 1 or all(entry.pos != "v" for entry in target.entries):
        return target
    return target.only([place for place, own in enumerate(judge(clauses, target, steps)) if own.pruned_by is None])
