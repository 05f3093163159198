"""Clauses as the user gets them: constituents with their text and senses, and a triple."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from polyseme.analysis.clauses import Clauses, ClauseType, Roles
from polyseme.analysis.sentence import Sentence
from polyseme.analysis.source import Span
from polyseme.lexicon import Sense

if TYPE_CHECKING:
    from polyseme.document import Mention

# What hangs from a copula's complement in the tree, yet belongs to the clause.
_OF_THE_CLAUSE = ("nsubj", "csubj", "cop", "aux", "mark", "expl", "parataxis", "discourse", "vocative")


@dataclass(frozen=True, slots=True)
class Constituent:
    """A part of a clause. `mention` is that of its head word, if the word has a sense."""

    text: str
    span: Span
    head: int = field(repr=False)  # a place in `Document.tokens`
    mention: "Mention | None" = field(repr=False)

    @property
    def sense(self) -> Sense | None:
        return self.mention.sense if self.mention else None


class Triple(NamedTuple):
    """Who does what to what. A part that the clause lacks is None."""

    subject: Constituent | None
    sense: Sense | None
    object: Constituent | None


@dataclass(frozen=True, slots=True)
class Clause:
    """A verb with its underlying constituents: the subject of a passive is its `object`."""

    type: ClauseType
    subject: Constituent | None
    verb: Constituent
    indirect_object: Constituent | None
    object: Constituent | None
    complement: Constituent | None
    adverbials: tuple[Constituent, ...]
    passive: bool
    negated: bool

    @property
    def triple(self) -> Triple:
        """The last part is the object, or else the complement, or else the first adverbial after the verb.

        What is part of the verb's own expression ("take a *breath*") is passed over.
        """
        inside = self.verb.mention.tokens if self.verb.mention else ()
        after = (part for part in self.adverbials if part.head > self.verb.head)
        parts = (part for part in (self.object, self.complement, *after) if part and part.head not in inside)
        return Triple(self.subject, self.verb.sense, next(parts, None))


class _Describer:
    def __init__(self, sentence: Sentence, mentions: dict[int, list["Mention"]]) -> None:
        self.sentence, self.mentions, self.clauses = sentence, mentions, Clauses(sentence)

    def clause(self, roles: Roles) -> Clause:
        subject, indirect, direct, complement = (
            None if word is None else self._constituent(word, roles) for word in roles[1:5]
        )
        adverbials = tuple(self._constituent(word, roles) for word in roles.adverbials)
        verb = self._verb(roles)
        return Clause(roles.type, subject, verb, indirect, direct, complement, adverbials, roles.passive, roles.negated)

    def _verb(self, roles: Roles) -> Constituent:
        """A verb that coordination shares has a mention for each object: this clause takes its own."""
        sentence = self.sentence
        place = sentence.first + roles.verb
        own = {sentence.first + word for word in (roles.object, *roles.adverbials) if word is not None}
        mention = max(
            self.mentions.get(place, ()), key=lambda found: (found.head in own, found.head == place), default=None
        )
        span = (sentence.starts[roles.verb], sentence.ends[roles.verb])
        return Constituent(mention.text if mention else sentence.source[slice(*span)], span, place, mention)

    def _constituent(self, head: int, roles: Roles) -> Constituent:
        sentence = self.sentence
        words, waiting = [head], [word for word in self.clauses.children[head] if self._belongs(word, head, roles)]
        while waiting:
            word = waiting.pop()
            if word != roles.verb:
                words.append(word)
                waiting += self.clauses.children[word]
        side = [word for word in words if (word < roles.verb) == (head < roles.verb)]
        spoken = [word for word in side if sentence.upos[word] != "PUNCT"] or side
        span = (sentence.starts[min(spoken)], sentence.ends[max(spoken)])
        place = sentence.first + head
        mention = min(self.mentions.get(place, ()), key=lambda found: found.head != place, default=None)
        return Constituent(sentence.source[slice(*span)], span, place, mention)

    def _belongs(self, word: int, head: int, roles: Roles) -> bool:
        """Whether a dependent of a constituent's head is part of that constituent."""
        sentence = self.sentence
        relation = sentence.relations[word]
        if relation == "conj":  # only adverbials stay coordinated
            return head in roles.adverbials and sentence.heads[roles.verb] != head
        if relation.startswith("cc") or self._holds(word, roles.verb):
            return False
        if relation == "case" and head == roles.subject and roles.passive:
            return False
        if sentence.heads[roles.verb] == head and sentence.relations[roles.verb] == "cop":
            if self.clauses.dependent(head, "nsubj:outer", "csubj:outer") is not None:
                return word > roles.verb
            is_negation = roles.negated and relation == "advmod" and word == roles.verb + 1
            return not (relation.startswith(_OF_THE_CLAUSE) or word in roles.adverbials or is_negation)
        if self._holds(head, roles.verb):  # a noun outside the clause that is about it
            return relation not in ("case", "advmod", "obl", "advcl") and not relation.startswith(_OF_THE_CLAUSE)
        return True

    def _holds(self, top: int, word: int) -> bool:
        while word not in (top, -1):
            word = self.sentence.heads[word]
        return word == top


def clauses_of(sentences: Iterable[Sentence], mentions: Sequence["Mention"]) -> Iterator[Clause]:
    """The clauses of tagged sentences, in the order of their verbs."""
    by_token: dict[int, list[Mention]] = defaultdict(list)
    for mention in mentions:
        for token in mention.tokens:
            by_token[token].append(mention)
    for sentence in sentences:
        describer = _Describer(sentence, by_token)
        yield from map(describer.clause, describer.clauses)
