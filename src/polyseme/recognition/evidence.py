"""The evidence for every candidate sense of a sentence, as numbers that fitted weights can add up."""

from functools import cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.encoder import Floats, encoder
from polyseme.analysis.parser import Parse
from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from polyseme.lexicon.tables import tables
from polyseme.recognition.entry import Entry, Kind
from polyseme.recognition.single_words import Case, cases_of

MEASURES = (
    "logit",
    "logit of a name",
    "logit of an expression",
    "frequency of a verb's sense",
    "frequency of another sense",
    "frequency of the entry",
    "proper sense of a lower-case word",
    "common sense of a capitalised word",
    "proper sense of a capitalised word",
)
_LOGIT, _NAME, _EXPRESSION = range(3)
_FREQUENCY = slice(3, 6)
_PROPER_FOR_LOWER, _COMMON_FOR_CAPITAL, _PROPER_FOR_CAPITAL = range(6, 9)
_NAME_ROLE = len(Case)


def _measures_that_apply() -> Floats:
    """A row for each role (the word's case, a name, no sense) with a common sense, and one with a proper sense."""
    applies = np.zeros((len(Case) + 2, 2, len(MEASURES)), np.float32)
    applies[:_NAME_ROLE, :, _LOGIT] = applies[:_NAME_ROLE, :, _FREQUENCY] = applies[_NAME_ROLE, :, _NAME] = 1
    applies[Case.LOWER, 1, _PROPER_FOR_LOWER] = 1
    applies[Case.CAPITAL, 0, _COMMON_FOR_CAPITAL] = applies[Case.CAPITAL, 1, _PROPER_FOR_CAPITAL] = 1
    return applies.reshape(-1, len(MEASURES))


_APPLIES = _measures_that_apply()


class Evidence(NamedTuple):
    """A row a candidate. Entry i has rows `bounds[i]` to `bounds[i + 1]`."""

    bounds: list[int]
    measures: Floats


def frequency_measures(counts: NDArray[np.int32]) -> Floats:
    """The three measures of frequency for every sense of WordNet."""
    entry = tables().entry
    totals, sizes = np.bincount(entry, counts)[entry], np.bincount(entry)[entry]
    shares, is_verb = np.log((counts + 1) / (totals + sizes)), entry % 4 == PARTS_OF_SPEECH.index("v")
    return np.stack([shares * is_verb, shares * ~is_verb, np.log1p(totals)], 1, dtype=np.float32)


@cache
def _wordnet_frequencies() -> Floats:
    return frequency_measures(tables().count)


def gather(parse: Parse, entries: list[Entry], frequencies: Floats | None = None) -> Evidence:
    """Measure each sense of each entry. Fitting passes `frequencies` that leave out its own documents."""
    wordnet, forms = tables(), parse.sentence.forms
    cases = cases_of(forms)
    sizes = [len(entry.senses) for entry in entries]
    bounds = [0, *accumulate(sizes)]
    senses = np.fromiter(chain.from_iterable([entry.senses for entry in entries]), np.int32, bounds[-1])
    rows = wordnet.row.take(senses)
    heads = np.array([entry.head for entry in entries]).repeat(sizes)
    own_roles = [cases[e.head] if e.pos else _NAME_ROLE + (e.kind is not Kind.NAME) for e in entries]
    roles = np.frombuffer(bytes(own_roles), np.uint8).repeat(sizes)

    vectors = parse.vectors.take(heads, 0)
    expressions = [(entry, slice(*bounds[i : i + 2])) for i, entry in enumerate(entries) if len(entry.words) > 1]
    for entry, own in expressions:
        spoken = [word for word in entry.words if forms[word] != "-" and word not in entry.shared]
        total = parse.vectors[spoken or [entry.head]].sum(0)
        vectors[own] = total / np.sqrt(total @ total)
    logits = encoder().sense_logits(vectors, rows)

    measures = np.ones((len(senses), len(MEASURES)), np.float32)
    measures[:, _LOGIT] = measures[:, _NAME] = logits
    measures[:, _FREQUENCY] = (_wordnet_frequencies() if frequencies is None else frequencies).take(senses, 0)
    measures *= _APPLIES.take(2 * roles + wordnet.capitalised.take(senses), 0)
    for _, own in expressions:
        measures[own, _EXPRESSION] = logits[own].max()
    return Evidence(bounds, measures)
