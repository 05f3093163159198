"""The readings of single words: every entry that a word can be a form of, a name, or nothing."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache

from polyseme.analysis.encoder import is_shouted
from polyseme.analysis.sentence import Sentence
from polyseme.caches import remembered
from polyseme.lexicon import Sense
from polyseme.lexicon.morphology import base_forms, fold
from polyseme.lexicon.phrases import entries_spelled
from polyseme.lexicon.tables import tables
from polyseme.recognition.entry import NAME, NOTHING, WORD, Entry, new_entry

# The parts of speech in WordNet that agree with a word's class.
AGREEING = {"NOUN": "n", "PROPN": "n", "VERB": "v", "PARTICIPLE": "v", "ADJ": "a", "ADV": "r", "NUM": "an"}
FUNCTION = "FUNCTION"
_LONGEST_LEMMA = 80
_INFLECTED_TAGS = frozenset("NNS NNPS VBD VBN VBG VBZ JJR JJS RBR RBS".split())
# Function words that are spelled like an entry. Any other word with a function word's tag was mistagged.
_FUNCTION_WORDS = frozenset(
    """a an the all another any both each either every half neither no quite some such whatever whichever
    i me mine us he his hers it its one ones who why there here none nothing nobody someone somebody yours
    am is are was were be been being do does did doing done have has had having get gets got gotten getting
    can could may might must shall should will would ought need dare ca wo ai sha 's 're 'm 've 'd n't nt s d m re ll
    aboard about above according across after against along alongside amid around as astride at atop away back
    barring before behind below beneath besides between beyond by concerning considering despite down due
    except excluding following given in including inside instead less like minus near next notwithstanding o
    off on once opposite out outside over past pending plus post prior re regarding round save through
    throughout till times to under underneath unlike up upon vs versus while within worth
    but or so yet though rather well provided whereas cause na ta u ur ya em""".split()
)
_MODAL_BEFORE_TO = frozenset("have has had having got going gon ought".split())
# Tagged as content words, these are often determiners, pronouns or parts of grammar, and then have no sense.
_BORDERLINE = _FUNCTION_WORDS | frozenset("only several more most other others much many few same own else".split())


class Case(IntEnum):
    LOWER = 0
    CAPITAL = 1
    UNTELLING = 2  # first in the sentence, or in a sentence of one case throughout


def word_classes(sentence: Sentence) -> list[str]:
    """Each word's universal tag, but FUNCTION for those that get no sense by themselves."""
    classes = list(map(_word_class, sentence.forms, sentence.upos, sentence.xpos, sentence.relations))
    for place, xpos in enumerate(sentence.xpos[1:] if "TO" in sentence.xpos else ()):
        if xpos == "TO" and sentence.forms[place].lower() in _MODAL_BEFORE_TO:
            classes[place] = FUNCTION
    return classes


@remembered
def _word_class(form: str, upos: str, xpos: str, relation: str) -> str:
    folded = fold(form)
    if relation == "cop" or (upos == "AUX" and xpos != "MD" and relation in ("root", "ccomp", "advcl")):
        return "VERB" if ("be", "v") in entries_spelled(folded) else FUNCTION
    if folded == "not":
        return "ADV"
    if upos in AGREEING and folded != "n't" and xpos not in ("WRB", "MD") and not relation.startswith("aux"):
        return "PARTICIPLE" if upos == "VERB" and xpos in ("VBG", "VBN") else upos
    return FUNCTION if upos in ("PUNCT", "SYM") or folded in _FUNCTION_WORDS or len(form) < 3 else "OTHER"


@lru_cache(maxsize=1024)  # recognition asks, and then weighing
def cases_of(forms: tuple[str, ...]) -> Sequence[Case]:
    """What each word's first letter says about its being a name."""
    lower, capital, _ = Case  # looking a member up for each word would take most of the time
    cases = [capital if form[0].isupper() else lower for form in forms]
    is_title = len(forms) > 2 and forms[-1].istitle() and not any(len(form) > 4 and form.islower() for form in forms)
    if capital not in cases or is_shouted(forms) or (is_title and cases.count(Case.CAPITAL) > len(forms) / 2):
        return [Case.UNTELLING] * len(forms)
    first = next(place for place, form in enumerate(forms) if form[0].isalnum() or cases[place])
    if cases[first]:
        cases[first] = Case.UNTELLING
    return cases


@cache
def _name_senses() -> tuple[int, ...]:
    """The model was taught to point names at these."""
    return tuple(Sense.from_key(f"{kind}%1:03:00::").index for kind in ("person", "location", "group"))


def tag_cues(word_class: str, pos: str) -> tuple[str, ...]:
    return () if pos in AGREEING.get(word_class, "")[:1] else ("other part of speech", f"{word_class} as {pos}")


def _without_respellings(entries: list[tuple[str, str]], form: str) -> list[tuple[str, str]]:
    """Of stems with the very same synsets ("instal", "install"), only the most frequent."""
    if len({pos for _, pos in entries}) == len(entries):
        return entries
    wordnet = tables()
    kept: dict[frozenset[int], tuple[str, str]] = {}
    for entry in sorted(entries, key=lambda entry: (entry[0] != form, -wordnet.count[wordnet.senses(*entry)].sum())):
        kept.setdefault(frozenset(wordnet.row[wordnet.senses(*entry)].tolist()), entry)
    return [entry for entry in entries if entry in kept.values()]


@remembered
def _listed(form: str, word_class: str, xpos: str) -> tuple[tuple[str, str, range, tuple[str, ...]], ...]:
    folded = fold(form)
    spelled = _without_respellings(entries_spelled(folded), folded) if len(form) < _LONGEST_LEMMA else []
    found = []
    for lemma, pos in spelled:
        cues = tag_cues(word_class, pos)
        if lemma != folded:
            cues += ("stemmed",) if xpos in _INFLECTED_TAGS else ("stemmed despite the tag",)
        elif xpos in _INFLECTED_TAGS and any(other != lemma and same == pos for other, same in spelled):
            cues += (f"unstemmed {pos} despite the tag",)
        found.append((lemma, pos, tables().senses(lemma, pos), cues))
    return tuple(found)


def words_of_full_names(sentence: Sentence) -> set[int]:
    """The words of names like "Sandra Baker", none of which has a sense by itself."""
    return {
        word
        for place, relation in enumerate(sentence.relations)
        if relation == "flat" and sentence.upos[place] == "PROPN" and sentence.upos[sentence.heads[place]] == "PROPN"
        for word in (place, sentence.heads[place])
    }


def word_entries(sentence: Sentence, classes: list[str], in_name: set[int]) -> Iterator[Entry]:
    """The entries of each content word, in all parts of speech, since its tag may be wrong."""
    for place, (form, word_class, xpos) in enumerate(zip(sentence.forms, classes, sentence.xpos, strict=True)):
        if word_class != FUNCTION and place not in in_name:
            words = (place,)
            for lemma, pos, senses, cues in _listed(form, word_class, xpos):
                yield new_entry((place, words, WORD, lemma, pos, senses, cues, ()))


def rivals(sentence: Sentence, head: int, word_class: str, case: Case, has_entry: bool) -> Iterator[Entry]:
    """The readings of a word that give it no sense."""
    words, senses = (head,), _name_senses()
    if word_class == "PROPN" or (case is Case.CAPITAL and word_class != FUNCTION):
        cues: tuple[str, ...] = ("name", f"name tagged {word_class}")
        if sentence.relations[head] == "compound" and sentence.upos[sentence.heads[head]] == "PROPN":
            cues += ("name before a name",)
        yield new_entry((head, words, NAME, "", "", senses, cues, ()))
    cues = ("no sense", f"no sense for {word_class}" if has_entry else f"no expression at {word_class}")
    if has_entry and (form := sentence.forms[head].lower()) in _BORDERLINE:
        cues += ("no sense for a borderline word", f"no sense for <{form}>")
    if sentence.forms[head].isdigit():
        cues += ("no sense for digits",) if sentence.relations[head] == "nummod" else ("no sense for bare digits",)
    yield new_entry((head, words, NOTHING, "", "", senses[:1], cues, ()))


def may_have_no_sense(sentence: Sentence, word: int) -> bool:
    """An ordinary content word always keeps its best sense: the chance that none fits only lowers the confidence."""
    upos, form = sentence.upos[word], sentence.forms[word].lower()
    if upos in ("X", "INTJ"):
        return len(form) < 5  # "la", "hi": a short word is easily an entry by chance
    return upos in ("PROPN", "NUM") or (upos != "NOUN" and form in _BORDERLINE)


@remembered
def lemma_of(form: str, upos: str, xpos: str) -> str:
    """A word's likeliest base form by its tags alone."""
    if upos == "PROPN":
        return form
    pos = "v" if upos == "AUX" and xpos != "MD" else AGREEING.get(upos, "")[:1]
    lemmas = [lemma for lemma, own in base_forms(form) if own == pos]
    stems = [lemma for lemma in lemmas if lemma != fold(form)] if xpos in _INFLECTED_TAGS else []
    return next(iter(stems + lemmas), form.lower())
