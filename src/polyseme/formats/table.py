"""Each sentence, followed by a row for each of its mentions."""

from collections.abc import Collection, Iterator
from itertools import groupby

from polyseme.document import Document, Mention
from polyseme.formats.dictionary import sense_fields
from polyseme.formats.terminal import BOLD, CYAN, DIM, PLAIN, columns, printable, styled, wrapped


def words_of(mention: Mention, text: str) -> str:
    """The mention's words, with ` ... ` at each gap."""
    return " ... ".join(text[start:end] for start, end in mention.spans)


def _rows(mention: Mention, text: str, extras: Collection[str]) -> Iterator[list[str]]:
    alternatives = mention.alternatives[:3] if "alternatives" in extras else ()
    words = printable(words_of(mention, text))
    for sense, confidence in [(mention.sense, mention.confidence), *alternatives]:
        yield [words, sense.key, f"{confidence:4.0%}", sense_fields(sense)["definition"]]
        words = ""


def render(document: Document, extras: Collection[str] = ()) -> str:
    owner = [number for number, sentence in enumerate(document.sentences) for _ in range(len(sentence))]
    mentions = {number: list(own) for number, own in groupby(document.mentions, lambda mention: owner[mention.head])}
    lines = [styled(printable(document.id), DIM)] if document.id and document.sentences else []
    for number, sentence in enumerate(document.sentences):
        rows = [row for mention in mentions.get(number, ()) for row in _rows(mention, document.text, extras)]
        lines += [styled(line, BOLD) for line in wrapped(printable(sentence.text))]
        lines += [*columns(rows, [CYAN, PLAIN, DIM, PLAIN]), ""]
    return "".join(line + "\n" for line in lines)
