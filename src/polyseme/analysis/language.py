"""Notice text that is plainly not English. Many foreign words are spelled like some entry of WordNet."""

from collections.abc import Sequence
from functools import lru_cache

from polyseme.lexicon.morphology import base_forms

# Frequent English words that WordNet lacks, or that are too short to be told from other languages' by a look-up.
_COMMON = frozenset(
    """the and that this these those with from for you your yours she her hers him his its our ours they them their
    theirs what which whom whose when where how than because since until unless although whether nor could would
    should shall ought into onto upon toward towards against among during without via per else myself yourself
    himself herself itself ourselves themselves anyone anything anybody everyone everything everybody something
    others whenever wherever etc am an as at be by do go he if in is it me my no of oh ok on or so to up us we""".split()
)
_FEWEST_UNKNOWN = 4


@lru_cache(maxsize=1 << 16)
def _looks_english(form: str) -> bool | None:
    """None for what says nothing: numbers, marks, single letters, and capitalised words, which may be names."""
    if not form.isalpha() or form.istitle() or (len(form) == 1 and form.isascii()):
        return None
    return form.lower() in _COMMON or (len(form) > 2 and form.isascii() and bool(base_forms(form)))


def is_foreign(forms: Sequence[str]) -> bool:
    """Whether most of a sentence's telling words are not English ones."""
    verdicts = list(map(_looks_english, forms))
    unknown, known = verdicts.count(False), verdicts.count(True)
    if unknown <= known:
        return False
    if not known and any(not form.isascii() for form, own in zip(forms, verdicts, strict=True) if own is False):
        return True
    common = sum(form.lower() in _COMMON and len(form) > 2 for form in forms)
    return unknown >= _FEWEST_UNKNOWN and unknown > known + 3 * common
