"""Tagging and parsing accuracy on a Universal Dependencies treebank, with its own words and sentences."""

from typing import NamedTuple

import conllu

from polyseme.analysis.source import Source
from polyseme.tagger import Tagger


class SyntaxScores(NamedTuple):
    """Percentages of words. As in the CoNLL 2018 task, LAS ignores the subtypes of relations."""

    upos: float
    uas: float
    las: float


def score_treebank(tagger: Tagger, treebank: str) -> SyntaxScores:
    documents: list[list[list[conllu.Token]]] = []
    for sentence in conllu.parse(treebank):
        if not documents or "newdoc id" in sentence.metadata:
            documents.append([])
        documents[-1].append([token for token in sentence if isinstance(token["id"], int)])
    sources = (Source.from_words([token["form"] for token in words] for words in own) for own in documents)
    tags = heads = labelled = total = 0
    for gold, document in zip(documents, tagger.tag_many(sources), strict=True):
        for words, parsed in zip(gold, document.sentences, strict=True):
            for token, upos, head, relation in zip(words, parsed.upos, parsed.heads, parsed.relations, strict=True):
                total += 1
                tags += upos == token["upos"]
                heads += head + 1 == token["head"]
                labelled += head + 1 == token["head"] and relation.split(":")[0] == token["deprel"].split(":")[0]
    return SyntaxScores(*(100 * right / total for right in (tags, heads, labelled)))
