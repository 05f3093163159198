"""SemCor 3.0 as NLTK distributes it: `brown1`, `brown2` and `brownv`, each with a folder `tagfiles` of XML."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from polyseme.errors import InputError, NotInWordNetError
from polyseme.formats.files import read_xml
from polyseme.formats.raganato import Item, Marked, marked_text
from polyseme.lexicon import Sense

# The development set: nothing that Polyseme ships was trained on these, and its weights were fitted on them.
DEVELOPMENT = frozenset(
    f"br-{name}" for name in ("a12", "a25", "c02", "e24", "f19", "g06", "g15", "j12", "j55", "k10", "l12", "n14")
)


class TaggedWord(NamedTuple):
    text: str  # an expression's words are joined by underscores
    senses: tuple[Sense, ...]  # those that WordNet 3.0 has
    is_name: bool  # tagged as some person, place or group, not as itself
    belongs_to: int  # for a split expression's later part, the distance to its tagged word


class TaggedText(NamedTuple):
    name: str
    is_fully_tagged: bool  # the others have senses for their verbs alone
    sentences: list[list[TaggedWord]]

    def marked(self) -> tuple[Marked, dict[str, tuple[Sense, ...]]]:
        """The text with its entries given, names left out, and each item's senses."""
        gold = {}
        sentences: list[list[Item]] = []
        for number, sentence in enumerate(self.sentences):
            sentences.append([Item(word.text) for word in sentence])
            for place, word in enumerate(sentence):
                if word.senses and not word.is_name:
                    id = f"{self.name}.s{number}.t{place}"
                    sentences[-1][place] = Item(word.text, id, word.senses[0].lemma, word.senses[0].pos)
                    gold[id] = word.senses
        return marked_text(sentences, self.name), gold


def find_sense(key: str) -> Sense | None:
    """The sense of a corpus's key, which may give a satellite adjective as a plain one."""
    for spelling in (key, key.replace("%3", "%5")):
        with suppress(NotInWordNetError):
            return Sense.from_key(spelling)
    return None


def _word(token: Element) -> TaggedWord:
    keys = (f"{token.get('lemma')}%{sense}" for sense in token.get("lexsn", "").split(";") if sense)
    senses = tuple(filter(None, map(find_sense, keys)))
    return TaggedWord(token.text or "", senses, bool(token.get("pn") and token.get("rdf")), int(token.get("dc") or 0))


def files(folder: Path, development: bool | None = None) -> list[Path]:
    """SemCor's documents: all of them, or only the development set, or only the rest."""
    found = sorted(folder.glob("*/tagfiles/*.xml"))
    if not found:
        raise InputError(f"{folder} has no */tagfiles/*.xml; give the folder that `nltk.download('semcor')` unpacks")
    return [path for path in found if development in (None, path.stem in DEVELOPMENT)]


def read_file(path: Path) -> TaggedText:
    sentences = [[_word(token) for token in sentence] for sentence in read_xml(path).iter("s")]
    return TaggedText(path.stem, path.parent.parent.name != "brownv", sentences)


def read(folder: Path, development: bool | None = None) -> Iterator[TaggedText]:
    return map(read_file, files(folder, development))
