"""Entries of several words, side by side or apart.

From each word, a match grows through WordNet's phrases by words that are next in the text or near in the tree. A
branch ends as soon as no entry holds all its words.
"""

from collections import defaultdict
from collections.abc import Iterator

from polyseme.analysis.sentence import Sentence
from polyseme.analysis.tree import ROOT
from polyseme.lexicon.morphology import base_forms, fold
from polyseme.lexicon.phrases import ARTICLES, POSSESSOR, Node, Phrase, forms_of, spelled_by, starting_with
from polyseme.lexicon.tables import tables
from polyseme.recognition.entry import Entry, Kind
from polyseme.recognition.links import Link, modifier_link, verb_link
from polyseme.recognition.single_words import FUNCTION, tag_cues

Members = tuple[int, ...]
_FARTHEST = 15  # words between two parts of a split expression
_SKIPPED = ARTICLES | {"-"}  # between words that still count as side by side
_INFLECTING = {"n": "n", "v": "vn", "a": "", "r": ""}  # the parts of speech whose endings may occur inside an entry


def _is_inflected(form: str, part: str) -> bool:
    return part not in (fold(form), POSSESSOR, "oneself")


class _Search:
    def __init__(self, sentence: Sentence, classes: list[str], in_name: set[int]) -> None:
        self.sentence, self.classes, self.in_name = sentence, classes, in_name
        self.found: list[Entry] = []
        self.forms = list(map(forms_of, sentence.forms))
        self.places: dict[str, list[int]] = defaultdict(list)
        for place, forms in enumerate(self.forms):
            for form in forms:
                self.places[form].append(place)

    def entries(self) -> list[Entry]:
        present = self.places.keys()
        for place, forms in enumerate(self.forms):
            for node in map(starting_with, forms):
                if node and not node.following.keys().isdisjoint(present):
                    self._grow(node, (place,))
        for hyphen in self.places.get("-", ()):
            self.found += self._closed_up(hyphen)
        return self.found

    def _grow(self, node: Node, members: Members) -> None:
        last, first, places = members[-1], members[0], self.places
        may_split = self.classes[first] != FUNCTION or self.sentence.upos[first] == "AUX"
        for part in sorted(node.following.keys() & places.keys()):
            for place in places[part]:
                is_next = place == last + 1 or (place == last + 2 and self.forms[last + 1][0] in _SKIPPED)
                is_near = is_next or (may_split and abs(place - last) <= _FARTHEST and self._is_near(members, place))
                if is_near and place not in members:
                    longer, grown = node.following[part], (*members, place)
                    self.found += filter(None, [self._entry(phrase, grown) for phrase in longer.phrases])
                    if longer.following:
                        self._grow(longer, grown)

    def _is_hyphen(self, place: int) -> bool:
        sentence = self.sentence
        touches = sentence.starts[place] == sentence.ends[place - 1]
        return sentence.forms[place] == "-" and (touches or sentence.xpos[place] == "HYPH")

    def _is_near(self, members: Members, place: int) -> bool:
        """In the tree."""
        first, heads = members[0], self.sentence.heads
        if place == heads[first] or (heads[first] != ROOT and place == heads[heads[first]]):
            return True
        for _ in range(3):
            place = heads[place]
            if place in members or place == ROOT:
                break
        return place in members

    def _entry(self, phrase: Phrase, members: Members) -> Entry | None:
        if not self._fits_words(phrase, members):
            return None
        articles, cues = self._articles(phrase, members)
        # "'s" stands for the possessor, who keeps a mention of their own.
        owners = [i for i, part in zip(members, phrase.parts, strict=True) if part == POSSESSOR]
        kept = {*members, *articles} - {i for i in owners if self.sentence.xpos[i] == "POS"}
        hyphens = [i + 1 for i in kept if i + 2 in kept and self._is_hyphen(i + 1)]
        words = tuple(sorted([*kept, *hyphens]))
        link = self._link(phrase, members, words)
        if link is None:
            return None
        return self._describe(
            phrase.lemma, phrase.pos, phrase.senses, words, link, (*cues, *self._form_cues(phrase, members))
        )

    def _fits_words(self, phrase: Phrase, members: Members) -> bool:
        sentence = self.sentence
        if phrase.pos in "nv" and all(self.classes[i] == FUNCTION for i in members):
            return False
        for place, part in zip(members, phrase.parts, strict=True):
            form = sentence.forms[place]
            if sentence.relations[place].startswith("aux") and (part, phrase.pos) != ("be", "v"):
                return False
            if _is_inflected(form, part) and not any(
                (part, pos) in base_forms(form) for pos in _INFLECTING[phrase.pos]
            ):
                return False
        return True

    def _form_cues(self, phrase: Phrase, members: Members) -> tuple[str, ...]:
        free = 0 if phrase.pos == "v" else len(members) - 1  # the word that usually inflects
        forms = self.sentence.forms
        inside = (
            _is_inflected(forms[place], part)
            for number, (place, part) in enumerate(zip(members, phrase.parts, strict=True))
            if number != free
        )
        return ("inflected inside",) if any(inside) else ()

    def _articles(self, phrase: Phrase, members: Members) -> tuple[list[int], tuple[str, ...]]:
        """The entry's articles that stand right before their word, and a cue if the text has other ones."""
        sentence = self.sentence
        found: list[int] = []
        differs = False
        for number, article in phrase.articles:
            word = members[number]
            same = [
                place
                for place in range(max(word - 6, 0), word)
                if (sentence.heads[place] == word or place == word - 1)
                and self.forms[place][0] in (("the",) if article == "the" else ("a", "an"))
            ]
            found += [place for place in same if place == word - 1]
            differs |= not same
        if phrase.pos == "v" and not phrase.articles and POSSESSOR not in phrase.parts:
            differs = any(sentence.heads[i] in members[1:] for i in self._determiners() if i not in members)
        return found, ("other article",) if differs else ()

    def _determiners(self) -> Iterator[int]:
        return (place for place, relation in enumerate(self.sentence.relations) if relation in ("det", "nmod:poss"))

    def _link(self, phrase: Phrase, members: Members, words: Members) -> Link | None:
        in_a_row = words[-1] - words[0] == len(words) - 1 and list(members) == sorted(members)
        link = verb_link(self.sentence, members) if phrase.pos == "v" else None
        if in_a_row:
            return link if link and not link.shared else self._row_link(words)
        return modifier_link(self.sentence, members) if phrase.pos == "n" else link

    def _row_link(self, words: Members) -> Link:
        """Words side by side need no tree; the head is the content word that hangs from outside."""
        heads = self.sentence.heads
        tops = [word for word in words if heads[word] not in words and self.sentence.forms[word] != "-"] or words
        head = max(tops, key=lambda word: (self.classes[word] != FUNCTION, word))
        return Link(head, "one subtree" if len(tops) == 1 else "several subtrees")

    def _closed_up(self, hyphen: int) -> Iterator[Entry]:
        """ "co-operate", or a word broken at the end of a line."""
        forms = self.sentence.forms
        if 0 < hyphen < len(forms) - 1 and self._is_hyphen(hyphen) and forms[hyphen + 1].isalpha():
            words = (hyphen - 1, hyphen, hyphen + 1)
            listed_apart = {phrase.pos for phrase in spelled_by([forms[hyphen - 1], forms[hyphen + 1]])}
            for lemma, pos in base_forms(forms[hyphen - 1] + forms[hyphen + 1]):
                if pos not in listed_apart:
                    yield self._describe(lemma, pos, tables().senses(lemma, pos), words, self._row_link(words), ())

    def _describe(
        self, lemma: str, pos: str, senses: range, words: Members, link: Link, cues: tuple[str, ...]
    ) -> Entry:
        sentence = self.sentence
        cues += ("expression", f"{pos} expression", f"{pos} expression: {link.name}")
        cues += tuple(f"expression: {cue}" for cue in tag_cues(self.classes[link.head], pos))
        gap = words[-1] - words[0] + 1 - len(words)
        is_hyphenated = any(sentence.forms[word] == "-" for word in words)
        facts = {
            "split": gap > 0,
            "split by more than 3 words": gap > 3,
            "of 3 words or more": sum(sentence.forms[word] != "-" for word in words) > 2,
            "with a possessor or a reflexive": "one's" in lemma or "oneself" in lemma,
            "with a plain pronoun": any(sentence.forms[word].lower() == "it" for word in words) and len(words) == 2,
            "hyphenated": is_hyphenated,
            "listed with a hyphen, written without": "-" in lemma and not is_hyphenated,
            "listed as a verb without a hyphen, written with": pos == "v" and "_" in lemma and is_hyphenated,
            "cut from a hyphenated word": words[0] > 1 and self._is_hyphen(words[0] - 1),
            "of capitalised words": all(sentence.forms[word][0].isupper() for word in words),
            "shares a word": bool(link.shared),
            "part of a name": any(i in self.in_name for i in words)
            and any(i in self.in_name for i in (words[0] - 1, words[-1] + 1)),
        }
        cues += tuple(f"expression {fact}" for fact, holds in facts.items() if holds)
        return Entry(link.head, words, Kind.EXPRESSION, lemma, pos, senses, cues, link.shared)


def expression_entries(sentence: Sentence, classes: list[str], in_name: set[int]) -> list[Entry]:
    """Every expression in the sentence, overlapping ones too. Of two matches at one head, the tighter stays."""
    tightest: dict[tuple[int, str, str], Entry] = {}
    for entry in sorted(_Search(sentence, classes, in_name).entries(), key=lambda e: e.words[-1] - e.words[0]):
        tightest.setdefault((entry.head, entry.lemma, entry.pos), entry)
    # "Check-in" is listed as written, so it is not the verb "check in".
    as_written = {e.words for e in tightest.values() if "".join(sentence.forms[i] for i in e.words).lower() == e.lemma}
    return [e for e in tightest.values() if not (e.pos == "v" and "_" in e.lemma and e.words in as_written)]
