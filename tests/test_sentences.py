import pytest
import spacy

from polyseme import Synset
from polyseme.analysis.windows import WINDOW_PIECES
from polyseme.analysis.words import split_words


def test_words_are_those_of_spacy():
    examples = [example for row in range(0, 117_659, 9) for example in Synset(row).examples if "`" not in example]
    text = " ".join(examples) + ' Dr. Lee (e.g., "U.S.") can\'t pay $5.50 at www.example.com/a-b, 10km away... :)'
    theirs = {(token.idx, token.text) for token in spacy.blank("en").tokenizer(text) if not token.is_space}
    ours = {(word.start, word.form) for word in split_words(text)}
    assert len(ours ^ theirs) <= len(theirs) // 5000


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee met Mr. J. R. Smith at 5 p.m. on Friday. ", "They talked."],
        ["She moved to the U.S. ", "Her brother stayed."],
        ["The U.S. Army bought pens, paper, etc. and stored them. ", "Nobody knew."],
        ["We sell apples, pears, etc. ", "The shop opens at nine."],
        ["Capt. Ahab is in Fig. 3 and on p. 12 of No. 5. ", "Look again."],
        ['"Stop!" she said. ', '"I mean it." ', "He stopped."],
        ['"Why?" Ann asked. ', "(Nobody answered.) ", "It cost 3.5 million."],
        ["He waited... and waited. ", "Is it over? ", "Yes!"],
        ["Early History\n", "The island was settled by farmers who came from the north."],
        ["# Getting started\n", "install the tool first."],
        ["Bring these:\n", "- a warm coat\n", "- two candles\n", "- some bread"],
        ["1. Boil the water.\n", "2. Add the rice.\n", "3) Wait"],
        ["no full stop here\n\n", "and none here"],
        ["The board met on Tuesday and said that the\nbridge is closed until the engineers from\nLondon come."],
        ["She turned the job\noffer down.\n", "He left."],
        ["i went home. ", "then i cooked dinner."],
    ],
    ids=lambda sentences: sentences[0][:25],
)
def test_sentences_end_where_a_reader_ends_them(tagger, sentences):
    found = tagger.tag("".join(sentences)).sentences
    assert [sentence.text.lstrip("*") for sentence in found] == [sentence.strip() for sentence in sentences]


def test_a_sentence_longer_than_a_window_stays_one_tree(tagger):
    text = "We bought " + ", ".join(["red apples", "ripe pears", "fresh bread"] * WINDOW_PIECES) + " and milk."
    (sentence,) = tagger.tag(text).sentences
    assert sentence.text == text
    assert sentence.heads.count(-1) == sentence.relations.count("root") == 1


def test_given_words_and_sentences_are_kept(tagger):
    words = [["He", "left", ".", "She", "stayed"], ["My", "worn-out", "boots", "don't", "fit"]]
    document = tagger.tag_words(words)
    assert [[token.text for token in sentence.tokens] for sentence in document.sentences] == words
    assert "worn-out" in {mention.sense.lemma for mention in document.mentions}


def test_tokens_carry_their_tree(tagger):
    tokens = tagger.tag("Dogs bark. She fed them.").tokens
    assert [(token.text, token.upos, token.head, token.relation) for token in tokens[3:6]] == [
        ("She", "PRON", 4, "nsubj"),
        ("fed", "VERB", None, "root"),
        ("them", "PRON", 4, "obj"),
    ]
