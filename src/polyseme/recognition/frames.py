"""Syntactic pruning: WordNet's 35 verb frames, and which of them a clause could be an instance of."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from polyseme.analysis.clauses import Clauses, Roles
from polyseme.caches import remembered
from polyseme.lexicon import Sense
from polyseme.lexicon.morphology import base_forms
from polyseme.lexicon.tables import tables


class Frame(NamedTuple):
    """A frame fits a clause that has one of its `shapes` and, if it `needs` anything, one of those words."""

    text: str
    shapes: str  # what follows the verb, adverbials aside; alternatives are separated by |
    needs: str
    example: str


# Shapes are made of: NP, a noun phrase as object; ADJ and NOUN, complements; THAT and WHETHER, clauses; TO, BARE and
# ING, the forms of a verb without a subject. "-" is nothing. Needs are prepositions, which count only if the clause has
# some, or one of: -ing, the verb's own form; it, the subject; thing, a subject that is no person; 's, an owned one.
FRAMES = {
    1: Frame("Something ----s", "-", "", "The ice melted."),
    2: Frame("Somebody ----s", "-", "", "The baby slept."),
    3: Frame("It is ----ing", "-", "it", "It is raining."),
    4: Frame("Something is ----ing PP", "-", "-ing thing", "The water is flowing into the cellar."),
    5: Frame("Something ----s something Adjective/Noun", "NP ADJ|NP NOUN|NP NP", "", "The news made her happy."),
    6: Frame("Something ----s Adjective/Noun", "ADJ|NOUN", "", "The plan seems sensible."),
    7: Frame("Somebody ----s Adjective", "ADJ", "", "She looks tired."),
    8: Frame("Somebody ----s something", "NP|NOUN", "", "She wrote a letter."),
    9: Frame("Somebody ----s somebody", "NP|NOUN", "", "She kissed her son."),
    10: Frame("Something ----s somebody", "NP|NOUN", "", "The noise frightened the children."),
    11: Frame("Something ----s something", "NP|NOUN", "", "The storm destroyed the bridge."),
    12: Frame("Something ----s to somebody", "-", "to", "The house belongs to my aunt."),
    13: Frame("Somebody ----s on something", "-", "on upon", "They insisted on a refund."),
    14: Frame("Somebody ----s somebody something", "NP NP|NP NOUN", "", "She gave him a book."),
    15: Frame("Somebody ----s something to somebody", "NP", "to", "She gave the book to her brother."),
    16: Frame("Somebody ----s something from somebody", "NP", "from", "He borrowed money from his sister."),
    17: Frame("Somebody ----s somebody with something", "NP", "with", "They provided us with food."),
    18: Frame("Somebody ----s somebody of something", "NP", "of", "They accused him of theft."),
    19: Frame("Somebody ----s something on somebody", "NP", "on upon", "They imposed a fine on the driver."),
    20: Frame("Somebody ----s somebody PP", "NP", "", "She led the guests into the garden."),
    21: Frame("Somebody ----s something PP", "NP", "", "He put the keys on the table."),
    22: Frame("Somebody ----s PP", "-", "", "The student remained in Princeton."),
    23: Frame("Somebody's (body part) ----s", "-", "'s", "My head aches."),
    24: Frame("Somebody ----s somebody to INFINITIVE", "NP TO", "", "She persuaded him to leave."),
    25: Frame("Somebody ----s somebody INFINITIVE", "NP BARE", "", "She let him go."),
    26: Frame("Somebody ----s that CLAUSE", "THAT|NP THAT", "", "She said that the shop was closed."),
    27: Frame("Somebody ----s to somebody", "-", "to", "She talked to her neighbour."),
    28: Frame("Somebody ----s to INFINITIVE", "TO", "", "She wants to leave."),
    29: Frame("Somebody ----s whether INFINITIVE", "WHETHER|NP WHETHER", "", "He wondered whether to stay."),
    30: Frame("Somebody ----s somebody into V-ing something", "NP", "into", "She talked him into buying a car."),
    31: Frame("Somebody ----s something with something", "NP", "with", "He loaded the truck with hay."),
    32: Frame("Somebody ----s INFINITIVE", "BARE", "", "She helped build the house."),
    33: Frame("Somebody ----s VERB-ing", "ING", "", "She enjoys swimming in the lake."),
    34: Frame("It ----s that CLAUSE", "THAT|NP THAT", "it", "It seems that we are late."),
    35: Frame("Something ----s INFINITIVE", "BARE", "", "The drug helps prevent infections."),
}
EVERY_FRAME = sum(1 << number for number in FRAMES)
_NEEDED = frozenset(word for frame in FRAMES.values() for word in frame.needs.split())
_PREPOSITIONS = _NEEDED - {"-ing", "it", "thing", "'s"}
# Shapes that WordNet has no frame for, or whose frames its makers used for one another.
_ALSO = {
    "WHETHER": ("THAT",),
    "NP WHETHER": ("NP THAT", "NP NP"),
    "NP ING": ("NP BARE", "NP"),
    "NP TO": ("NP BARE",),
    "TO": ("ING",),
}
_PERSONAL = frozenset("i me you he him she her we us they them who someone somebody everyone everybody nobody".split())


@cache
def _matching(shape: str, words: frozenset[str]) -> int:
    shapes = {shape, *_ALSO.get(shape, ())}
    return sum(
        1 << number
        for number, frame in FRAMES.items()
        if shapes.intersection(frame.shapes.split("|")) and (not frame.needs or words.intersection(frame.needs.split()))
    )


def _kind_of_clause(clauses: Clauses, head: int) -> str:
    sentence = clauses.sentence
    marks = {clauses.form(word) for word in clauses.dependents(head, "mark")}
    asks = any(sentence.xpos[word] in ("WP", "WRB") for word in clauses.children[head] if word < head)
    if asks or marks & {"whether", "if"}:
        return "WHETHER"
    if sentence.relations[head] == "ccomp" or clauses.dependent(head, "nsubj", "nsubj:pass") is not None:
        return "THAT"
    if "to" in marks:
        return "TO"
    tag = sentence.xpos[min([head, *clauses.dependents(head, "cop", "aux", "aux:pass")])]
    return "ING" if tag == "VBG" else "ADJ" if tag == "VBN" else "BARE"


def _parts(clauses: Clauses, roles: Roles, inside: Collection[int]) -> Iterator[str]:
    sentence = clauses.sentence
    if roles.passive and roles.object is None:
        yield "NP"
    for word in (roles.indirect_object, roles.object, roles.complement):
        if word is None or word in inside:
            continue
        # A copula hangs from its complement, and a relative clause from its noun: neither makes that word a clause.
        is_above = sentence.heads[word] != roles.verb and sentence.relations[word] != "conj"
        if clauses.is_clause(word) and not is_above and sentence.heads[roles.verb] != word:
            yield _kind_of_clause(clauses, word)
        elif word != roles.complement:
            yield "NP"
        else:
            yield "ADJ" if sentence.upos[word] in ("ADJ", "ADV") else "NOUN"


@remembered
def _is_person(form: str) -> bool:
    firsts = (Sense(tables().senses(lemma, pos).start) for lemma, pos in base_forms(form) if pos == "n")
    return form in _PERSONAL or any(sense.supersense == "noun.person" for sense in firsts)


def _words(clauses: Clauses, roles: Roles) -> frozenset[str]:
    found = {clauses.form(word) for part in roles.adverbials for word in clauses.dependents(part, "case")}
    found = found or set(_PREPOSITIONS)  # an adverbial may always be left out
    found.update(clauses.form(word) for part in roles.adverbials for word in (part, clauses.dependent(part, "mark")))
    if roles.subject is None or not _is_person(clauses.form(roles.subject)):
        found.add("thing")
    if clauses.sentence.xpos[roles.verb] == "VBG":
        found.add("-ing")
    if "it" in (clauses.form(roles.subject), clauses.form(clauses.dependent(roles.verb, "expl"))):
        found.add("it")
    if roles.subject is not None and clauses.dependent(roles.subject, "nmod:poss") is not None:
        found.add("'s")
    return _NEEDED & found


def prepositional_object(clauses: Clauses, roles: Roles, inside: Collection[int]) -> int | None:
    """The noun after an expression's last preposition, which is its object: "look after the *children*"."""
    return next(
        (
            part
            for part in roles.adverbials
            if part not in inside and any(word in inside for word in clauses.dependents(part, "case", "mark"))
        ),
        None,
    )


def frames_of(clauses: Clauses, roles: Roles, inside: Collection[int] = ()) -> int:
    """The frames that a clause could match, as bits. The words `inside` the verb's entry are no constituents."""
    parts, words = list(_parts(clauses, roles, inside)), _words(clauses, roles)
    bits = _matching(" ".join(parts) or "-", words)
    if not parts and clauses.dependent(roles.verb, "csubj") is not None:  # "It seems that ..." has it as subject
        bits |= _matching("THAT", words) & 1 << 34
    if len(inside) > 1 and prepositional_object(clauses, roles, inside) is not None:
        bits |= _matching("NP", words)
    return bits


def numbers(bits: int) -> tuple[int, ...]:
    return tuple(number for number in FRAMES if bits >> number & 1)


def fitting_frames(clauses: Clauses, verb: int, senses: Sequence[int], inside: Collection[int] = ()) -> list[int]:
    """For each sense of the verb, its frames that fit, as bits: 0 if none does. Outside a clause all fit."""
    possible = 0
    for roles in clauses_for(clauses, verb, inside):
        possible |= frames_of(clauses, roles, inside)
    listed = tables().frames
    return [listed.item(sense) & (possible or EVERY_FRAME) for sense in senses]


def clauses_for(clauses: Clauses, verb: int, inside: Collection[int]) -> list[Roles]:
    """The verb's clauses that an entry can be read in: "take a breath" only in the one whose object is "breath"."""
    every = clauses.of(verb)
    return [roles for roles in every if roles.object in inside] or every
