"""An entry of WordNet found in a sentence, and the candidates that a method chooses among."""

from collections.abc import Mapping, Sequence
from enum import Enum
from functools import partial
from typing import NamedTuple


class Kind(Enum):
    WORD = "word"
    EXPRESSION = "expression"
    NAME = "name"  # a name that WordNet does not list
    NOTHING = "nothing"  # no sense fits


# Reaching a member through its class would be the slowest step of the loops over all entries.
WORD, EXPRESSION, NAME, NOTHING = Kind


class Entry(NamedTuple):
    """One way to read the word at `head`. Word places count within the sentence."""

    head: int
    words: tuple[int, ...]
    kind: Kind
    lemma: str
    pos: str
    senses: Sequence[int]
    cues: tuple[str, ...] = ()  # what speaks for or against it, named as in the fitted weights
    shared: tuple[int, ...] = ()  # words that coordination lets another mention have too

    @property
    def has_senses(self) -> bool:
        return bool(self.pos)


class Reading(NamedTuple):
    """An entry with the probability of each of its senses, among all readings of its head."""

    entry: Entry
    total: float
    beliefs: list[float]


Readings = Mapping[int, Sequence[Reading]]  # by head word

# From a tuple of all the fields, skipping their own constructors, which run in Python.
new_entry, new_reading = partial(tuple.__new__, Entry), partial(tuple.__new__, Reading)


class Target(NamedTuple):
    """The candidates for one head word. The lists run in parallel."""

    head: int
    senses: list[int]
    entries: list[Entry]
    beliefs: list[float]

    @classmethod
    def of(cls, readings: Sequence[Reading]) -> "Target":
        entry, _, beliefs = readings[0]
        target = cls(entry.head, list(entry.senses), [entry] * len(beliefs), beliefs[:])
        for entry, _, beliefs in readings[1:]:
            target.senses.extend(entry.senses)
            target.entries.extend([entry] * len(beliefs))
            target.beliefs.extend(beliefs)
        return target

    def only(self, places: Sequence[int]) -> "Target":
        senses, entries, beliefs = self.senses, self.entries, self.beliefs
        return Target(
            self.head, [senses[i] for i in places], [entries[i] for i in places], [beliefs[i] for i in places]
        )
