"""From the corpora to training's instances. None of this needs PyTorch."""

import pytest

from polyseme.errors import InputError
from polyseme.formats.semcor import TaggedWord
from polyseme.lexicon import Sense, Synset
from training import inventory
from training.corpora import definition_sentence, example_sentences, read_glosses, semcor_sentence
from training.instances import benchmark_instances, sense_corpus, training_instances
from training.phrases import covering_rows, locate
from training.text import Text, read_plain
from training.treebank import read_treebank

TURN_DOWN = Sense.from_key("turn_down%2:40:00::")
PERSON = Sense.from_key("person%1:03:00::")


def word(text, sense=None, is_name=False, belongs_to=0):
    return TaggedWord(text, (sense,) if sense else (), is_name, belongs_to)


def test_an_expression_is_taught_whole_and_at_each_of_its_words():
    sentence = semcor_sentence([word("``"), word("turned", TURN_DOWN), word("it"), word("down", belongs_to=-2)])
    whole, verb, particle = training_instances(sentence)
    assert sentence.words == ['"', "turned", "it", "down"]
    assert [(own.places, own.weight) for own in (whole, verb, particle)] == [([1, 3], 1), ([1], 0.5), ([3], 0.5)]
    assert whole.gold == verb.gold == particle.gold == [TURN_DOWN.synset.row]
    assert set(whole.candidates) == set(inventory.entry_rows(TURN_DOWN))
    assert Synset.from_name("turn.v.01").row in verb.candidates


def test_names_are_taught_but_not_scored():
    sentence = semcor_sentence([word("Ann", PERSON, is_name=True), word("turned_down", TURN_DOWN)])
    assert set(inventory.name_rows()) <= set(next(training_instances(sentence)).candidates)
    assert [own.places for own in benchmark_instances(sentence)] == [[1, 2]]


def test_places_count_from_the_start_of_the_corpus():
    sentence = semcor_sentence([word("a"), word("person", PERSON)])
    corpus = sense_corpus([[sentence, semcor_sentence([])], [sentence]])
    text = Text(corpus.documents)
    assert [own.places for own in corpus.instances] == [[1], [3]]
    assert (text.bounds.tolist(), text.opens_document) == ([0, 2, 4], [True, True])


def test_a_literal_word_has_the_phrases_around_it_as_rivals():
    die = Sense.from_key("kick_the_bucket%2:30:00::").synset.row
    assert [die in rows for rows in covering_rows(["he", "kicked", "the", "bucket"])] == [False, True, True, True]
    assert not any(die in rows for rows in covering_rows(["he", "kicked", "bucket"]))


@pytest.mark.parametrize(
    ("lemma", "pos", "example", "places"),
    [
        ("turn_down", "v", "she turned the offer down", [1, 4]),
        ("lose_one's_temper", "v", "he lost his temper", [1, 2, 3]),
        ("hot_dog", "n", "a hot day for a dog", []),
    ],
)
def test_a_lemma_is_found_in_its_example(lemma, pos, example, places):
    assert locate(lemma, pos, example.split()) == places


def test_examples_are_tagged_with_their_own_synset():
    sentences = list(example_sentences(TURN_DOWN.synset))
    assert sentences
    assert all(tag.senses[0].synset == TURN_DOWN.synset for sentence in sentences for tag in sentence.tags)


def test_a_definition_is_tagged_without_its_examples():
    tagged = {
        "tokens": ["sloping", "land", ";", "a", "bank"],
        "part": ["def", "def", "def", "ex", "ex"],
        "tags": [{"idx": [1], "keys": ["land%1:17:00::"]}, {"idx": [4], "keys": ["bank%1:17:01::"]}],
    }
    words, tags = definition_sentence(Synset.from_name("bank.n.01"), tagged)
    assert words == ["bank", ":", "sloping", "land"]
    assert [(tag.places, tag.senses[0].key) for tag in tags] == [([0], "bank%1:17:01::"), ([3], "land%1:17:00::")]


def test_a_gloss_names_the_class_and_the_parent():
    assert inventory.gloss(Synset.from_name("puppy.n.01")) == "puppy (noun animal; pup, whelp): a young dog"


def test_plain_text_is_split_as_the_tagger_splits_it(tmp_path):
    running, split = tmp_path / "running.txt", tmp_path / "split.txt"
    running.write_bytes("\ufeffDr. Lee didn’t go. We did.\r\n\r\nYes.".encode())
    split.write_text("Dr. Lee did n't go .\nWe did .\n" + "long " * 121 + "\n\nYes .\n")
    expected = [[["Dr.", "Lee", "did", "n't", "go", "."], ["We", "did", "."]], [["Yes", "."]]]
    assert list(read_plain(running, is_split=False)) == list(read_plain(split, is_split=True)) == expected


def test_a_treebank_gives_heads_as_distances(tmp_path):
    rows = ["1-2 Don't _ _ _ _ _ _ _ _", "1 Do _ VERB VB _ 0 root _ _", "2 n’t _ PART RB _ 1 advmod _ _"]
    path = tmp_path / "a.conllu"
    path.write_text("\n".join(rows).replace(" ", "\t") + "\n\n", "utf-8")
    treebank = read_treebank(path)
    assert treebank.documents == [[["Do", "n't"]]]
    assert treebank.numbered(treebank.labels()) == {"head": [0, -1], "upos": [1, 0], "xpos": [1, 0], "relation": [1, 0]}


@pytest.mark.parametrize("read", [read_treebank, read_glosses])
def test_a_file_of_the_wrong_kind_is_named(tmp_path, read):
    (tmp_path / "notes.txt").write_text("Some notes.\n")
    with pytest.raises(InputError, match=r"notes\.txt"):
        read(tmp_path / "notes.txt")
