"""Why each verb got its sense, as plain data that `dataclasses.asdict` can turn into JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from polyseme.analysis.clauses import Clauses, ClauseType
from polyseme.analysis.parser import Parse, parse_source
from polyseme.analysis.source import Source, Span
from polyseme.choice import Decision
from polyseme.clause import Clause, Constituent, clauses_of
from polyseme.lexicon import Sense, Synset
from polyseme.methods.method import NO_ANSWER
from polyseme.methods.trees import Reasons, RelevantSemanticTrees
from polyseme.recognition.entry import Entry, Target
from polyseme.recognition.frames import frames_of, numbers
from polyseme.recognition.objects import MISFIT, UNKNOWN
from polyseme.recognition.pruning import STEPS, Step, Verdict, judge, verb_of
from polyseme.tagger import Tagger


@dataclass(frozen=True)
class ExplainedClause:
    """A clause's type, the text of its constituents, and the frames that it could match."""

    type: ClauseType
    subject: str | None
    indirect_object: str | None
    object: str | None
    complement: str | None
    adverbials: tuple[str, ...]
    passive: bool
    frames: tuple[int, ...]


@dataclass(frozen=True)
class ExplainedEntry:
    """An entry of WordNet that was found at the verb."""

    lemma: str
    pos: str
    text: str
    probability: float
    competes: bool  # whether the method was given its senses


@dataclass(frozen=True)
class ExplainedCandidate:
    """A sense, what pruning makes of it, and its score."""

    key: str
    lemma: str
    number: int
    definition: str
    count: int
    frames: tuple[int, ...]  # those that WordNet lists
    fitting_frames: tuple[int, ...] | None  # None if the verb heads no clause
    object_fit: Literal["fits", "misfit", "unknown"] | None  # None if there is no object to go by
    fitting_object: str | None  # the repository's synset that is above or below the object
    pruned_by: Step | None
    score: float | None  # the method's; None if it was pruned or has none
    probability: float  # the model's
    chosen: bool


@dataclass(frozen=True)
class ExplainedVerb:
    """One choice. A verb that coordination shares between two entries has two."""

    text: str
    span: Span
    clauses: tuple[ExplainedClause, ...]
    entries: tuple[ExplainedEntry, ...]
    candidates: tuple[ExplainedCandidate, ...]
    chosen: str | None  # a key
    decided_by: Literal["only candidate", "score", "back-off", "overlap"] | None


@dataclass(frozen=True)
class ExplainedSentence:
    text: str
    span: Span
    verbs: tuple[ExplainedVerb, ...]
    reasons: Reasons | None  # the votes on all words and the trees, for the method `rst`


@dataclass(frozen=True)
class Explanation:
    text: str
    method: str
    pruning: bool  # without it, candidates show how they fit, but none is pruned
    sentences: tuple[ExplainedSentence, ...]


def _text(part: Constituent | None) -> str | None:
    return part.text if part else None


def _candidate(target: Target, place: int, verdict: Verdict, score: float, chosen: bool) -> ExplainedCandidate:
    sense, kind = Sense(target.senses[place]), verdict.object
    return ExplainedCandidate(
        sense.key, sense.lemma, sense.number, sense.definition, sense.count, sense.frames,
        fitting_frames=None if verdict.frames is None else numbers(verdict.frames),
        object_fit=None if kind is None else "misfit" if kind == MISFIT else "unknown" if kind == UNKNOWN else "fits",
        fitting_object=None if kind is None or kind in (MISFIT, UNKNOWN) else Synset(kind).name,
        pruned_by=verdict.pruned_by,
        score=None if score == NO_ANSWER else float(score),
        probability=round(target.beliefs[place], 4),
        chosen=chosen,
    )  # fmt: skip


class _Explainer:
    def __init__(self, tagger: Tagger, parse: Parse, decision: Decision) -> None:
        self.chooser, self.sentence, self.decision = tagger.chooser, parse.sentence, decision
        self.clauses = Clauses(parse.sentence)
        self.described: list[Clause] = list(clauses_of([parse.sentence], []))

    def explain(self) -> ExplainedSentence:
        sentence, method = self.sentence, self.chooser.method
        reasons = method.reasons(sentence, self.decision.targets) if isinstance(method, RelevantSemanticTrees) else None
        return ExplainedSentence(sentence.text, (sentence.start, sentence.end), tuple(self._verbs()), reasons)

    def _verbs(self) -> Iterator[ExplainedVerb]:
        decision = self.decision
        for target, left, scores in zip(decision.unpruned, decision.targets, decision.scores, strict=True):
            if target.entries[0].pos == "v":
                yield self._verb(target, left, scores)

    def _verb(self, target: Target, left: Target, scores: Sequence[float]) -> ExplainedVerb:
        sentence, verb = self.sentence, verb_of(target.entries[0])
        chosen = next((choice.sense for choice in self.decision.choices if choice.entry.head == target.head), None)
        score_of = dict(zip(left.senses, scores, strict=True))
        verdicts = judge(self.clauses, target, STEPS if self.chooser.pruning else ())
        candidates = tuple(
            _candidate(target, place, verdict, score_of.get(sense, NO_ANSWER), sense == chosen)
            for place, (sense, verdict) in enumerate(zip(target.senses, verdicts, strict=True))
        )
        entries = tuple(
            ExplainedEntry(entry.lemma, entry.pos, self._words(entry), round(total, 4), entry in target.entries)
            for entry, total, _ in self.decision.readings[target.head]
            if entry.has_senses
        )
        span = (sentence.starts[verb], sentence.ends[verb])
        key = None if chosen is None else Sense(chosen).key
        return ExplainedVerb(
            sentence.source[slice(*span)], span, tuple(self._clauses(verb)), entries, candidates, key,
            None if chosen is None else self._grounds(left, scores, chosen),
        )  # fmt: skip

    def _grounds(
        self, left: Target, scores: Sequence[float], chosen: int
    ) -> Literal["only candidate", "score", "back-off", "overlap"]:
        place = self.chooser.pick(left, scores)
        if place is None or left.senses[place] != chosen:
            return "overlap"
        if len(scores) == 1:
            return "only candidate"
        return "back-off" if self.chooser.answer(left, scores) is None else "score"

    def _words(self, entry: Entry) -> str:
        sentence = self.sentence
        return " ".join(sentence.source[sentence.starts[word] : sentence.ends[word]] for word in entry.words)

    def _clauses(self, verb: int) -> Iterator[ExplainedClause]:
        described = (clause for clause in self.described if clause.verb.head == self.sentence.first + verb)
        for clause, roles in zip(described, self.clauses.of(verb), strict=True):
            yield ExplainedClause(
                clause.type, _text(clause.subject), _text(clause.indirect_object), _text(clause.object),
                _text(clause.complement), tuple(part.text for part in clause.adverbials), clause.passive,
                numbers(frames_of(self.clauses, roles)),
            )  # fmt: skip


def explain(tagger: Tagger, text: str | Source) -> Explanation:
    """For each verb of a text: its clauses, the entries found, and each candidate's fit and score."""
    source = text if isinstance(text, Source) else Source(text)
    sentences = tuple(
        _Explainer(tagger, parse, tagger.chooser.decide(parse, source.marks)).explain()
        for parse in parse_source(source)
    )
    return Explanation(source.text, tagger.settings.method, bool(tagger.chooser.pruning), sentences)
