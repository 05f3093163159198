"""From a word as written to the base forms that WordNet lists."""

import unicodedata

from polyseme.caches import remembered
from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from polyseme.lexicon.tables import tables

_ENDINGS = {
    "n": [("s", ""), ("ses", "s"), ("ves", "f"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
          ("men", "man"), ("ies", "y"), ("oes", "o")],
    "v": [("s", ""), ("ies", "y"), ("ied", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
          ("in'", "e"), ("in'", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e"), ("ier", "y"), ("iest", "y")],
    "r": [("er", ""), ("est", "")],
}  # fmt: skip
_CONTRACTED = {
    "'s": ["vbe", "vhave"], "'re": ["vbe"], "'m": ["vbe"], "'ve": ["vhave"], "'d": ["vhave"], "n't": ["rnot"],
    "nt": ["rnot"], "gon": ["vgo"], "wan": ["vwant"],
}  # fmt: skip
_SUFFIXES = {pos: tuple(ending for ending, _ in rules) for pos, rules in _ENDINGS.items()}
_SHORTEST_STEM = {"n": 2, "v": 2, "a": 3, "r": 3}


def fold(word: str) -> str:
    """A word as WordNet spells its lemmas: lower case, without accents."""
    if word.isascii():
        return word.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", word.lower()) if not unicodedata.combining(c))


def _stems(form: str, pos: str, listed: list[str]) -> list[str]:
    """What a folded word could be an inflection of, whether or not WordNet has it."""
    irregular = [value[1:] for value in listed if value[0] == pos]
    # WordNet lists a word as its own exception ("bed bed") to stop the rules ("be" + "d").
    if form in irregular or (pos == "n" and form.endswith("ss")):
        return irregular
    regular = [form.removesuffix(ending) + base for ending, base in _ENDINGS[pos] if form.endswith(ending)]
    return irregular + [stem for stem in regular if len(stem) >= _SHORTEST_STEM[pos]]


@remembered
def base_forms(word: str) -> tuple[tuple[str, str], ...]:
    """Every (lemma, part of speech) in WordNet that `word` can be a form of.

    >>> base_forms("felled")
    (('fell', 'v'), ('felled', 'a'))
    """
    form = fold(word)
    if not form.isascii():
        return ()
    if form != word:
        return base_forms(form)
    parts_of_speech = tables().parts_of_speech
    own, found = parts_of_speech(form), []
    listed = [value.decode() for value in tables().irregular.get(form, ())] + _CONTRACTED.get(form, [])
    for pos in PARTS_OF_SPEECH:
        if pos in own:
            found.append((form, pos))
        if listed or form.endswith(_SUFFIXES[pos]):
            found += [(stem, pos) for stem in _stems(form, pos, listed) if pos in parts_of_speech(stem)]
    return tuple(dict.fromkeys(found))
