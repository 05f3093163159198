"""`nlp.add_pipe("polyseme")`: senses for a spaCy pipeline's own tokens.

spaCy imports this module whenever it makes a pipeline, so Polyseme itself is imported only once it is asked for.
"""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Token

from polyseme.errors import InputError

if TYPE_CHECKING:
    from polyseme import Document, Mention, Sense, Source, Tagger


def _words(tokens: Iterable[Token]) -> list[tuple[int, int]]:
    return [(token.idx, token.idx + len(token)) for token in tokens if token.text.strip()]


def _source(doc: Doc) -> "Source":
    from polyseme.analysis.source import Source
    from polyseme.integrations.running_words import RunningWords

    if doc.has_annotation("SENT_START"):
        return Source(doc.text, words=[words for sentence in doc.sents if (words := _words(sentence))])
    return RunningWords(doc.text, spans=_words(doc))


def _store(document: "Document", doc: Doc) -> Doc:
    """Plain data, placed relative to tokens, so that it follows them through DocBin, `as_doc` and `from_docs`."""
    for token in doc if doc.user_data else ():
        if token._.polyseme:
            token._.polyseme = None
    tokens = [token for token in doc if token.text.strip()]
    stored: dict[int, tuple[str, list[Any]]] = {}  # each word's sense, and the mentions that it heads
    for mention in document.mentions:
        key, origin = mention.sense.key, tokens[mention.head].idx
        for word in mention.tokens:
            stored.setdefault(word, (key, []))
        spans = [(start - origin, end - origin) for start, end in mention.spans]
        others = [(sense.key, share) for sense, share in mention.alternatives]
        stored[mention.head][1].append((key, mention.confidence, spans, others))
    for word, value in stored.items():
        tokens[word]._.polyseme = value
    return doc


def _sense(token: Token) -> "Sense | None":
    from polyseme.lexicon import Sense

    stored = token._.polyseme
    return Sense.from_key(stored[0]) if stored else None


def _mentions(doc: Doc) -> tuple["Mention", ...]:
    from polyseme.document import Candidates, Mention
    from polyseme.lexicon import Sense

    found = []
    for head in doc:
        for key, confidence, offsets, others in (head._.polyseme or ((), ()))[1]:
            spans = tuple((head.idx + start, head.idx + end) for start, end in offsets)
            parts = [part for span in spans if (part := doc.char_span(*span)) is not None]
            if len(parts) == len(spans):  # else the Doc has since been cut inside the mention
                keys, shares = zip((key, confidence), *others, strict=True)
                senses = [Sense.from_key(own) for own in keys]
                tokens = tuple(token.i for part in parts for token in part if token.text.strip())
                text, candidates = (
                    " ".join(part.text for part in parts),
                    Candidates([own.index for own in senses], shares),
                )
                found.append(Mention(text, spans, senses[0], confidence, tokens, head.i, candidates))
    return tuple(sorted(found, key=lambda mention: mention.tokens))


def register_extensions() -> None:
    """Define `doc._.mentions` and `token._.sense`. The component does; call it to read stored Docs without one."""
    Token.set_extension("polyseme", default=None, force=True)
    Token.set_extension("sense", getter=_sense, force=True)
    Doc.set_extension("mentions", getter=_mentions, force=True)


class Component:
    """The pipeline component. Its settings are in the pipeline's config, so it has nothing else to save."""

    def __init__(self, tagger: "Tagger") -> None:
        self.tagger = tagger
        register_extensions()

    def __reduce__(self) -> tuple[type["Component"], tuple["Tagger"]]:
        return Component, (self.tagger,)

    def __call__(self, doc: Doc) -> Doc:
        return _store(self.tagger.tag(_source(doc)), doc)

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """Tag on all threads. The tagger makes its own batches."""
        ahead, behind = tee(docs)
        return map(_store, self.tagger.tag_many(map(_source, ahead)), behind)


@Language.factory("polyseme", assigns=["doc._.mentions", "token._.sense"])
def make_component(
    nlp: Language,
    name: str,
    method: str = "neural",
    min_confidence: float = 0.0,
    pruning: bool | None = None,
    backoff: bool | None = None,
    entries: str | None = None,
    coarse: bool = False,
    threads: int | None = None,
) -> Component:
    """The factory behind `nlp.add_pipe("polyseme", config={...})`. The settings are those of `polyseme.load`."""
    from polyseme.settings import Settings
    from polyseme.tagger import Tagger

    if nlp.lang not in ("en", "xx"):
        raise InputError(f"the pipeline's language is {nlp.lang!r}, and Polyseme reads English; use an 'en' pipeline")
    return Component(Tagger(Settings(method, min_confidence, pruning, backoff, entries, coarse, threads)))
