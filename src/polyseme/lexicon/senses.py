"""Senses and synsets: small immutable views of the compiled WordNet."""

import re
from dataclasses import dataclass

from polyseme.errors import InputError, NotInWordNetError
from polyseme.lexicon.compiler import PARTS_OF_SPEECH, POS_OF_KEY_TYPE, RELATIONS
from polyseme.lexicon.tables import tables

RELATION_NAMES = list(RELATIONS.values())
# A quotation after a separator starts the examples; one inside a phrase belongs to the definition.
_FIRST_EXAMPLE = re.compile(r'(?:[;:,.]\s*(?:e\.g\.,?\s*)?|(?<=\))\s*)"')


def _pointers(row: int, relation: str) -> list[list[int]]:
    if relation not in RELATION_NAMES:
        raise InputError(f"unknown relation {relation!r}; choose from {', '.join(RELATION_NAMES)}")
    kind = RELATION_NAMES.index(relation)
    return [pointer[1:] for pointer in tables().pointers[row].tolist() if pointer[0] == kind]


@dataclass(frozen=True, slots=True, order=True, repr=False)
class Synset:
    """One meaning, shared by a set of synonyms."""

    row: int

    @classmethod
    def from_id(cls, identifier: str) -> "Synset":
        """The synset with an identifier such as `02237338-v`."""
        match = re.fullmatch(r"([0-9]{1,8})-([nvars])", identifier)
        row = tables().row_at(int(match[1]), match[2]) if match else None
        if row is None:
            raise NotInWordNetError(f"WordNet 3.0 has no synset {identifier!r}; identifiers look like 02237338-v")
        return cls(row)

    @classmethod
    def from_name(cls, name: str) -> "Synset":
        """The synset with an NLTK name such as `refuse.v.02`."""
        if match := re.fullmatch(r"(.+)\.([nvars])\.0*([1-9][0-9]?)", name.lower()):
            rows = _rows_as_nltk_numbers_them(match[1], match[2])
            if int(match[3]) <= len(rows):
                return cls(rows[int(match[3]) - 1])
        raise NotInWordNetError(f"WordNet 3.0 has no synset {name!r}; names look like refuse.v.02")

    @property
    def pos(self) -> str:
        """`n`, `v`, `a` or `r`. Satellite adjectives are `a`."""
        return PARTS_OF_SPEECH[tables().synset_pos.item(self.row)]

    @property
    def offset(self) -> int:
        return tables().offset.item(self.row)

    @property
    def id(self) -> str:
        """Offset and part of speech, as in `02237338-v`."""
        return f"{self.offset:08d}-{self.pos}"

    @property
    def name(self) -> str:
        """What NLTK's `wordnet.synset` takes."""
        lemma, pos = self.words[0].lower(), "s" if tables().satellite.item(self.row) else self.pos
        return f"{lemma}.{pos}.{_rows_as_nltk_numbers_them(lemma, pos).index(self.row) + 1:02d}"

    @property
    def words(self) -> tuple[str, ...]:
        """The synonyms as WordNet spells them, with capitals and underscores."""
        return tuple(tables().words.text(self.row).split())

    @property
    def senses(self) -> tuple["Sense", ...]:
        return tuple(dict.fromkeys(map(self.sense_of, self.words)))

    @property
    def definition(self) -> str:
        return _split_gloss(tables().gloss.text(self.row))[0]

    @property
    def examples(self) -> tuple[str, ...]:
        quoted = re.findall(r'"([^"]+)(?:"|$)', _split_gloss(tables().gloss.text(self.row))[1])
        return tuple(filter(None, (example.strip("; ") for example in quoted)))

    @property
    def supersense(self) -> str:
        """One of WordNet's 45 broad classes, such as `noun.animal`."""
        return tables().supersenses[tables().lexfile.item(self.row)]

    @property
    def hypernyms(self) -> tuple["Synset", ...]:
        """What this is a kind or an instance of."""
        return self.related("hypernym") + self.related("instance_hypernym")

    @property
    def hyponyms(self) -> tuple["Synset", ...]:
        """The kinds and instances of this."""
        return self.related("hyponym") + self.related("instance_hyponym")

    def related(self, relation: str) -> tuple["Synset", ...]:
        """The synsets that a relation between meanings, such as `part_meronym`, leads to."""
        return tuple(Synset(row) for row, source, _ in _pointers(self.row, relation) if not source)

    def sense_of(self, word: str) -> "Sense":
        """The sense that one of this synset's words has in it."""
        wordnet = tables()
        for index in wordnet.senses(word.lower(), self.pos):
            if wordnet.row.item(index) == self.row:
                return Sense(index)
        raise NotInWordNetError(f"{word!r} is not in {self.name}, whose words are {', '.join(self.words)}")

    def __repr__(self) -> str:
        return f"Synset({self.name!r})"


@dataclass(frozen=True, slots=True, order=True, repr=False)
class Sense:
    """One meaning of one word or expression."""

    index: int

    @classmethod
    def from_key(cls, key: str) -> "Sense":
        """The sense with a key such as `turn_down%2:40:00::`."""
        lowered = key.lower()
        lemma, _, rest = lowered.partition("%")
        if rest[:1] in POS_OF_KEY_TYPE:
            for index in tables().senses(lemma, PARTS_OF_SPEECH[POS_OF_KEY_TYPE[rest[0]]]):
                if tables().key.text(index) == lowered:
                    return cls(index)
        raise NotInWordNetError(f"WordNet 3.0 has no sense {key!r}; keys look like turn_down%2:40:00::")

    @property
    def key(self) -> str:
        return tables().key.text(self.index)

    @property
    def lemma(self) -> str:
        """In lower case, with underscores between words."""
        return self.key.partition("%")[0]

    @property
    def pos(self) -> str:
        """`n`, `v`, `a` or `r`."""
        return PARTS_OF_SPEECH[tables().entry.item(self.index) % 4]

    @property
    def number(self) -> int:
        """The lemma's sense number, from 1."""
        wordnet = tables()
        return self.index - wordnet.entry_bounds.item(wordnet.entry.item(self.index)) + 1

    @property
    def count(self) -> int:
        """How often WordNet's makers met this sense in their tagged texts."""
        return tables().count.item(self.index)

    @property
    def frames(self) -> tuple[int, ...]:
        """The numbers of the sentence frames that WordNet lists for this verb sense."""
        bits = tables().frames.item(self.index)
        return tuple(frame for frame in range(bits.bit_length()) if bits >> frame & 1)

    @property
    def synset(self) -> Synset:
        return Synset(tables().row.item(self.index))

    @property
    def name(self) -> str:
        """What NLTK's `wordnet.synset` takes."""
        return self.synset.name

    @property
    def definition(self) -> str:
        return self.synset.definition

    @property
    def examples(self) -> tuple[str, ...]:
        return self.synset.examples

    @property
    def supersense(self) -> str:
        return self.synset.supersense

    @property
    def hypernyms(self) -> tuple[Synset, ...]:
        return self.synset.hypernyms

    @property
    def synonyms(self) -> tuple["Sense", ...]:
        return tuple(sense for sense in self.synset.senses if sense != self)

    @property
    def antonyms(self) -> tuple["Sense", ...]:
        return self.related("antonym")

    def related(self, relation: str) -> tuple["Sense", ...]:
        """The senses that a relation between words, such as `derivation`, leads to."""
        words, lemma = self.synset.words, self.lemma
        found = (
            Synset(row).sense_of(Synset(row).words[target - 1])
            for row, source, target in _pointers(self.synset.row, relation)
            if source and words[source - 1].lower() == lemma
        )
        return tuple(dict.fromkeys(found))

    def __repr__(self) -> str:
        return f"Sense({self.key!r})"


def _rows_as_nltk_numbers_them(lemma: str, pos: str) -> list[int]:
    """NLTK counts satellites (`s`) among themselves, and other adjectives among all."""
    wordnet = tables()
    senses = wordnet.senses(lemma, "a" if pos == "s" else pos)
    rows = wordnet.row[senses.start : senses.stop]
    return (rows[wordnet.satellite[rows]] if pos == "s" else rows).tolist()


def _split_gloss(gloss: str) -> tuple[str, str]:
    """The definition, and the rest from the first example on."""
    for match in _FIRST_EXAMPLE.finditer(gloss):
        definition = gloss[: match.start()]
        if definition.count("(") <= definition.count(")") or match[0].startswith(";"):
            return definition.strip("; "), gloss[match.end() - 1 :]
    return gloss.strip("; "), ""
