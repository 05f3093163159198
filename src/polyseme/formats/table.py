"""Each sentence, followed by a row for each of its mentions."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from polyseme.clause import Clause
from polyseme.document import Document, Mention
from polyseme.formats.dictionary import sense_fields
from polyseme.formats.extras import check_tokens, flat_fields, parts_of
from polyseme.formats.terminal import BOLD, CYAN, DIM, GREEN, PLAIN, columns, printable, styled, wrapped
from polyseme.lexicon import Sense


def words_of(mention: Mention, text: str) -> str:
    """The mention's words, with ` ... ` at each gap."""
    return " ... ".join(text[start:end] for start, end in mention.spans)


def _sense_cells(sense: Sense, confidence: float) -> list[str]:
    fields = sense_fields(sense)
    return [fields["key"], f"{confidence:4.0%}", fields["definition"]]


def _rows(mention: Mention, text: str, extras: Collection[str]) -> Iterator[list[str]]:
    yield [printable(words_of(mention, text)), *_sense_cells(mention.sense, mention.confidence)]
    for name, value in flat_fields(mention.sense, extras, "; ").items():
        if value:
            yield ["", "", "", f"{name}: {value}"]
    for alternative in mention.alternatives[:3] if "alternatives" in extras else ():
        yield ["", *_sense_cells(*alternative)]


def _clause_row(clause: Clause) -> list[str]:
    cells = [f"{role}: {printable(part.text)}" for role, part in parts_of(clause)]
    return [clause.type, " | ".join(cells + ["passive"] * clause.passive + ["negated"] * clause.negated)]


def render(document: Document, extras: Collection[str] = ()) -> Iterator[str]:
    check_tokens(document)
    owner = [number for number, sentence in enumerate(document.sentences) for _ in range(len(sentence))]
    mentions, clauses = defaultdict(list), defaultdict(list)
    for mention in document.mentions:
        mentions[owner[mention.head]].append(mention)
    for clause in document.clauses if "clauses" in extras else ():
        clauses[owner[clause.verb.head]].append(clause)
    if document.id and document.sentences:
        yield styled(printable(document.id), DIM) + "\n"
    for number, sentence in enumerate(document.sentences):
        rows = [row for mention in mentions[number] for row in _rows(mention, document.text, extras)]
        lines = [styled(line, BOLD) for line in wrapped(printable(sentence.text))]
        lines += columns(rows, [CYAN, PLAIN, DIM, PLAIN])
        lines += columns(list(map(_clause_row, clauses[number])), [GREEN, PLAIN])
        yield "\n".join([*lines, "\n"])
