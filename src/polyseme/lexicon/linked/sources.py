"""Read WordNet Domains, WordNet-Affect, SUMO and the ILI from their pinned files, onto WordNet 3.0's rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from defusedxml import ElementTree

from polyseme.downloads import fetch
from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from polyseme.lexicon.senses import Synset
from polyseme.lexicon.tables import tables

# Categories that Affect uses but never defines, each under the category that its name points to.
_UNDEFINED_AFFECT = [("joy-pride", "joy"), ("levity-gaiety", "levity"), ("general-gaiety", "joy")]
_SUMO_EDGE = re.compile(r"^\((?:subclass|instance|subAttribute|subrelation)\s+([\w-]+)\s+([\w-]+)\s*\)", re.MULTILINE)
# Equal, subsumed or an instance. The other signs say that the synset is *not* the term.
_SUMO_LINK = re.compile(r"&%([\w-]+) ?[=+@]")


class Links(NamedTuple):
    """A resource by name: each synset row's concepts, and each concept's parents."""

    labels: dict[int, set[str]]
    parents: dict[str, list[str]]


def _fields(file: str) -> Iterator[list[str]]:
    return (line.split("\t") for line in fetch(file).read_text("latin-1").splitlines() if line)


def _folded(identifier: str) -> str:
    return identifier.replace("-s", "-a")


def _rows_by_id() -> dict[str, int]:
    pairs = zip(tables().offset.tolist(), tables().synset_pos.tolist(), strict=True)
    return {f"{offset:08d}-{PARTS_OF_SPEECH[pos]}": row for row, (offset, pos) in enumerate(pairs)}


def rows_by_ili() -> dict[str, int]:
    """The row of each identifier of the interlingual index."""
    rows = _rows_by_id()
    return {ili: rows[_folded(synset)] for ili, synset in _fields("cili/ili-map-pwn30.tab")}


def _carried(old_labels: dict[str, list[str]], version: str) -> dict[int, set[str]]:
    """Labels of an older WordNet's synsets, given to every synset that the interlingual index maps them to."""
    rows, labels = rows_by_ili(), defaultdict(set)
    for ili, synset, _ in _fields(f"cili/ili-map-pwn{version}.tab"):
        if ili in rows and (own := old_labels.get(_folded(synset))):
            labels[rows[ili]].update(own)
    return dict(labels)


def _above(concepts: Iterable[str], parents: dict[str, list[str]]) -> set[str]:
    """The concepts and all their ancestors."""
    found, fresh = set[str](), set(concepts)
    while fresh:
        found |= fresh
        fresh = {parent for concept in fresh for parent in parents.get(concept, ())} - found
    return found


def _hierarchy(edges: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Each concept's parents, from (child, parent) pairs. A pair that would close a cycle is left out."""
    parents: dict[str, list[str]] = {}
    for child, parent in edges:
        parents.setdefault(parent, [])
        if parent not in parents.setdefault(child, []) and child not in _above([parent], parents):
            parents[child].append(parent)
    return parents


def read_domains() -> Links:
    # The labels have `radio+tv` where the hierarchy has two domains.
    old = {_folded(id): re.split("[ +]", own.strip()) for id, own in _fields("wordnet-domains/wn-domains-3.2-20070223")}
    edges = ((child, parent) for child, parent, *_ in _fields("wordnet-domains/wei_domains.tsv"))
    return Links(_carried(old, "20"), _hierarchy(edges))


def read_affect() -> Links:
    entries = [
        entry.attrib for part in ElementTree.parse(fetch("wordnet-affect/a-synsets.xml")).getroot() for entry in part
    ]
    of_noun: dict[str, list[str]] = defaultdict(list)
    old: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        if "categ" in entry:
            of_noun[entry["id"]].append(entry["categ"])
    for entry in entries:
        pos, offset = entry["id"].split("#")
        old[f"{offset}-{pos}"] += of_noun[entry.get("noun-id", entry["id"])]
    categories = ElementTree.parse(fetch("wordnet-affect/a-hierarchy.xml")).iterfind("categ[@isa]")
    edges = [(own.attrib["name"].replace("simpathy", "sympathy"), own.attrib["isa"]) for own in categories]
    return Links(_carried(old, "16"), _hierarchy(edges + _UNDEFINED_AFFECT))


def read_sumo() -> Links:
    rows, labels = _rows_by_id(), defaultdict(set)
    terms = list(_fields("sumo/Sumo.tsv"))
    for term, _, _, synsets in terms:
        for synset in synsets.split("|"):
            if synset.endswith("-n"):  # this file calls its adjectives adverbs
                labels[rows[synset]].add(term)
    labels.update(_inherited(labels))
    for pos, name in (("v", "verb"), ("a", "adj"), ("r", "adv")):
        for line, *_ in _fields(f"sumo/WordNetMappings30-{name}.txt"):
            if line[:8].isdigit():
                for term in _SUMO_LINK.findall(line):
                    labels[rows[f"{line[:8]}-{pos}"]].add(term)
    ontology = "\n".join(fetch(f"sumo/{name}.kif").read_text("latin-1") for name in ("Merge", "Mid-level-ontology"))
    edges = _SUMO_EDGE.findall(ontology)
    placed = {child for child, _ in edges}
    # The table is older than the ontology, so it places only the terms that the ontology leaves out.
    edges += [
        (term, parent) for term, above, *_ in terms if term not in placed for parent in above.split("|") if parent
    ]
    parents = _hierarchy(edges)
    used = _above(set().union(*labels.values()), parents)
    return Links(dict(labels), {term: parents.get(term, []) for term in used})


def _inherited(labels: dict[int, set[str]]) -> dict[int, set[str]]:
    """For each noun without a term, the terms of its nearest hypernyms that have some."""
    found = {}
    for row in range(tables().pos_bounds[1]):
        level = {Synset(row)}
        while level and not any(synset.row in labels for synset in level):
            level = {hypernym for synset in level for hypernym in synset.hypernyms}
        if level and row not in labels:
            found[row] = {term for synset in level for term in labels.get(synset.row, ())}
    return found
