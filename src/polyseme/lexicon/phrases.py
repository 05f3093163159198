"""WordNet's entries of several words, indexed word by word, so that hyphens and spaces are alike."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from polyseme.caches import remembered
from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from polyseme.lexicon.morphology import base_forms, fold
from polyseme.lexicon.tables import tables

POSSESSOR = "one's"
ARTICLES = frozenset({"a", "an", "the"})
_POSSESSIVES = frozenset("my your his her its our their".split())
_REFLEXIVES = frozenset("myself yourself himself herself itself ourselves yourselves themselves themself".split())
_SEPARATOR = re.compile(r"[-_\s]+|(?<=\w)(?='s?(?:$|[-_\s]))")


class Phrase(NamedTuple):
    """An entry of several words."""

    lemma: str
    pos: str
    senses: range
    parts: tuple[str, ...]  # the words to look for
    articles: tuple[tuple[int, str], ...]  # a verb's are optional: (the part that follows, article)


class Node:
    """The phrases that end after some words, and the words that could follow."""

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.lemmas: list[str] = []
        self.following: dict[str, Node] = {}

    @cached_property
    def phrases(self) -> list[Phrase]:
        """Looked up on first use: a text reaches few of the nodes that its words start."""
        return [phrase for lemma in self.lemmas for phrase in _phrases(lemma) if len(phrase.parts) == self.depth]

    def add(self, parts: Sequence[str], lemma: str) -> None:
        node = self
        for part in parts[1:]:
            if part not in node.following:
                node.following[part] = Node(node.depth + 1)
            node = node.following[part]
        node.lemmas.append(lemma)


def parts_of(lemma: str) -> list[str]:
    """The words of a lemma, split as running text is, with `one's` standing for any possessor."""
    if lemma.replace("_", "").isalpha():
        return lemma.replace("_", " ").split()
    return [
        part
        for word in re.split(r"[_\s]+", lemma)
        for part in ([POSSESSOR] if word in (POSSESSOR, "someone's") else _SEPARATOR.split(word))
        if part
    ]


@remembered
def forms_of(word: str) -> tuple[str, ...]:
    """The parts of phrases that a word of the text can stand for."""
    form = fold(word)
    if form in _POSSESSIVES or form in ("'s", "'"):
        return (form, POSSESSOR)
    if form in _REFLEXIVES:
        return (form, "oneself")
    return tuple(dict.fromkeys([form, *(lemma for lemma, _ in base_forms(word))]))


def _phrases(lemma: str) -> Iterator[Phrase]:
    words = parts_of(lemma)
    for pos in PARTS_OF_SPEECH:
        if senses := tables().senses(lemma, pos):
            parts: list[str] = []
            articles = []
            for word in words:
                if pos == "v" and word in ARTICLES and parts:
                    articles.append((len(parts), word))
                else:
                    parts.append(word)
            if len(parts) > 1:
                yield Phrase(lemma, pos, senses, tuple(parts), tuple(articles))


@remembered
def starting_with(form: str) -> Node | None:
    """The tree of the phrases whose first word is `form`."""
    if not form.isascii():
        return None
    starting = tables().lemmas.keys
    lemmas = sorted(starting(form + "_") + starting(form + "-") + starting(form + "'"))
    root = Node(1)
    for lemma in lemmas:
        parts = parts_of(lemma)
        if parts[0] == form and len(parts) > 1:
            root.add(parts, lemma)
            if not ARTICLES.isdisjoint(parts[1:]) and tables().senses(lemma, "v"):
                root.add([form, *(part for part in parts[1:] if part not in ARTICLES)], lemma)
    return root if root.following else None


def spelled_by(words: Sequence[str]) -> list[Phrase]:
    """The phrases that consist of exactly these words, inflected or not."""
    nodes: Iterable[Node] = filter(None, map(starting_with, forms_of(words[0])))
    for word in words[1:]:
        nodes = list(nodes)
        after = [node.following[form] for node in nodes for form in forms_of(word) if form in node.following]
        nodes = after + nodes if fold(word) in ARTICLES else after
    return [phrase for node in nodes for phrase in node.phrases]


def entries_spelled(written: str) -> list[tuple[str, str]]:
    """Every (lemma, part of speech) that a word or phrase can be, whatever its hyphens, spaces and inflection."""
    words = parts_of(written)
    found = list(base_forms(written))
    if not found and written.endswith(".") and len(written) > 3:  # "Oct."
        found += base_forms(written[:-1])
    if len(words) > 1:
        found += [(phrase.lemma, phrase.pos) for phrase in spelled_by(words)]
        if not found and "-" in written:  # "co-operate"
            found += base_forms("".join(words))
    return list(dict.fromkeys(found))
