"""Settle overlapping entries, so that no word belongs to two mentions except through coordination."""

from collections.abc import Mapping, Sequence
from operator import itemgetter

from polyseme.analysis.sentence import Sentence
from polyseme.recognition.entry import NOTHING, WORD, Entry, Reading, Readings
from polyseme.recognition.single_words import may_have_no_sense


def settle(preferences: Mapping[int, Sequence[tuple[float, Entry]]]) -> dict[int, Entry]:
    """The entry that each head gets, given its entries and their strength, best first.

    Longer expressions choose first, then stronger ones. A head inside another's expression gets nothing.
    """
    bids = [(ranked[0], head) for head, ranked in preferences.items() if len(ranked[0][1].words) > 1]
    bids.sort(key=lambda bid: (-len(bid[0][1].words), -bid[0][0]))
    taken: set[int] = set()
    winners: dict[int, Entry] = {}
    for _, head in bids:
        for _, entry in preferences[head]:
            if len(entry.words) == 1:
                break
            own = set(entry.words).difference(entry.shared)
            if taken.isdisjoint(own):
                taken |= own
                winners[head] = entry
                break
    for head, ranked in preferences.items():
        if head not in taken:
            for _, entry in ranked:
                if len(entry.words) == 1:
                    winners[head] = entry
                    break
    return winners


def likeliest_entries(sentence: Sentence, readings: Readings) -> dict[int, Entry]:
    """The entry of each head by the fitted probabilities. Names and words without a sense are left out."""
    preferences = {}
    for head, own in readings.items():
        if own[-1].entry.kind is NOTHING and own[0].entry.kind is WORD and not may_have_no_sense(sentence, head):
            own = own[:-1]
        preferences[head] = [(own[0].total, own[0].entry)] if len(own) == 1 else _ranked(own)
    return {head: entry for head, entry in settle(preferences).items() if entry.pos}


def _ranked(readings: Sequence[Reading]) -> list[tuple[float, Entry]]:
    """The expressions that are likelier than any reading of the word alone, then the best of those readings."""
    bar, best = 0.0, None
    expressions = []
    for entry, total, beliefs in readings:
        if len(entry.words) > 1:
            expressions.append((total, entry))
        else:
            bar = max(bar, total)
            strength = max(beliefs) if entry.pos else total  # only one of an entry's senses can be the answer
            if best is None or strength > best[0]:
                best = strength, entry
    ranked = sorted([pair for pair in expressions if pair[0] > bar], key=itemgetter(0), reverse=True)
    return [*ranked, best] if best else ranked
