"""Raw text in: a mention is right if it has exactly a gold item's words and one of its senses."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from polyseme.analysis.source import Span
from polyseme.document import Document
from polyseme.evaluation.scoring import Score
from polyseme.formats import semcor
from polyseme.formats.raganato import plain
from polyseme.formats.semcor import TaggedText, TaggedWord
from polyseme.lexicon import Sense
from polyseme.tagger import Tagger

Letters = frozenset[int]  # the places of some words' letters and digits, so that tokenizing does not matter
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?)\]%]+|-|''|'(s|re|m|ve|d|ll)?|n't", re.IGNORECASE)
_NO_SPACE_AFTER = ("``", "`", "(", "[", "$", "-")


class RawText(NamedTuple):
    text: str
    gold: dict[Letters, TaggedWord]  # names included


def letters(text: str, spans: Iterable[Span]) -> Letters:
    return frozenset(place for span in spans for place in range(*span) if text[place].isalnum())


def typed_out(tagged: TaggedText) -> RawText:
    """A SemCor document as one paragraph of ordinary prose, with nothing to mark its words or sentences."""
    text, last = "", "("
    gold: dict[Letters, TaggedWord] = {}
    for sentence in tagged.sentences:
        spans: list[list[Span]] = []
        for word in sentence:
            text += "" if last in _NO_SPACE_AFTER or _NO_SPACE_BEFORE.fullmatch(word.text) else " "
            spans.append([(len(text), len(text := text + plain(word.text)))])
            last = word.text
        for place, word in enumerate(sentence):
            if word.belongs_to and 0 <= place + word.belongs_to < len(sentence):
                spans[place + word.belongs_to] += spans[place]
        gold |= {letters(text, own): word for word, own in zip(sentence, spans, strict=True) if word.senses}
    return RawText(text, gold)


def judged(document: Document, raw: RawText) -> list[bool]:
    """Whether each mention is right. One on a name, or on a word that SemCor leaves untagged, is wrong."""
    senses: dict[Letters, tuple[Sense, ...]] = {own: word.senses for own, word in raw.gold.items() if not word.is_name}
    return [mention.sense in senses.get(letters(raw.text, mention.spans), ()) for mention in document.mentions]


def score_semcor(tagger: Tagger, folder: Path) -> Score:
    """Score the development documents in which every content word is tagged."""
    texts = semcor.read(folder, development=True)
    return score_raw_texts(tagger, [typed_out(text) for text in texts if text.is_fully_tagged])


def score_raw_texts(tagger: Tagger, texts: list[RawText]) -> Score:
    documents = tagger.tag_many(raw.text for raw in texts)
    verdicts = [right for document, raw in zip(documents, texts, strict=True) for right in judged(document, raw)]
    return Score(sum(verdicts), len(verdicts), sum(not word.is_name for raw in texts for word in raw.gold.values()))
