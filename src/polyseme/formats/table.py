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
    return [sense.key, f"{confidence:4.0%}", sense_fields(sense)["definition"]]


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


def render(document: Document, extras: Collection[str] = ()) -> str:
    check_tokens(document)
    owner = [number for number, sentence in enumerate(document.sentences) for _ in range(len(sentence))]
    rows: dict[int, list[list[str]]] = defaultdict(list)
    clause_rows = defaultdict(list)
    for mention in document.mentions:
        rows[owner[mention.head]] += _rows(mention, document.text, extras)
    for clause in document.clauses if "clauses" in extras else ():
        clause_rows[owner[clause.verb.head]].append(_clause_row(clause))
    lines = [styled(printable(document.id), DIM)] if document.id and document.sentences else []
    for number, sentence in enumerate(document.sentences):
        lines += [styled(line, BOLD) for line in wrapped(printable(sentence.text))]
        lines += [*columns(rows[number], [CYAN, PLAIN, DIM, PLAIN]), *columns(clause_rows[number], [GREEN, PLAIN]), ""]
    return "".join(line + "\n" for line in lines)
