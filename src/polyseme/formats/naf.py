"""NAF, the XML in which the Senseval-2 and SemEval-2010 all-words sets are to be had."""

import re
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from polyseme.formats.files import read_xml
from polyseme.formats.raganato import Item, Marked, marked_text
from polyseme.lexicon import Synset

_WORDNET_30 = re.compile(r"eng-?30-(\d{8}-[nvars])")


class Benchmark(NamedTuple):
    """A text whose marks are the items that WordNet 3.0 covers: the file's lemma, in the gold part of speech."""

    marked: Marked
    gold: dict[str, Synset]
    uncovered: int  # the other items


def _references(term: Element) -> tuple[str | None, Synset | None]:
    """A term's id as an item, and its gold synset."""
    references = {own.get("reference", ""): own.get("reftype") for own in term.iter("externalRef")}
    id = next((reference for reference, kind in references.items() if kind == "original_id"), None)
    match = next(filter(None, map(_WORDNET_30.fullmatch, references)), None)
    return id, Synset.from_id(match[1]) if match else None


def read(path: Path) -> Benchmark:
    root = read_xml(path)
    words = root.findall("text/wf")
    items = {word.attrib["id"]: Item(word.text or "") for word in words}
    gold, uncovered = {}, 0
    for term in root.iterfind("terms/term"):
        id, synset = _references(term)
        if id and synset:
            word = next(term.iter("target")).attrib["id"]
            items[word], gold[id] = Item(items[word].text, id, term.attrib["lemma"], synset.pos), synset
        elif id:
            uncovered += 1
    sentences = groupby(words, key=lambda word: word.attrib["sent"])
    marked = marked_text(([items[word.attrib["id"]] for word in own] for _, own in sentences), path.stem)
    return Benchmark(marked, gold, uncovered)
