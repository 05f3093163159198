"""WordNet as training sees it: a sense is its synset's row, and a synset is described by a gloss."""

from functools import cache

from polyseme.lexicon import Sense, Synset
from polyseme.lexicon.morphology import base_forms
from polyseme.lexicon.tables import tables

MAX_EXAMPLES = 4


def synsets() -> list[Synset]:
    return list(map(Synset, range(len(tables().offset))))


def rows_of(senses: range) -> list[int]:
    return tables().row[senses.start : senses.stop].tolist()


def entry_rows(sense: Sense) -> list[int]:
    """The rows of all senses with this one's lemma and part of speech, the most frequent first."""
    return rows_of(tables().senses(sense.lemma, sense.pos))


@cache
def word_rows(word: str, pos: str) -> tuple[int, ...]:
    """The rows of every entry of one part of speech that `word` can be a form of."""
    lemmas = (lemma for lemma, own in base_forms(word) if own == pos)
    return tuple(row for lemma in lemmas for row in rows_of(tables().senses(lemma, pos)))


@cache
def name_rows() -> tuple[int, ...]:
    """What SemCor tags names with."""
    return tuple(Sense.from_key(f"{kind}%1:03:00::").synset.row for kind in ("person", "location", "group"))


def gloss(synset: Synset) -> str:
    """What the teacher reads of a synset: its words, its class, its parent and its definition.

    >>> gloss(Synset.from_name("puppy.n.01"))
    'puppy (noun animal; pup, whelp): a young dog'
    """
    parents = synset.related("similar_to") if tables().satellite.item(synset.row) else synset.hypernyms
    kind = synset.supersense.removesuffix(".all").replace(".", " ")
    if parents:
        kind += "; " + ", ".join(parents[0].words[:2])
    return f"{', '.join(synset.words[:5])} ({kind}): {synset.definition}".replace("_", " ")


def glosses() -> tuple[list[str], list[str]]:
    """Every row's gloss: bare, and followed by its examples."""
    bare, full = [], []
    for synset in synsets():
        bare.append(gloss(synset))
        full.append("; ".join([bare[-1], *(f'"{example}"' for example in synset.examples[:MAX_EXAMPLES])]))
    return bare, full
