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


def read_documents(path: Path) -> list[list[list[conllu.Token]]]:
    """A treebank's words, by document and sentence, without multiword ranges or empty nodes."""
    documents: list[list[list[conllu.Token]]] = []
    try:
        for sentence in conllu.parse(read_text(path).replace("\r\n", "\n")):
            if not documents or any(key.startswith("newdoc") for key in sentence.metadata):
                documents.append([])
            documents[-1].append([word for word in sentence if isinstance(word["id"], int)])
            if any(word.get("head") is None or "deprel" not in word for word in documents[-1][-1]):
                raise ParseException("a word has no head or relation")
    except ParseException as error:
        raise InputError(f"{path} is not CoNLL-U with trees ({error}); give the treebank's own file") from error
    if not any(map(any, documents)):
        raise InputError(f"{path} has no sentences; give the treebank's own file")
    return documents


def score_treebank(tagger: Tagger, path: Path) -> SyntaxScores:
    documents = read_documents(path)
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
