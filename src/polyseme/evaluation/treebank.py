"""Tagging and parsing accuracy on a Universal Dependencies treebank, with its own words and sentences."""

from pathlib import Path
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException

from polyseme.analysis.source import Source
from polyseme.errors import InputError
from polyseme.formats.files import read_text
from polyseme.tagger import Tagger


class SyntaxScores(NamedTuple):
    """Percentages of words. As in the CoNLL 2018 task, LAS ignores the subtypes of relations."""

    upos: float
    uas: float
    las: float


def score_treebank(tagger: Tagger, path: Path) -> SyntaxScores:
    try:
        treebank = conllu.parse(read_text(path))
    except ParseException as error:
        raise InputError(f"{path} is not CoNLL-U ({error}); give a Universal Dependencies file") from error
    documents: list[list[list[conllu.Token]]] = []
    for sentence in treebank:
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
    return SyntaxScores(*(100 * right / max(total, 1) for right in (tags, heads, labelled)))
