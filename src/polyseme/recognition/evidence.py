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
_FREQUENCY, _CASE = slice(3, 6), slice(6, 9)
_CASE_MEASURES = np.zeros((len(Case), 2, 3), np.float32)  # [the word's case, whether the sense is capitalised]
_CASE_MEASURES[Case.LOWER, 1, 0] = _CASE_MEASURES[Case.CAPITAL, 0, 1] = _CASE_MEASURES[Case.CAPITAL, 1, 2] = 1


class Evidence(NamedTuple):
    """A row a candidate. Entry i has rows `bounds[i]` to `bounds[i + 1]`."""

    senses: NDArray[np.int32]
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
    rows = wordnet.row[senses]
    facts = np.array([(e.head, cases[e.head], e.pos != "", e.kind is Kind.NAME) for e in entries]).repeat(sizes, 0)
    heads, case, has_senses, is_name = facts.T

    vectors = parse.vectors[heads]
    expressions = [(entry, slice(*bounds[i : i + 2])) for i, entry in enumerate(entries) if len(entry.words) > 1]
    for entry, own in expressions:
        spoken = [word for word in entry.words if forms[word] != "-" and word not in entry.shared]
        total = parse.vectors[spoken or [entry.head]].sum(0)
        vectors[own] = total / np.sqrt(total @ total)
    logits = encoder().sense_logits(vectors, rows)

    measures = np.zeros((len(senses), len(MEASURES)), np.float32)
    measures[:, _LOGIT] = logits
    measures[:, _FREQUENCY] = (_wordnet_frequencies() if frequencies is None else frequencies)[senses]
    measures[:, _CASE] = _CASE_MEASURES[case, wordnet.capitalised[senses].view(np.int8)]
    measures[has_senses == 0] = 0
    measures[:, _NAME] = logits * is_name
    for _, own in expressions:
        measures[own, _EXPRESSION] = logits[own].max()
    return Evidence(senses, bounds, measures)
