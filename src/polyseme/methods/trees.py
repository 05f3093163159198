"""Relevant Semantic Trees (Gutiérrez, Vázquez and Montoyo 2011): four dimensions and frequency vote on each word."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import add
from typing import Any, NamedTuple

from numpy.typing import NDArray

from polyseme.analysis.sentence import Sentence
from polyseme.lexicon import Sense
from polyseme.lexicon.linked import DIMENSIONS
from polyseme.lexicon.tables import tables
from polyseme.methods.association import Branch, association
from polyseme.recognition.entry import Target
from polyseme.recognition.single_words import AGREEING, lemma_of

FREQUENCY = "frequency"
_CONTENT = frozenset({"NOUN", "VERB", "ADJ", "ADV"})
_TIE_BREAK = 1e-9  # less than one count of the most frequent sense


class Evidence(NamedTuple):
    """The three terms of equation 5, for each sense of one target."""

    shares: dict[str, list[float]]  # by dimension
    frequency: list[float]
    bonus: list[int]

    def prior(self, frequency_weight: float = 1) -> list[float]:
        """The terms that all dimensions have in common. Equal values fall in WordNet's order."""
        pairs = enumerate(zip(self.frequency, self.bonus, strict=True))
        return [frequency_weight * frequency + bonus - _TIE_BREAK * place for place, (frequency, bonus) in pairs]


@dataclass(frozen=True)
class Candidate:
    """A sense with the terms of its accumulated values, and the voters that proposed it."""

    key: str
    shares: dict[str, float]
    frequency: float
    bonus: int
    voters: tuple[str, ...]


@dataclass(frozen=True)
class Election:
    """The vote on one word. `head` is its place in `Document.tokens`."""

    head: int
    text: str
    votes: dict[str, str]  # the key that each voter proposed
    winner: str
    is_tied: bool  # so that the most frequent sense won
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Reasons:
    """Why the vote chose as it did in one sentence, as plain data."""

    trees: dict[str, tuple[Branch, ...]]  # by dimension
    elections: tuple[Election, ...]  # one for each target


def context_of(sentence: Sentence, targets: Sequence[Target]) -> list[int]:
    """All senses of the sentence's lemmas, each lemma in its tagged part of speech. As in the paper, `be` is none."""
    entries = [target.entries[0] for target in targets]
    lemmas = [(entry.lemma, entry.pos) for entry in entries]
    inside = {word for entry in entries for word in entry.words}
    for word, upos in enumerate(sentence.upos):
        if upos in _CONTENT and word not in inside:  # a benchmark may mark only some words
            lemmas.append((lemma_of(sentence.forms[word], upos, sentence.xpos[word]), AGREEING[upos]))
    return [sense for lemma in lemmas if lemma != ("be", "v") for sense in tables().senses(*lemma)]


def _bonus(target: Target) -> list[int]:
    """1 for the tagger's part of speech, unless the tagger read the same words as another lemma."""
    tagged = target.entries[0]
    return [
        int(entry is tagged or (entry.pos == tagged.pos and entry.words != tagged.words)) for entry in target.entries
    ]


def _best(values: list[float]) -> int:
    return values.index(max(values))


def proposals(evidence: Evidence) -> dict[str, int]:
    """The place of the sense with the highest accumulated value, by voter."""
    prior = evidence.prior()
    by_dimension = {name: _best(list(map(add, own, prior))) for name, own in evidence.shares.items()}
    return by_dimension | {FREQUENCY: _best(prior)}


def elect(proposed: Mapping[str, int]) -> tuple[int, bool]:
    """Equation 6: the place with most votes, or on a tie that of the most frequent sense; and whether it was one."""
    (place, most), *others = Counter(proposed.values()).most_common()
    is_tied = bool(others) and others[0][1] == most
    return proposed[FREQUENCY] if is_tied else place, is_tied


class _Trees:
    def __init__(self, dimensions: Sequence[str] = DIMENSIONS, counts: NDArray[Any] | None = None) -> None:
        # Loaded now, so that a missing resource stops the method before it tags anything.
        self._associations = {name: association(name) for name in dimensions}
        self._counts = tables().count if counts is None else counts

    def evidence(self, sentence: Sentence, targets: Sequence[Target]) -> Iterator[Evidence]:
        context, senses = context_of(sentence, targets), [sense for target in targets for sense in target.senses]
        shares = {name: own.shares(context, senses) for name, own in self._associations.items()}
        counts = self._counts[senses].tolist()
        bounds = pairwise(accumulate((len(target.senses) for target in targets), initial=0))
        for target, (first, end) in zip(targets, bounds, strict=True):
            most = max(counts[first:end]) or 1
            frequency = [count / most for count in counts[first:end]]
            yield Evidence({name: own[first:end] for name, own in shares.items()}, frequency, _bonus(target))


class AccumulatedValue(_Trees):
    """No vote: the sum of the dimensions' shares, the weighted frequency and the bonus.

    `counts` holds a count for each sense index, to be used instead of WordNet 3.0's.
    """

    def __init__(
        self, dimensions: Sequence[str] = DIMENSIONS, frequency_weight: float = 1, counts: NDArray[Any] | None = None
    ) -> None:
        super().__init__(dimensions, counts)
        self._frequency_weight = frequency_weight

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        return [
            list(map(sum, zip(own.prior(self._frequency_weight), *own.shares.values(), strict=True)))
            for own in self.evidence(sentence, targets)
        ]


class RelevantSemanticTrees(_Trees):
    """The paper's vote. A target's first entry is taken as the tagger's reading."""

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        """Each sense's votes. On a tie, the most frequent sense is raised just above the rest."""
        scores = []
        for evidence in self.evidence(sentence, targets):
            proposed, votes = proposals(evidence), [0.0] * len(evidence.bonus)
            for place in proposed.values():
                votes[place] += 1
            winner, is_tied = elect(proposed)
            if is_tied:
                votes[winner] = max(votes) + 0.5
            scores.append(votes)
        return scores

    def reasons(self, sentence: Sentence, targets: Sequence[Target]) -> Reasons:
        """The sentence's tree in each dimension, and the vote on each target."""
        context = context_of(sentence, targets)
        trees = {name: own.branches(own.ratios(context)) for name, own in self._associations.items()}
        pairs = zip(targets, self.evidence(sentence, targets), strict=True)
        return Reasons(trees, tuple(_election(sentence, target, evidence) for target, evidence in pairs))


def _election(sentence: Sentence, target: Target, evidence: Evidence) -> Election:
    keys, proposed = [Sense(sense).key for sense in target.senses], proposals(evidence)
    candidates = tuple(
        Candidate(
            key,
            {name: own[place] for name, own in evidence.shares.items()},
            evidence.frequency[place],
            evidence.bonus[place],
            tuple(voter for voter in proposed if proposed[voter] == place),
        )
        for place, key in enumerate(keys)
    )
    winner, is_tied = elect(proposed)
    words = (sentence.source[sentence.starts[word] : sentence.ends[word]] for word in target.entries[winner].words)
    votes = {voter: keys[place] for voter, place in proposed.items()}
    return Election(sentence.first + target.head, " ".join(words), votes, keys[winner], is_tied, candidates)
