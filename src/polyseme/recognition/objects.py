"""Semantic pruning: which senses of a verb take the kind of thing that its object can be."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from polyseme.analysis.clauses import Clauses
from polyseme.caches import remembered
from polyseme.lexicon import Synset
from polyseme.lexicon.morphology import base_forms
from polyseme.lexicon.phrases import spelled_by
from polyseme.lexicon.tables import tables
from polyseme.lexicon.verb_objects import lineage, repository
from polyseme.recognition.frames import clauses_for

UNKNOWN, MISFIT = -2, -1  # what `fitting_objects` gives in place of a row
_PERSONS = frozenset(
    """i me myself you yourself he him himself she her herself who whom someone somebody anyone anybody everyone
    everybody nobody oneself""".split()
)
_PEOPLE = frozenset("we us ourselves yourselves".split())


@cache
def _kinds(*names: str) -> tuple[int, ...]:
    return tuple(Synset.from_name(f"{name}.n.01").row for name in names)


@remembered
def _noun_rows(*words: str) -> tuple[int, ...]:
    wordnet = tables()
    entries = base_forms(words[0]) if len(words) == 1 else [(found.lemma, found.pos) for found in spelled_by(words)]
    return tuple(
        wordnet.row.item(sense) for lemma, pos in entries if pos == "n" for sense in wordnet.senses(lemma, pos)
    )


def possible_kinds(clauses: Clauses, word: int) -> tuple[int, ...]:
    """The rows of the synsets that an object could mean. "It", "them" and a clause could be anything: none."""
    sentence, form = clauses.sentence, clauses.form(word)
    tag = sentence.upos[word]
    if tag == "PRON":
        return _kinds("person") if form in _PERSONS else _kinds("person", "group") if form in _PEOPLE else ()
    if tag not in ("NOUN", "PROPN") or sentence.relations[word] in ("ccomp", "xcomp"):
        return ()
    rows = _noun_rows(form)
    if word and sentence.heads[word - 1] == word and sentence.relations[word - 1] in ("compound", "amod"):
        rows += _noun_rows(clauses.form(word - 1), form)
    return _kinds("person", "location", "group") + rows if tag == "PROPN" else rows


def objects_in(clauses: Clauses, verb: int, inside: Collection[int] = ()) -> Iterator[int]:
    """The verb's direct objects, but for those `inside` its own entry."""
    found = dict.fromkeys(roles.object for roles in clauses_for(clauses, verb, inside))
    return (word for word in found if word is not None and word not in inside)


@remembered
def _above(rows: Collection[int]) -> frozenset[int]:
    return frozenset().union(*map(lineage, rows))


def _fit(taken: frozenset[int] | None, kinds: tuple[int, ...]) -> int:
    if not taken:
        return UNKNOWN
    if not taken.isdisjoint(_above(kinds)):
        return max(taken & _above(kinds), key=lambda row: (len(lineage(row)), row))
    if not _above(taken).isdisjoint(kinds):
        return min(row for row in taken if not lineage(row).isdisjoint(kinds))
    return MISFIT


def fitting_objects(clauses: Clauses, verb: int, senses: Sequence[int], inside: Collection[int] = ()) -> list[int]:
    """For each sense of the verb, the row of its object in the repository that is above or below the actual object.

    MISFIT if it has none such, and UNKNOWN if the repository lacks the sense. The list is empty if the verb has no
    object that says anything.
    """
    each = [possible_kinds(clauses, word) for word in objects_in(clauses, verb, inside)]
    if not each or not all(each):
        return []
    kinds, taken, rows = tuple(row for own in each for row in own), repository(), tables().row
    return [_fit(taken.get(rows.item(sense)), kinds) for sense in senses]
