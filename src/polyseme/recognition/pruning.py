"""Werdy's two pruning steps, applied to a verb's candidates."""

from itertools import groupby, starmap, zip_longest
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


def _bound_words(clauses: Clauses, target: Target) -> set[int]:
    """The particle, or the bare noun or adverb right after the verb, that one of the entries takes in.

    No frame of the verb alone has a place for the "down" of "turn down" or the "place" of "take place".
    """
    if target.entries[0] is target.entries[-1]:
        return set()
    sentence, verb = clauses.sentence, target.head
    next_to = [word for word in clauses.dependents(verb, "advmod", "obj") if word == verb + 1]
    bound = {*clauses.dependents(verb, "compound:prt"), *(word for word in next_to if sentence.upos[word] != "PRON")}
    return bound.intersection(word for entry in target.entries if entry.pos == "v" for word in entry.words)


def _evidence(clauses: Clauses, target: Target) -> list[Verdict]:
    found: list[Verdict] = []
    bound = _bound_words(clauses, target)
    for entry, own in groupby(zip(target.entries, target.senses, strict=True), key=lambda pair: pair[0]):
        senses, verb = [sense for _, sense in own], verb_of(entry)
        # "Was born" is a passive in the tree, but the frames are those of `be_born`.
        if entry.pos != "v" or entry.lemma.startswith("be_") or not clauses.of(verb):
            found += [Verdict()] * len(senses)
        else:
            objects = fitting_objects(clauses, verb, senses, entry.words)
            is_whole = bound.issubset(entry.words)
            frames = fitting_frames(clauses, verb, senses, entry.words) if is_whole else [0] * len(senses)
            found += starmap(Verdict, zip_longest(frames, objects))
    return found


def _fits(verdict: Verdict, step: Step) -> bool | None:
    """None if the step has nothing to go by."""
    if step == "frame":
        return None if verdict.frames is None else verdict.frames != 0
    return None if verdict.object in (None, UNKNOWN) else verdict.object != MISFIT


def judge(clauses: Clauses, target: Target, steps: tuple[Step, ...] = STEPS) -> list[Verdict]:
    """A verdict for each candidate. A step that finds no candidate that fits leaves them all."""
    verdicts = _evidence(clauses, target)
    for step in steps:
        fits = [None if own.pruned_by else _fits(own, step) for own in verdicts]
        if any(fits):
            pairs = zip(verdicts, fits, strict=True)
            verdicts = [own._replace(pruned_by=step) if fit is False else own for own, fit in pairs]
    return verdicts


def prune(clauses: Clauses, target: Target, steps: tuple[Step, ...] = STEPS) -> Target:
    """The candidates that are left."""
    if len(target.senses) == 1 or all(entry.pos != "v" for entry in target.entries):
        return target
    return target.only([place for place, own in enumerate(judge(clauses, target, steps)) if own.pruned_by is None])
