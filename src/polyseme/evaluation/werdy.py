"""The experiments of the Werdy paper: verbs that head a clause in SemEval-2007 task 7, scored by cluster."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from polyseme.analysis.clauses import Clauses
from polyseme.analysis.parser import parse_source
from polyseme.analysis.sentence import Sentence
from polyseme.choice import Choice, Chooser
from polyseme.evaluation import coarse_task
from polyseme.evaluation.scoring import Score
from polyseme.methods.frequency import Counts
from polyseme.methods.ims import model_path
from polyseme.recognition.entries import given_entries, marks_in, recognise
from polyseme.recognition.entry import Entry, Readings, Target
from polyseme.recognition.pruning import STEPS, Step, judge, verb_of
from polyseme.recognition.weighing import shipped_weights
from polyseme.settings import Settings

GOLD = "gold"


class Setting(NamedTuple):
    method: str
    entries: str  # GOLD, or as `polyseme.load` takes them
    pruning: tuple[Step, ...] = ()
    backoff: bool = False


class Verb(NamedTuple):
    """One test item."""

    entry: Entry
    gold: set[int]


class _Case(NamedTuple):
    sentence: Sentence
    given: Readings
    recognised: Readings
    verbs: list[Verb]


# The F1 of the paper, where its text gives it.
PUBLISHED = {Setting("lesk", GOLD, STEPS, True): 81.18, Setting("lesk", "overlapping", STEPS, True): 78.52}


@cache
def _chooser(method: str) -> Chooser:
    chooser = Chooser.of(Settings(method, coarse=True), shipped_weights())
    return replace(chooser, method=Counts()) if method == "mfs" else chooser


def _answer(choices: Sequence[Choice], verb: Entry) -> Choice | None:
    """The choice that covers the item's verb: the one made at that very word, if there are two."""
    covering = [choice for choice in choices if verb.head in choice.entry.words]
    return min(covering, key=lambda choice: choice.entry.head != verb.head, default=None)


class Experiments:
    """The test set is parsed once, and every setting chooses from the same readings."""

    def __init__(self) -> None:
        task, weights = coarse_task.read(), shipped_weights()
        self._cases: list[_Case] = []
        self.all_verbs: list[tuple[_Case, Verb]] = []  # whether or not they head a clause
        for source, ids in task.texts:
            marks = source.marks or []
            gold = {mark: {sense.index for sense in task.gold[id]} for mark, id in zip(marks, ids, strict=True)}
            for parse in parse_source(source):
                sentence, clauses = parse.sentence, Clauses(parse.sentence)
                own = [mark for mark in marks_in(sentence, marks) if mark.pos == "v"]
                verbs = [Verb(entry, gold[mark]) for mark in own for entry in given_entries(sentence, [mark])]
                readings = (
                    weights.weigh(parse, found) for found in (given_entries(sentence, marks), recognise(sentence))
                )
                case = _Case(sentence, next(readings), next(readings), [v for v in verbs if clauses.of(v.entry.head)])
                self.all_verbs += [(case, verb) for verb in verbs]
                if case.verbs:
                    self._cases.append(case)
        self.items = [(case, verb) for case in self._cases for verb in case.verbs]

    def score(self, setting: Setting) -> Score:
        is_given = setting.entries == GOLD
        entries = "likeliest" if is_given else setting.entries
        chooser = replace(_chooser(setting.method), entries=entries, pruning=setting.pruning, backoff=setting.backoff)
        right = answered = 0
        for case in self._cases:
            choices = chooser.choose(case.sentence, case.given if is_given else case.recognised).choices
            for verb in case.verbs:
                if answer := _answer(choices, verb.entry):
                    answered += 1
                    right += answer.sense in verb.gold
        return Score(right, answered, len(self.items))

    def first_sense(self) -> Score:
        right = sum(verb.entry.senses[0] in verb.gold for _, verb in self.items)
        return Score(right, len(self.items), len(self.items))

    def missed_entries(self, items: Sequence[tuple[_Case, Verb]]) -> list[str]:
        """The lemmas of the gold entries that recognition does not find on any of their words."""
        return [
            verb.entry.lemma
            for case, verb in items
            if not any(
                (entry.lemma, entry.pos) == (verb.entry.lemma, "v") and set(entry.words) & set(verb.entry.words)
                for readings in case.recognised.values()
                for entry, _, _ in readings
            )
        ]

    def pruning_losses(self) -> dict[Step, tuple[int, int]]:
        """For each step, with gold entries: the items that lose their last right sense, and the senses pruned."""
        lost, removed = dict.fromkeys(STEPS, 0), dict.fromkeys(STEPS, 0)
        for case, verb in self.items:
            target = Target.of([own for own in case.given[verb_of(verb.entry)] if own.entry == verb.entry])
            steps = [verdict.pruned_by for verdict in judge(Clauses(case.sentence), target)]
            of_right = {step for step, sense in zip(steps, target.senses, strict=True) if sense in verb.gold}
            for step in STEPS:
                removed[step] += steps.count(step)
            if of_right and None not in of_right:
                lost["object" if "object" in of_right else "frame"] += 1
        return {step: (lost[step], removed[step]) for step in STEPS}

    def candidates(self) -> int:
        return sum(len(verb.entry.senses) for _, verb in self.items)


def has_ims() -> bool:
    return model_path().is_file()


def table_2() -> Iterator[Setting]:
    """Method, entries, pruning and back-off, crossed. `ims` takes part once it is trained."""
    for method in ("lesk", "degree", *(["ims"] if has_ims() else []), "mfs", "pagerank", "neural"):
        for entries in (GOLD, "overlapping", "likeliest"):
            for pruning in ((), STEPS):
                # The last three have a score for every sense, so back-off could only break ties.
                for backoff in (False, True) if method in ("lesk", "degree", "ims") else (method != "mfs",):
                    yield Setting(method, entries, pruning, backoff)


def table_3() -> Iterator[Setting]:
    """The steps one at a time."""
    for method, backoff in (("lesk", False), ("mfs", False), ("lesk", True), ("neural", True)):
        for entries in (GOLD, "overlapping", "likeliest"):
            for count in range(len(STEPS) + 1):
                yield Setting(method, entries, STEPS[:count], backoff)
