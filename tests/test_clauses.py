import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.analysis.clauses import MOST_PER_VERB, Clauses
from polyseme.analysis.sentence import Sentence
from polyseme.clause import clauses_of
from polyseme.recognition.frames import fitting_frames
from polyseme.recognition.objects import fitting_objects


def written(clause):
    roles = {
        "S": clause.subject,
        "V": clause.verb,
        "I": clause.indirect_object,
        "O": clause.object,
        "C": clause.complement,
    }
    parts = [*roles.items(), *(("A", part) for part in clause.adverbials)]
    return " ".join([clause.type, *(f"{role}[{part.text}]" for role, part in parts if part)])


CASES = {
    "The baby slept.": ["SV S[The baby] V[slept]"],
    "The student remained in Princeton.": ["SVA S[The student] V[remained] A[in Princeton]"],
    "The soup is very hot.": ["SVC S[The soup] V[is] C[very hot]"],
    "She is in Paris.": ["SVA S[She] V[is] A[in Paris]"],
    "She quickly wrote a letter.": ["SVO S[She] V[wrote] O[a letter] A[quickly]"],
    "She gave him a book.": ["SVOO S[She] V[gave] I[him] O[a book]"],
    "He put the keys in his pocket.": ["SVOA S[He] V[put] O[the keys] A[in his pocket]"],
    "The news made them nervous.": ["SVOC S[The news] V[made] O[them] C[nervous]"],
    "Tom and Ann sold the car.": ["SVO S[Tom] V[sold] O[the car]", "SVO S[Ann] V[sold] O[the car]"],
    "They bought and ate the apples.": ["SVO S[They] V[bought] O[the apples]", "SVO S[They] V[ate] O[the apples]"],
    "She is tired and wants a rest.": ["SVC S[She] V[is] C[tired]", "SVO S[She] V[wants] O[a rest]"],
    "The cake was eaten by the children.": ["SVO S[the children] V[eaten] O[The cake]"],
    "She was given a prize.": ["SVOO V[given] I[She] O[a prize]"],
    "The house was painted and sold.": ["SVO V[painted] O[The house]", "SVO V[sold] O[The house]"],
    "What did she buy?": ["SVO S[she] V[buy] O[What]"],
    "Close the door!": ["SVO V[Close] O[the door]"],
    "The trouble is that it leaks.": ["SVC S[The trouble] V[is] C[that it leaks]", "SV S[it] V[leaks]"],
    "She told him that it rained.": ["SVOO S[She] V[told] I[him] O[that it rained]", "SV S[it] V[rained]"],
    "What a day!": [],
}
EMBEDDED = {
    "I like the book that she wrote.": "SVO S[she] V[wrote] O[the book]",
    "I like the book she wrote.": "SVO S[she] V[wrote] O[the book]",
    "I met the woman who wrote the book.": "SVO S[the woman] V[wrote] O[the book]",
    "I remember the day she arrived.": "SV S[she] V[arrived]",
    "She lost the book I wanted to read.": "SVO S[I] V[read] O[the book]",
    "He sold a car made in Japan.": "SVOA V[made] O[a car] A[in Japan]",
    "She wants to sell the car.": "SVO S[She] V[sell] O[the car]",
    "She persuaded him to sell the car.": "SVO S[him] V[sell] O[the car]",
    "She promised him to sell the car.": "SVO S[She] V[sell] O[the car]",
    "He was asked to sell the car.": "SVO S[He] V[sell] O[the car]",
    "The book is easy to read.": "SVO V[read] O[The book]",
}


@pytest.mark.parametrize("text", CASES)
def test_constituents_and_types(tagger, text):
    assert [written(clause) for clause in tagger.tag(text).clauses] == CASES[text]


@pytest.mark.parametrize("text", EMBEDDED)
def test_an_embedded_verb_gets_its_underlying_subject_and_object(tagger, text):
    assert written(tagger.tag(text).clauses[-1]) == EMBEDDED[text]


def test_a_shared_verb_has_its_own_entry_in_each_clause(tagger):
    hand, breath = tagger.tag("He takes my hand and a deep breath.").clauses
    assert (hand.triple.sense.lemma, hand.triple.object.text) == ("take", "my hand")
    assert (breath.triple.sense.lemma, breath.triple.object) == ("take_a_breath", None)


def test_triples_carry_senses_spans_and_negation(tagger):
    text = "It rained. The offer was not turned down by the teacher."
    document = tagger.tag(text)
    clause = document.clauses[1]
    subject, sense, thing = clause.triple
    assert (subject.sense.lemma, sense.lemma, text[slice(*thing.span)]) == ("teacher", "turn_down", "The offer")
    assert (clause.passive, clause.negated, document.tokens[thing.head].text) == (True, True, "offer")
    assert pickle.loads(pickle.dumps(document)).clauses == document.clauses


def sentence_of(words):
    forms, upos, xpos, heads, relations = zip(*words, strict=True)
    starts = tuple(range(0, 10 * len(words), 10))
    ends = tuple(start + len(form) for start, form in zip(starts, forms, strict=True))
    return Sentence("".join(form.ljust(10) for form in forms), 0, forms, starts, ends, upos, xpos, heads, relations)


def test_long_lists_do_not_multiply_without_bound():
    words = [("see", "VERB", "VBP", -1, "root"), ("dogs", "NOUN", "NNS", 0, "nsubj"), ("cats", "NOUN", "NNS", 0, "obj")]
    words += [("pets", "NOUN", "NNS", head, "conj") for head in (1, 2) for _ in range(40)]
    assert len(list(Clauses(sentence_of(words)))) == MOST_PER_VERB


WORDS = st.tuples(
    st.sampled_from(["that", "to", "easy", "dog", "eat", "not", "him"]),
    st.sampled_from(["VERB", "VERB", "AUX", "NOUN", "PRON", "ADJ", "PUNCT"]),
    st.sampled_from(["VBN", "VBG", "VB", "WDT", "NN"]),
    st.integers(0, 100),
    st.sampled_from("nsubj nsubj:pass nsubj:outer obj iobj cop conj xcomp ccomp acl acl:relcl advcl obl mark".split()),
)


@given(st.lists(WORDS, min_size=1, max_size=9))
def test_any_tree_however_wrong_gives_clauses_inside_the_text(words):
    sentence = sentence_of([(*word[:3], word[3] % (i + 1) - 1, word[4]) for i, word in enumerate(words)])
    clauses = Clauses(sentence)
    for clause in clauses_of([sentence], []):
        for part in filter(None, (clause.subject, clause.object, clause.complement, *clause.adverbials)):
            assert part.text == sentence.source[slice(*part.span)] != ""
        assert len(fitting_frames(clauses, clause.verb.head, [0])) == 1
        assert len(fitting_objects(clauses, clause.verb.head, [0])) <= 1
