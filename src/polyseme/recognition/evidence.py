"""The evidence for every candidate sense of some sentences, as numbers that fitted weights can add up."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.encoder import Floats, encoder
from polyseme.analysis.parser import Parse
from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from polyseme.lexicon.tables import tables
from polyseme.recognition.entry import NAME, Entry
from polyseme.recognition.single_words import Case, cases_of

Found = tuple[Parse, Sequence[Entry]]  # a sentence and its entries, grouped by head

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

    bounds: NDArray[np.intp]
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


def gather(found: Sequence[Found], frequencies: Floats | None = None) -> Evidence:
    """Measure each sense of each entry. Fitting passes `frequencies` that leave out its own documents."""
    wordnet = tables()
    vectors = [parse.vectors for parse, _ in found]
    first_word, free_row = 0, sum(map(len, vectors))
    # By entry
    rows: list[int] = []  # of its vector
    roles: list[int] = []
    own_senses: list[Sequence[int]] = []
    expressions: list[int] = []
    for parse, entries in found:
        cases = cases_of(parse.sentence.forms) if entries else ()
        for entry in entries:
            head, words, kind, _, pos, senses, _, _ = entry
            if len(words) == 1:
                rows.append(first_word + head)
            else:
                rows.append(free_row + len(expressions))
                expressions.append(len(roles))
                vectors.append(_expression_vector(parse, entry))
            roles.append(cases[head] if pos else _NAME_ROLE + (kind is not NAME))
            own_senses.append(senses)
        first_word += len(parse.vectors)
    sizes = np.fromiter(map(len, own_senses), np.intp)
    bounds = np.concatenate([[0], sizes.cumsum()])
    candidates = np.fromiter(chain.from_iterable(own_senses), np.int32, bounds[-1])
    logits = encoder().sense_logits(np.concatenate(vectors), np.repeat(rows, sizes), wordnet.row.take(candidates))

    measures = np.ones((len(candidates), len(MEASURES)), np.float32)
    measures[:, _LOGIT] = measures[:, _NAME] = logits
    measures[:, _FREQUENCY] = (_wordnet_frequencies() if frequencies is None else frequencies).take(candidates, 0)
    measures *= _APPLIES.take(2 * np.repeat(roles, sizes) + wordnet.capitalised.take(candidates), 0)
    if expressions:
        best = np.zeros(len(sizes), np.float32)
        best[expressions] = np.maximum.reduceat(logits, bounds[:-1])[expressions]
        measures[:, _EXPRESSION] = best.repeat(sizes)
    return Evidence(bounds, measures)


def _expression_vector(parse: Parse, entry: Entry) -> Floats:
    """One row: the mean direction of its words."""
    spoken = [word for word in entry.words if parse.sentence.forms[word] != "-" and word not in entry.shared]
    total = np.add.reduce(parse.vectors.take(spoken or [entry.head], 0))
    return (total / np.sqrt(total @ total))[None]
