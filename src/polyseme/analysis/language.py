"""Notice text that is plainly not English. Many foreign words are spelled like some entry of WordNet."""

from collections.abc import Sequence

from polyseme.caches import remembered
from polyseme.lexicon.morphology import base_forms, fold

# Frequent English words that WordNet lacks, or that are too short to be told from other languages' by a look-up.
_COMMON = frozenset(
    """the and that this these those with from for you your yours she her hers him his its our ours they them their
    theirs what which whom whose when where how than because since until unless although whether nor could would
    should shall ought into onto upon toward towards against among during without via per else myself yourself
    himself herself itself ourselves themselves anyone anything anybody everyone everything everybody something
    others whenever wherever etc am an as at be by do go he if in is it me my no of oh ok on or so to up us
    we""".split()
)
# The most frequent words of the languages that share most spellings with English.
_FOREIGN = frozenset(
    """le la les des du de et est il elle un une que qui ne pas nous vous je dans pour sur avec ce au el los las en es
    del por con una para se su al lo der die das und ist nicht ein eine zu den mit ich sie auf von dem di che non per
    sono della da em um uma os het een van ik niet dat och att det som er og jest nie""".split()
)
_FEWEST_UNKNOWN, _FEWEST_FOREIGN = 4, 3


@remembered
def _looks_english(form: str) -> bool | None:
    """None for what says nothing: numbers, marks, single letters, and capitalised words, which may be names."""
    if (
        not (form.isalpha() if form.isascii() else form[0].isalpha())
        or form.istitle()
        or (len(form) == 1 and form.isascii())
    ):
        return None
    word = form.lower()
    return word in _COMMON or (len(word) > 2 and word not in _FOREIGN and bool(base_forms(word)))


def is_foreign(forms: Sequence[str]) -> bool:
    """Whether most of a sentence's distinct telling words are not English ones."""
    forms = list(set(forms))
    verdicts = list(map(_looks_english, forms))
    unknown, known = verdicts.count(False), verdicts.count(True)
    if 2 * unknown <= known:
        return False
    if not known and any(not fold(form).isascii() for form, own in zip(forms, verdicts, strict=True) if own is False):
        return True  # another script
    common = sum(form.lower() in _COMMON and len(form) > 2 for form in forms)
    if len(_FOREIGN.intersection(forms)) >= _FEWEST_FOREIGN + 2 * common:
        return True
    return unknown >= _FEWEST_UNKNOWN and unknown > known + 3 * common
