"""SemEval-2007 task 7, the coarse all-words test set."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from polyseme.downloads import fetch
from polyseme.formats.files import read_xml
from polyseme.formats.raganato import Item, Marked, marked_text
from polyseme.lexicon import Sense
from polyseme.lexicon.clusters import senses_of_old_keys


class CoarseTask(NamedTuple):
    texts: list[Marked]
    gold: dict[str, set[Sense]]  # each item's whole cluster, in WordNet 3.0


def _items(sentence: Element) -> Iterator[Item]:
    """The file has a token a line; only the instances are elements."""
    yield from map(Item, (sentence.text or "").split())
    for instance in sentence:
        yield Item(instance.text or "", *(instance.attrib[name] for name in ("id", "lemma", "pos")))
        yield from map(Item, (instance.tail or "").split())


def read() -> CoarseTask:
    corpus = read_xml(fetch("semeval2007-task7/eng-coarse-all-words.xml"))
    texts = [marked_text(map(_items, text.iter("sentence")), text.get("id")) for text in corpus.iter("text")]
    lines = fetch("semeval2007-task7/dataset21.test.key").read_text("latin-1").lower().splitlines()
    keys = {id: own for _, id, *own in (line.partition("!!")[0].split() for line in lines)}
    senses = senses_of_old_keys({key for own in keys.values() for key in own})
    return CoarseTask(texts, {id: {senses[key] for key in own if key in senses} for id, own in keys.items()})
