"""WordNet as sparse matrices: the words of each gloss, and the links between synsets. Derived once, into the cache."""

import re
from collections.abc import Iterable
from functools import cache

import numpy as np
from scipy import sparse

from polyseme.caches import remembered
from polyseme.lexicon.linked.store import Arrays, stored
from polyseme.lexicon.morphology import base_forms
from polyseme.lexicon.tables import tables

STOP_WORDS = frozenset(
    """a about above after again against all also am an and another any are as at be because been before being below
    between both but by can could did do does doing done down during each either else especially etc even ever every
    few for from further had has have having he her here hers herself him himself his how i if in into is it its itself
    just me might more most much must my myself neither no nor not now of off often on once one oneself only onto or
    other our ours ourselves out over own same shall she should so some somebody someone something such than that the
    their theirs them themselves then there these they this those through to too under until up upon us usually very
    was we were what when where whether which while who whom whose why will with within without would yet you your
    yours yourself 's 're 'm 've 'd 'll n't ca wo""".split()
)
_WORD = re.compile(r"[a-z]+")


@remembered
def content_entry(word: str) -> int | None:
    """The most frequent entry that a word can be a form of, by its number; None for a stop word."""
    if len(word) < 2 or word.lower() in STOP_WORDS:
        return None
    wordnet = tables()
    entries = [wordnet.senses(lemma, pos) for lemma, pos in base_forms(word)]
    best = max(entries, key=lambda senses: sum(map(wordnet.count.item, senses)), default=None)
    return wordnet.entry.item(best.start) if best else None


def content_lemmas(words: Iterable[str]) -> dict[int, int]:
    """The number of each content word's lemma, by the word's place."""
    return {place: entry // 4 for place, entry in enumerate(map(content_entry, words)) if entry is not None}


def _derive() -> Arrays:
    wordnet = tables()
    glosses = [
        _WORD.findall(f"{wordnet.words.text(row)} {wordnet.gloss.text(row)}".lower())
        for row in range(len(wordnet.offset))
    ]
    entry_of = {word: content_entry(word) for word in {word for gloss in glosses for word in gloss}}
    entries = [[entry for word in gloss if (entry := entry_of[word]) is not None] for gloss in glosses]
    return {
        "entries": np.array([entry for own in entries for entry in own], np.int32),
        "sizes": np.array(list(map(len, entries)), np.int32),
    }


def gloss_entries() -> tuple[np.ndarray, np.ndarray]:
    """A synset's row and an entry's number for each content word of each synset's synonyms, definition and examples."""
    arrays = stored("glosses", _derive)
    return np.arange(len(arrays["sizes"]), dtype=np.int32).repeat(arrays["sizes"]), arrays["entries"]


def undirected(sources: np.ndarray, targets: np.ndarray) -> sparse.csr_array:
    """The graph over synsets' rows that has these links, each once, both ways, and without loops."""
    size, apart = len(tables().offset), sources != targets
    links = sparse.coo_array((np.ones(apart.sum(), bool), (sources[apart], targets[apart])), (size, size)).tocsr()
    return (links + links.T).astype(np.float32)


@cache
def relations() -> sparse.csr_array:
    """All of WordNet's relations as one graph."""
    pointers = tables().pointers
    sources = np.arange(len(tables().offset), dtype=np.int32).repeat(np.diff(pointers.bounds))
    return undirected(sources, pointers.values[:, 1])
