"""Clauses from a Universal Dependencies tree: what fills each role of a verb, as its active form would have it."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Literal, NamedTuple

from polyseme.analysis.sentence import Sentence
from polyseme.analysis.tree import ROOT

ClauseType = Literal["SV", "SVA", "SVC", "SVO", "SVOO", "SVOA", "SVOC"]
MOST_PER_VERB = 64  # lists of subjects and objects multiply
_NEGATIONS = frozenset({"not", "n't", "nt", "never"})
_RELATIVES = frozenset({"that", "which", "who", "whom"})
# "The day we met" leaves out an adverbial, not an object.
_CIRCUMSTANCES = frozenset("day days time times year years moment minute night week way ways reason place".split())
# "The book is easy to read" is about reading the book.
_TOUGH = frozenset("easy easier hard harder difficult impossible tough simple fun pleasant safe dangerous".split())
_PLACES = frozenset("here there where home away abroad back out in up down around inside outside nearby ahead".split())
_NO_CLAUSE = ("amod", "aux", "case", "mark", "compound", "fixed", "flat")


class Roles(NamedTuple):
    """The head word of each constituent of one clause. Places count within the sentence."""

    verb: int
    subject: int | None = None
    indirect_object: int | None = None
    object: int | None = None  # may head a clause itself: "wants to leave"
    complement: int | None = None
    adverbials: tuple[int, ...] = ()
    passive: bool = False
    negated: bool = False

    @property
    def type(self) -> ClauseType:
        """An adverbial before the verb could always be left out, so it does not count."""
        has_adverbial = any(word > self.verb for word in self.adverbials)
        if self.object is None:
            return "SVC" if self.complement is not None else "SVA" if has_adverbial else "SV"
        if self.indirect_object is not None:
            return "SVOO"
        return "SVOC" if self.complement is not None else "SVOA" if has_adverbial else "SVO"


class Clauses:
    """The clauses of one sentence, worked out for each verb when it is asked for."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.children = sentence.children()
        self._roles: dict[int, list[Roles]] = {}

    def __iter__(self) -> Iterator[Roles]:
        return (roles for word in range(len(self.sentence)) for roles in self.of(word))

    def of(self, verb: int) -> list[Roles]:
        """A verb's clauses, one for each choice among coordinated constituents; none if it heads no clause."""
        sentence = self.sentence
        relation = self.relation(verb)
        if relation != "cop" and (sentence.upos[verb] not in ("VERB", "AUX") or relation.startswith(_NO_CLAUSE)):
            return []
        if verb not in self._roles:
            roles = self._copular(verb) if relation == "cop" else self._verbal(verb)
            choices = islice(product(*map(self._conjuncts, roles[1:5])), MOST_PER_VERB)
            self._roles[verb] = [Roles._make((verb, *choice, *roles[5:])) for choice in choices]
        return self._roles[verb]

    def relation(self, word: int) -> str:
        """A given tree that is cut into windows has words that hang from nothing, whatever their relation says."""
        return "root" if self.sentence.heads[word] == ROOT else self.sentence.relations[word]

    def dependents(self, word: int, *relations: str) -> list[int]:
        names = self.sentence.relations
        return [child for child in self.children[word] if names[child] in relations]

    def dependent(self, word: int, *relations: str) -> int | None:
        names = self.sentence.relations
        return next((child for child in self.children[word] if names[child] in relations), None)

    def form(self, word: int | None) -> str:
        return "" if word is None else self.sentence.forms[word].lower()

    def is_clause(self, word: int) -> bool:
        """Whether a constituent is a clause itself, not a phrase."""
        sentence = self.sentence
        return (
            sentence.relations[word] == "ccomp"
            or sentence.upos[word] in ("VERB", "AUX")
            or self.dependent(word, "cop") is not None
        )

    def _conjuncts(self, word: int | None) -> list[int | None]:
        if word is None:
            return [None]
        is_predicate = self.dependent(word, "cop") is not None and self.sentence.relations[word] != "ccomp"
        others = self.dependents(word, "conj")
        # A conjunct with a verb of its own has its own clause: "is tired and wants a rest".
        return [word, *(other for other in others if not (is_predicate and self.is_clause(other)))]

    def _copular(self, verb: int) -> Roles:
        sentence = self.sentence
        predicate = sentence.heads[verb]
        subject = self.dependent(predicate, "nsubj:outer", "csubj:outer")
        if subject is not None:  # "The trouble is that it leaks": the other dependents belong to "leaks"
            return Roles(verb, self._antecedent(predicate, subject), complement=predicate)
        subject, adverbials = self._surface_subject(predicate), self._adverbials(predicate)
        if sentence.upos[predicate] in ("ADJ", "ADV"):  # "very" in "is very tall" is part of the complement
            adverbials = tuple(word for word in adverbials if not verb < word < predicate)
        preposition = self.dependent(predicate, "case")
        is_place = self.form(predicate) in _PLACES or (preposition is not None and sentence.xpos[preposition] != "POS")
        negated = self._is_negated(predicate)
        if is_place:
            return Roles(verb, subject, adverbials=tuple(sorted((predicate, *adverbials))), negated=negated)
        return Roles(verb, subject, complement=predicate, adverbials=adverbials, negated=negated)

    def _verbal(self, verb: int) -> Roles:
        subject, passive = self._surface_subject(verb), self._is_passive(verb)
        objects = [self._antecedent(verb, word) for name in ("iobj", "obj") for word in self.dependents(verb, name)]
        if passive:
            objects = objects if subject is None else [subject, *objects]
            subject = self.dependent(verb, "obl:agent")
        complement = self.dependent(verb, "xcomp")
        objects += self.dependents(verb, "ccomp")[:1]
        if not objects and (gap := self._gap(verb)) is not None:
            objects = [gap]
            subject = None if subject == gap else subject
        if not objects and complement is not None and self.is_clause(complement):
            objects, complement = [complement], None
        direct, indirect = objects[-1] if objects else None, objects[0] if len(objects) > 1 else None
        adverbials, negated = self._adverbials(verb), self._is_negated(verb)
        return Roles(verb, subject, indirect, direct, complement, adverbials, passive, negated)

    def _adverbials(self, head: int) -> tuple[int, ...]:
        found = self.dependents(head, "obl", "obl:unmarked", "advmod", "advcl")
        return tuple(self._antecedent(head, word) for word in found if self.form(word) not in _NEGATIONS)

    def _is_negated(self, head: int) -> bool:
        return any(self.form(word) in _NEGATIONS for word in self.dependents(head, "advmod"))

    def _is_passive(self, verb: int) -> bool:
        sentence = self.sentence
        if self.dependent(verb, "aux:pass", "nsubj:pass", "csubj:pass", "obl:agent") is not None:
            return True
        if sentence.xpos[verb] != "VBN" or self.dependent(verb, "aux", "nsubj") is not None:
            return False
        if self.relation(verb) == "conj":  # "was bought and sold", but "has come and gone"
            first = sentence.heads[verb]
            return sentence.upos[first] != "VERB" or self._is_passive(first)
        return True

    def _surface_subject(self, head: int) -> int | None:
        """The subject as written, or the one that coordination, control or a modified noun supplies."""
        sentence = self.sentence
        own = self.dependent(head, "nsubj", "nsubj:pass", "csubj", "csubj:pass")
        if own is not None:
            return self._antecedent(head, own)
        above, relation = sentence.heads[head], self.relation(head)
        if relation == "acl":
            return above if self.dependent(head, "mark") is None else None
        if relation == "xcomp" and sentence.upos[above] == "VERB" and not self.form(above).startswith("promis"):
            controller = self.dependent(above, "obj", "iobj")
            if controller is not None:
                return self._antecedent(above, controller)
        return self._surface_subject(above) if relation in ("conj", "xcomp", "advcl") else None

    def _antecedent(self, head: int, word: int) -> int:
        """The noun that a relative pronoun stands for; any other word is itself."""
        sentence = self.sentence
        if word < head and self.form(word) in _RELATIVES:
            while self.relation(head) in ("xcomp", "ccomp", "conj"):
                head = sentence.heads[head]
            if self.relation(head) == "acl:relcl":
                return sentence.heads[head]
        return word

    def _gap(self, verb: int) -> int | None:
        """The object of a verb that has none beside it: a shared one, or the noun that its clause is about."""
        sentence, top = self.sentence, verb
        above = sentence.heads[verb]
        if above == ROOT:
            return None
        if sentence.relations[verb] == "conj":  # "bought and ate the apple"
            return next((word for word in self.dependents(above, "obj") if word > verb), None)
        complement = self.dependent(verb, "xcomp")
        is_stranded = any(sentence.upos[word] == "ADP" for word in self.dependents(verb, "obl"))
        if is_stranded or (complement is not None and self.is_clause(complement)):
            return None
        if self.form(above) in _TOUGH and self.form(self.dependent(verb, "mark")) == "to":
            return None if sentence.relations[verb] == "csubj" else self._surface_subject(above)
        while self.relation(top) == "xcomp":
            top = sentence.heads[top]
        return sentence.heads[top] if self._lacks_its_noun(top, verb) else None

    def _lacks_its_noun(self, top: int, verb: int) -> bool:
        """Whether a relative clause has no word in the place of its noun: "the book I read"."""
        sentence = self.sentence
        if self.relation(top) != "acl:relcl" or self.form(sentence.heads[top]) in _CIRCUMSTANCES:
            return False
        between = range(sentence.heads[top] + 1, verb)
        return self.dependent(top, "nsubj") is not None and not any(
            sentence.xpos[word].startswith("W") or self._antecedent(top, word) != word
            for word in between
            if sentence.relations[word] != "mark"
        )
