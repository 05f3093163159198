"""Find WordNet's entries among words that have not been parsed."""

from collections.abc import Iterator, Sequence

from polyseme.lexicon.morphology import base_forms, fold
from polyseme.lexicon.phrases import ARTICLES, Phrase, forms_of, parts_of, starting_with
from training.inventory import rows_of

VERB_REACH, OTHER_REACH = 5, 2  # how far after one of an entry's words the next may stand


def _phrases_from(start: int, words: Sequence[str]) -> Iterator[tuple[int, Phrase]]:
    """The phrases whose words stand side by side from `start` on, each with the place of its last word."""
    nodes, length = list(filter(None, map(starting_with, forms_of(words[start])))), 1
    for last in range(start + 1, len(words)):
        if not nodes:
            return
        if words[last] == "-":
            continue
        length += 1
        reached = [node.following[form] for node in nodes for form in forms_of(words[last]) if form in node.following]
        for phrase in (phrase for node in reached for phrase in node.phrases):
            if len(phrase.parts) + len(phrase.articles) == length:
                yield last, phrase
        nodes = reached + nodes if fold(words[last]) in ARTICLES else reached  # the index leaves out a verb's articles


def covering_rows(words: Sequence[str]) -> list[list[int]]:
    """For each word, the rows of the phrases that it could be part of."""
    found: list[list[int]] = [[] for _ in words]
    for start in range(len(words)):
        for last, phrase in _phrases_from(start, words):
            for rows in found[start : last + 1]:
                rows += rows_of(phrase.senses)
    return found


def _stands_for(word: str, part: str) -> bool:
    return part in forms_of(word) or (part, "v") in base_forms(word)  # "'s" may be "be" as well as a possessor


def locate(lemma: str, pos: str, words: Sequence[str]) -> list[int]:
    """The places of a lemma's words in one of its examples; none if it is not there."""
    parts, reach = parts_of(lemma.lower()), VERB_REACH if pos == "v" else OTHER_REACH
    for start in (place for place, word in enumerate(words) if _stands_for(word, parts[0])):
        places = [start]
        for part in parts[1:]:
            later = range(places[-1] + 1, min(places[-1] + 1 + reach, len(words)))
            found = next((place for place in later if _stands_for(words[place], part)), None)
            if found is None:
                break
            places.append(found)
        else:
            return places
    return []
