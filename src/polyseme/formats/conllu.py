"""CoNLL-U, with senses in the MISC column."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from polyseme.analysis.sentence import Sentence
from polyseme.document import Document, Mention
from polyseme.recognition.single_words import lemma_of


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _rows(sentence: Sentence, mentions: dict[int, list[tuple[int, Mention]]]) -> Iterator[str]:
    for place, token in enumerate(sentence.tokens):
        own, misc = mentions.get(token.i, []), []
        if own:
            misc.append("Confidence=" + ",".join(str(mention.confidence) for _, mention in own))
            misc.append("Mention=" + ",".join(str(number) for number, _ in own))
            misc.append("Sense=" + ",".join(mention.sense.key for _, mention in own))
        if sentence.source[token.end : token.end + 1].strip():
            misc.append("SpaceAfter=No")
        single = next((mention.sense for _, mention in own if len(mention.tokens) == 1), None)
        lemma = single.lemma if single else lemma_of(sentence.forms[place], token.upos, token.xpos)
        columns = [place + 1, _one_line(token.text), _one_line(lemma), token.upos, token.xpos, "_"]
        yield "\t".join(map(str, [*columns, sentence.heads[place] + 1, token.relation, "_", "|".join(misc) or "_"]))


def render(document: Document, extras: Collection[str] = ()) -> str:
    mentions = defaultdict(list)
    for number, mention in enumerate(document.mentions, 1):
        for token in mention.tokens:
            mentions[token].append((number, mention))
    name = _one_line(document.id or "")
    lines = [f"# newdoc id = {name}" if name else "# newdoc"] if document.sentences else []
    for number, sentence in enumerate(document.sentences, 1):
        lines.append(f"# sent_id = {name.replace(' ', '_')}-{number}" if name else f"# sent_id = {number}")
        lines += [f"# text = {_one_line(sentence.text)}", *_rows(sentence, mentions), ""]
    return "".join(line + "\n" for line in lines)
