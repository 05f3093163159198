"""The coarse senses of SemEval-2007 task 7, carried from WordNet 2.1 to 3.0."""

import gzip
from collections.abc import Collection
from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from polyseme.downloads import fetch
from polyseme.errors import NotInWordNetError
from polyseme.lexicon.linked.sources import rows_by_ili
from polyseme.lexicon.linked.store import Arrays, stored
from polyseme.lexicon.senses import Sense, Synset
from polyseme.lexicon.tables import tables


def senses_of_old_keys(keys: Collection[str]) -> dict[str, Sense]:
    """The senses of WordNet 2.1's keys, which must be in lower case. Those that 3.0 has no sense for are left out."""
    found = {}
    for key in keys:
        with suppress(NotInWordNetError):
            found[key] = Sense.from_key(key)
    # A key that changed is followed through its synset: its last known offset, the interlingual index, and 3.0.
    with gzip.open(fetch("semeval2007-task7/ski-pwn-last.txt.gz"), "rt", encoding="latin-1") as lines:
        old = [line.split() for line in lines if " 2.1:" in line]
    rows, new_rows = rows_by_ili(), dict[str, list[int]]()
    links = map(str.split, fetch("cili/ili-map-pwn21.tab").read_text("latin-1").splitlines())
    for ili, synset, _ in sorted(links, key=lambda link: -float(link[2])):  # the surest first
        if ili in rows:
            new_rows.setdefault(synset.replace("-s", "-a"), []).append(rows[ili])
    for key, place in old:
        _, pos, offset = place.split(":")
        for row in new_rows.get(f"{offset}-{pos.replace('s', 'a')}", ()) if key in keys else ():
            with suppress(NotInWordNetError):
                found.setdefault(key, Synset(row).sense_of(key.partition("%")[0]))
    return found


def _derive() -> Arrays:
    text = fetch("semeval2007-task7/sense_clusters-21.senses").read_text("latin-1").lower()
    senses = senses_of_old_keys(set(text.split()))
    clusters = np.arange(len(tables().row), dtype=np.int32)
    placed: set[int] = set()
    for line in text.splitlines():
        # Where 3.0 merged two senses of different clusters, the sense stays in the first.
        members = sorted({senses[key].index for key in line.split() if key in senses} - placed)
        clusters[members] = members[:1]
        placed.update(members)
    return {"clusters": clusters}


@cache
def clusters() -> NDArray[np.int32]:
    """For every sense, the first sense of its cluster. A sense in no cluster is its own."""
    return stored("clusters", _derive)["clusters"]


def cluster_of(sense: Sense) -> tuple[Sense, ...]:
    """The senses of the same word that are too near this one to tell apart, itself among them."""
    own = clusters()[sense.index]
    return tuple(Sense(index) for index in tables().senses(sense.lemma, sense.pos) if clusters()[index] == own)
