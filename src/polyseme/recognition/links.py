"""The shapes of tree that can hold the words of a split expression together."""

from typing import NamedTuple

from polyseme.analysis.sentence import Sentence
from polyseme.analysis.tree import ROOT

_OF_THE_VERB = {
    "compound:prt": "particle", "advmod": "adverb", "obj": "object", "iobj": "object", "expl": "object",
    "obl:unmarked": "object", "nsubj:pass": "passive subject", "obl": "oblique", "xcomp": "complement",
}  # fmt: skip
_INSIDE = frozenset({"case", "mark", "fixed", "nmod:poss", "amod", "compound", "nmod", "det", "advmod", "cc", "conj"})
_MODIFIERS = ("amod", "compound")


class Link(NamedTuple):
    """How an expression hangs together."""

    head: int
    name: str
    shared: tuple[int, ...] = ()


def verb_link(sentence: Sentence, members: tuple[int, ...]) -> Link | None:
    """The link of a verb (the first member) with the rest of its entry, if the tree has one for every word."""
    verb, rest = members[0], members[1:]
    if list(rest) != sorted(rest):
        return None
    if sentence.upos[verb] == "AUX" and sentence.heads[verb] in rest:  # "was born", "is at pains"
        head = sentence.heads[verb]
        return Link(head, "be") if all(word == head or sentence.heads[word] in rest for word in rest) else None
    names = [_word_link(sentence, members, word) for word in rest]
    if None in names or (rest[0] < verb and names[0] not in ("passive subject", "relative clause", "object")):
        return None
    if "conjunct" in names:  # "takes my hand and a deep breath": the verb has a reading of its own as well
        return Link(rest[names.index("conjunct")], "conjunct", (verb,))
    return Link(verb, next((name for name in names if name and name != "inside"), "inside"))


def _word_link(sentence: Sentence, members: tuple[int, ...], word: int) -> str | None:
    heads, relations, verb = sentence.heads, sentence.relations, members[0]
    head, relation = heads[word], relations[word]
    if word == heads[verb]:
        return "relative clause" if relations[verb].startswith("acl") else None
    if head == verb:
        return _OF_THE_VERB.get(relation)
    if head in members:
        return "inside" if relation in _INSIDE else None
    if relation in ("advmod", "compound:prt") and word == verb + 2 and relations[verb + 1] == "obj":
        return "adverb"  # "try it out here", with the particle hung from a later word
    if head == ROOT or heads[head] not in members:
        return None
    if relation in ("case", "mark") and relations[head] in ("obl", "nmod", "advcl", "nmod:poss"):
        is_infinitive = sentence.xpos[word] == "TO"
        return None if is_infinitive else _preposition_link(sentence, verb, word) if heads[head] == verb else "inside"
    if heads[head] == verb and relations[head] in ("obj", "compound:prt", "advmod"):
        if relation == "conj":
            return "conjunct"
        if relation == "nmod" and any(heads[other] == word for other in members):  # "took the cost into account"
            return "oblique"
    return None


def _preposition_link(sentence: Sentence, verb: int, word: int) -> str:
    """After an object it mostly opens a phrase of its own: "put the keys in his pocket" is not "put in"."""
    has_object = any(sentence.heads[i] == verb and sentence.relations[i] == "obj" for i in range(verb + 1, word))
    return "preposition after an object" if has_object else "preposition"


def modifier_link(sentence: Sentence, members: tuple[int, ...]) -> Link | None:
    """The link of a noun with a modifier that stands apart: "fiscal 1990 year", "primary and secondary schools"."""
    if len(members) != 2 or members[0] > members[1]:
        return None
    (modifier, noun), heads, relations = members, sentence.heads, sentence.relations
    if heads[modifier] != noun or relations[modifier] not in _MODIFIERS:
        return None
    if any(heads[word] == modifier and relations[word] == "conj" for word in range(modifier, noun)):
        return Link(modifier, "conjunct", (noun,))
    return Link(noun, "modifier apart")
