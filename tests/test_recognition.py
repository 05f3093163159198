"""The sentences here are model-labelled."""

import pytest

from polyseme import Source, Tree
from polyseme.analysis.parser import parse_source
from polyseme.formats.table import words_of
from polyseme.recognition.entries import recognise


def chosen(tagger, text):
    return {words_of(mention, text): mention.sense.lemma for mention in tagger.tag(text).mentions}


@pytest.mark.parametrize(
    ("text", "words", "lemma"),
    [
        ("The meeting took place in June.", "took place", "take_place"),
        ("You let the whole team down.", "let ... down", "let_down"),
        ("So we try it out here.", "try ... out", "try_out"),
        ("The offer was turned down.", "turned down", "turn_down"),
        ("The cost was taken into account.", "taken into account", "take_into_account"),
        ("Good care was taken of the horses.", "care ... taken", "take_care"),
        ("She was born in a village.", "was born", "be_born"),
        ("The prime ministers met.", "prime ministers", "prime_minister"),
        ("Two attorneys general resigned.", "attorneys general", "attorney_general"),
        ("We ate ice-cream.", "ice-cream", "ice_cream"),
        ("My sister in law called.", "sister in law", "sister-in-law"),
        ("They refused to co-operate.", "co-operate", "cooperate"),
        ("They have made up their minds.", "made up their minds", "make_up_one's_mind"),
        ("The song broke Anna's heart.", "broke ... heart", "break_someone's_heart"),
        ("She must learn to assert herself.", "assert herself", "assert_oneself"),
        ("The old miser finally kicked the bucket.", "kicked the bucket", "kick_the_bucket"),
        ("She kicked the bucket across the yard.", "kicked", "kick"),
        ("He put the keys in his pocket.", "put", "put"),
        ("She put the milk in the fridge.", "put", "put"),
        ("They installed a boiler.", "installed", "install"),
        ("Abraham Lincoln was shot in 1865.", "Abraham Lincoln", "abraham_lincoln"),
        ("We flew to Paris.", "Paris", "paris"),
        ("Prices rose in Oct. and fell again.", "Oct.", "oct"),
        ("Go to the check-in desk.", "check-in", "check-in"),
        ("The soup is hot.", "is", "be"),
    ],
)
def test_the_entry_that_is_meant_is_chosen(tagger, text, words, lemma):
    assert chosen(tagger, text).get(words) == lemma


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("She has been sleeping and will be fed.", ["She", "has", "been", "will", "be", "has been"]),
        ("It can go in a can, as it may.", ["It", "in", "a", "as", "may"]),
        ("We have to leave, and he is going to stay.", ["have", "is", "going"]),
        ("Why did he put a vase on it?", ["Why", "did", "he", "on it"]),
        ("Mr. Cook and Sandra Baker met Bill.", ["Cook", "Baker", "Bill"]),
        ("Baker said that Apple had hired Hunter.", ["Baker", "Apple", "Hunter"]),
    ],
)
def test_function_words_and_names_get_no_sense(tagger, text, words):
    found = chosen(tagger, text)
    assert found
    assert found.keys().isdisjoint(words)


def test_all_overlapping_entries_are_recognised():
    (parse,) = parse_source(Source("He takes a deep and long breath."))
    assert {"take", "breath", "take_a_breath"} <= {entry.lemma for entry in recognise(parse.sentence)}


@pytest.mark.parametrize(
    ("text", "lemma", "link"),
    [
        ("She looked everywhere for the key.", "look_for", "preposition"),
        ("He put the book on the table.", "put_on", "preposition after an object"),
    ],
)
def test_a_preposition_after_an_object_is_weighed_apart(text, lemma, link):
    (parse,) = parse_source(Source(text))
    (entry,) = (entry for entry in recognise(parse.sentence) if entry.lemma == lemma)
    assert f"v expression: {link}" in entry.cues


def test_only_coordination_shares_a_word(tagger):
    found = chosen(tagger, "Primary and secondary schools are closed.")
    assert (found["Primary ... schools"], found["secondary schools"]) == ("primary_school", "secondary_school")
    found = chosen(tagger, "He takes my hand and a deep breath.")
    assert (found["takes"], found["takes ... breath"]) == ("take", "take_a_breath")
    assert "breath" not in found


@pytest.mark.parametrize("wrong", ["VERB", "ADV", "ADP", "AUX", "X"])
def test_a_wrong_tag_does_not_lose_a_word(tagger, wrong):
    source = Source.from_words([["The", "giraffe", "sleeps"]])
    mistagged = Source(source.text, words=source.words, trees=[Tree(upos=["DET", wrong, "VERB"])])
    assert tagger.tag(mistagged).mentions[0].sense.key == "giraffe%1:05:00::"
