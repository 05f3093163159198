"""CoNLL-U, with senses in the MISC column. A file that is read comes back line for line."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from polyseme.analysis import MODEL
from polyseme.analysis.sentence import Sentence
from polyseme.analysis.source import Source, Span, Tree
from polyseme.analysis.tree import ROOT
from polyseme.document import Document, Mention
from polyseme.errors import InputError
from polyseme.formats.extras import check_tokens, flat_fields
from polyseme.formats.terminal import printable
from polyseme.recognition.single_words import lemma_of

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split()
_ID, _FORM, _, _UPOS, _XPOS, _, _HEAD, _DEPREL, _, _MISC = range(len(_COLUMNS))
_IDENTIFIER = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*\S))?")
_ATTRIBUTES = {
    "supersense": "Supersense", "domains": "Domains", "affect": "Affect", "sumo": "SUMO", "ili": "ILI",
    "alternatives": "Alternatives",
}  # fmt: skip
# What an earlier run wrote, which a new one replaces.
_OURS = re.compile(
    rf"(?:^|\|)Confidence=[^|]*\|Mention=[^|]*\|Sense=[^|]*(?:\|(?:{'|'.join(_ATTRIBUTES.values())})=[^|]*)*"
)


@dataclass
class _Block:
    """A sentence as the file has it."""

    lines: list[str | list[str]] = field(default_factory=list)  # a word's line is split into its columns
    words: list[list[str]] = field(default_factory=list)
    ranges: dict[int, tuple[int, list[str]]] = field(default_factory=dict)  # multiword tokens, by their first word
    opening: int = 0  # the number of its first word's line


class _Original(tuple[_Block, ...]):
    """The blocks that a document was read from."""


def _fault(name: str | None, line: int, cause: str) -> InputError:
    return InputError(f"{name or 'the input'} is not valid CoNLL-U at line {line}: {cause}")


def _cells(line: str) -> list[str]:
    cells = line.split("\t") if "\t" in line else line.split()  # editors turn tabs into spaces
    if len(cells) < len(_COLUMNS):
        raise ValueError(f"it has {len(cells)} columns; give 10, between tabs, with _ for an empty one")
    if not _IDENTIFIER.fullmatch(cells[_ID]) or not cells[_FORM].strip():
        raise ValueError("it does not start with a word's number and form; start comments with #")
    return cells


def _add(block: _Block, line: str, number: int) -> None:
    if line.startswith("#"):
        key, _, value = line[1:].partition("=")
        if key.strip() == "global.columns" and value.split()[: len(_COLUMNS)] != _COLUMNS:
            raise ValueError("its first columns are not the ten standard ones; put those first")
        block.lines.append(line)
        return
    cells = _cells(line)
    if cells[_ID].isdigit():
        if int(cells[_ID]) != len(block.words) + 1:
            raise ValueError(f"word {cells[_ID]} follows word {len(block.words)}; number each sentence's words from 1")
        block.opening = block.opening or number
        block.words.append(cells)
        block.lines.append(cells)
        return
    if "-" in cells[_ID]:
        block.ranges[len(block.words)] = int(cells[_ID].partition("-")[2]), cells
    block.lines.append("\t".join(cells))


def _blocks(lines: Iterable[str], name: str | None) -> Iterator[_Block]:
    block = _Block()
    for number, whole in enumerate(lines, 1):
        line = whole.lstrip("\ufeff \t").rstrip("\r\n")
        if block.words and (not line.strip() or line.startswith(("#", "1\t", "1-", "1 "))):  # or its blank line is lost
            yield block
            block = _Block()
        try:
            if line.strip():
                _add(block, line if line.startswith("#") else line.rstrip(" "), number)
        except ValueError as error:
            raise _fault(name, number, str(error)) from None
    if block.lines:
        yield block


@cache
def _known_labels() -> dict[str, frozenset[str]]:
    labels = json.loads((MODEL / "labels.json").read_text("utf-8"))["labels"]
    labels["xpos"] += ["#", "(", ")"]
    labels["relation"].append("clf")
    return {column: frozenset(names) for column, names in labels.items()}


def _heads(block: _Block, name: str | None) -> list[int]:
    given = [word[_HEAD].strip() for word in block.words]
    if set(given) <= {"_", ""}:
        return []
    heads = [int(head) - 1 if re.fullmatch("[0-9]{1,9}", head) else len(given) for head in given]
    children = defaultdict(list)
    for word, head in enumerate(heads):
        children[head].append(word)
    reached = children[ROOT][:1]
    for word in reached:
        reached += children[word]
    if len(reached) < len(heads):
        cause = "the sentence's heads do not make one tree; correct them, or put _ in all of its HEAD column"
        raise _fault(name, block.opening, cause)
    return heads


def _tree(block: _Block, name: str | None) -> Tree:
    """The columns that the recognition of entries can read. Those in another scheme are left to the model."""
    known, heads = _known_labels(), _heads(block, name)
    upos, xpos, relations = ([word[column] for word in block.words] for column in (_UPOS, _XPOS, _DEPREL))
    is_universal = heads and all(relation.partition(":")[0].lower() in known["relation"] for relation in relations)
    return Tree(
        upos if known["upos"].issuperset(upos) else (),
        xpos if known["xpos"].issuperset(xpos) else (),
        heads if is_universal else (),
        [relation.lower() for relation in relations] if is_universal else (),
    )


def _gaps(block: _Block) -> list[str]:
    """What follows each word. The words of `don't` touch; those of a token that they do not spell stand apart."""

    def gap(cells: list[str]) -> str:
        return "" if "SpaceAfter=No" in cells[_MISC].split("|") else " "

    gaps = list(map(gap, block.words))
    for first, (end, token) in block.ranges.items():
        if words := block.words[first:end]:
            inner = "" if "".join(word[_FORM] for word in words) == token[_FORM] else " "
            gaps[first:end] = [inner] * (len(words) - 1) + [gap(token)]
    return [*gaps[:-1], "\n"]


def _source(blocks: list[_Block], id: str | None, name: str | None) -> Source:
    sentences = [block for block in blocks if block.words]
    pieces: list[str] = []
    spans: list[list[Span]] = []
    place = 0
    for block in sentences:
        spans.append([])
        for word, gap in zip(block.words, _gaps(block), strict=True):
            spans[-1].append((place, place + len(word[_FORM])))
            pieces += word[_FORM], gap
            place += len(word[_FORM]) + len(gap)
    trees = [_tree(block, name) for block in sentences]
    return Source("".join(pieces[:-1]), id, spans, trees=trees, original=_Original(blocks))


def read(lines: str | Iterable[str], name: str | None = None) -> Iterator[Source]:
    """The documents of a text or an open file, which `# newdoc` divides. `name` is the id of those that have none."""
    held: list[_Block] = []
    id = name
    for block in _blocks(io.StringIO(lines, newline=None) if isinstance(lines, str) else lines, name):
        comments = (line for line in block.lines if isinstance(line, str))
        if opening := next(filter(None, map(_NEW_DOCUMENT.match, comments)), None):
            if held:
                yield _source(held, id, name)
            held, id = [], opening[1] or name
        held.append(block)
    if held:
        yield _source(held, id, name)


def _attributes(own: Sequence[tuple[int, Mention]], extras: Collection[str]) -> str:
    """A word's part of MISC. Commas divide the mentions that share the word, and semicolons a list."""
    described = []
    for number, mention in own:
        fields = flat_fields(mention.sense, extras, ";")
        if "alternatives" in extras:
            fields["alternatives"] = ";".join(f"{sense.key}@{share}" for sense, share in mention.alternatives)
        named = {_ATTRIBUTES[name]: value for name, value in fields.items()}
        described.append({"Confidence": mention.confidence, "Mention": number, "Sense": mention.sense.key} | named)
    values = {key: ",".join([str(fields[key]) for fields in described]) for key in described[0]}
    return "|".join([f"{key}={value}" for key, value in values.items() if value.strip(",")])


def _new_block(sentence: Sentence, mentions: dict[int, list[tuple[int, Mention]]], comments: list[str]) -> _Block:
    block = _Block([*comments, f"# text = {printable(sentence.text)}"])
    for place, token in enumerate(sentence.tokens):
        single = next((mention.sense for _, mention in mentions.get(token.i, ()) if len(mention.tokens) == 1), None)
        lemma = single.lemma if single else lemma_of(sentence.forms[place], token.upos, token.xpos)
        misc = "SpaceAfter=No" if sentence.source[token.end : token.end + 1].strip() else "_"
        form, head = printable(token.text) or "_", str(sentence.heads[place] + 1)
        block.lines.append(
            [
                str(place + 1),
                form,
                printable(lemma) or "_",
                token.upos,
                token.xpos,
                "_",
                head,
                token.relation,
                "_",
                misc,
            ]
        )
    return block


def _new_blocks(document: Document, mentions: dict[int, list[tuple[int, Mention]]]) -> Iterator[_Block]:
    name = printable(document.id or "")
    opening = [f"# newdoc id = {name}" if name else "# newdoc"]
    prefix = name.replace(" ", "_") + "-" if name else ""
    for number, sentence in enumerate(document.sentences, 1):
        yield _new_block(sentence, mentions, [*(opening if number == 1 else ()), f"# sent_id = {prefix}{number}"])


def render(document: Document, extras: Collection[str] = ()) -> Iterator[str]:
    check_tokens(document)
    mentions = defaultdict(list)
    for number, mention in enumerate(document.mentions, 1):
        for token in mention.tokens:
            mentions[token].append((number, mention))
    token = 0
    for block in document.original if isinstance(document.original, _Original) else _new_blocks(document, mentions):
        lines = []
        for line in block.lines:
            if isinstance(line, str):
                lines.append(line)
                continue
            theirs = _OURS.sub("", line[_MISC]).lstrip("|") or "_"
            ours = _attributes(mentions[token], extras) if token in mentions else ""
            misc = theirs if not ours else ours if theirs == "_" else f"{theirs}|{ours}"
            lines.append("\t".join([*line[:_MISC], misc, *line[_MISC + 1 :]]))
            token += 1
        yield "\n".join([*lines, "\n"])
