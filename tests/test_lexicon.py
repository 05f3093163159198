import shutil
import warnings
from pathlib import Path

import nltk
import pytest
from nltk.corpus.reader import WordNetCorpusReader

from polyseme import InputError, NotInWordNetError, Sense, Synset, lookup
from polyseme.lexicon.morphology import base_forms
from polyseme.lexicon.tables import tables

PRINCETON = Path(__file__).parents[1] / "build" / "wordnet-3.0"


class _EnglishOnly(WordNetCorpusReader):
    def map_wn(self, version="wordnet"):
        return None  # it would load a second WordNet, for other languages


@pytest.fixture(scope="module")
def nltk_wordnet(tmp_path_factory):
    folder = shutil.copytree(PRINCETON, tmp_path_factory.mktemp("nltk") / "wordnet")
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(action="ignore"):
        patch.setattr(nltk.data, "path", [str(folder.parent)])
        yield _EnglishOnly(str(folder), None)


def test_every_key_round_trips_with_offsets_and_nltk_names(nltk_wordnet):
    listed = {line.split()[0] for line in (PRINCETON / "index.sense").read_text().splitlines()}
    keys = set()
    for theirs in nltk_wordnet.all_synsets():
        ours = Synset.from_name(theirs.name())
        assert (ours.name, ours.offset, ours.supersense) == (theirs.name(), theirs.offset(), theirs.lexname())
        assert Synset.from_id(ours.id) == ours
        assert nltk_wordnet.synset(ours.name) == theirs
        for key in listed.intersection(lemma.key() for lemma in theirs.lemmas()):  # NLTK invents one for "DDC"
            sense = Sense.from_key(key)
            assert (sense.key, sense.synset) == (key, ours)
            keys.add(key)
    assert len(keys) == len(tables().row) == 206_941


def test_frames_relations_and_sense_numbers_are_those_of_nltk(nltk_wordnet):
    for theirs in list(nltk_wordnet.all_synsets("v"))[::7]:
        assert {own.name for own in Synset.from_name(theirs.name()).hypernyms} == {s.name() for s in theirs.hypernyms()}
        for lemma in theirs.lemmas():
            sense = Sense.from_key(lemma.key())
            assert set(sense.frames) == set(lemma.frame_ids())
            assert {other.key for other in sense.antonyms} == {other.key() for other in lemma.antonyms()}
            assert nltk_wordnet.synset(f"{sense.lemma}.v.{sense.number}") == theirs


def test_a_sense_has_its_dictionary_entry():
    sense = Sense.from_key("turn_down%2:40:00::")
    assert (sense.lemma, sense.pos, sense.number, sense.count) == ("turn_down", "v", 1, 5)
    assert (sense.synset.id, sense.name, sense.definition) == ("02237338-v", "refuse.v.02", "refuse to accept")
    assert sense.examples == ("He refused my offer of hospitality",)
    assert [other.lemma for other in sense.synonyms] == ["refuse", "reject", "pass_up", "decline"]


def test_a_quotation_inside_a_definition_is_no_example():
    synset = Synset.from_name("strew.v.01")
    assert synset.definition == 'spread by scattering ("straw" is archaic)'
    assert synset.examples == ("strew toys all over the carpet",)


@pytest.mark.parametrize(
    ("query", "lemma"),
    [
        ("geese", "goose"),
        ("Cafés", "cafe"),
        ("turned down", "turn_down"),
        ("brothers in law", "brother-in-law"),
        ("ice-cream", "ice_cream"),
        ("made up her mind", "make_up_one's_mind"),
        ("took a breath", "take_a_breath"),
        ("Adam’s apples", "adam's_apple"),
        ("co-operating", "cooperate"),
        ("02237338-v", "refuse"),
        ("refuse.v.02", "turn_down"),
        ("Dog%1:05:00::", "dog"),
    ],
)
def test_lookup_takes_words_as_people_write_them(query, lemma):
    assert lemma in {sense.lemma for sense in lookup(query)}


@pytest.mark.parametrize(("word", "wrong"), [("bed", "be"), ("boss", "bos"), ("is", "i"), ("seed", "see")])
def test_endings_are_not_stripped_from_words_that_lack_them(word, wrong):
    assert wrong not in {lemma for lemma, _ in base_forms(word)}


@pytest.mark.parametrize("query", ["dog%1:99:00::", "00000001-n", "dog.n.99", "dog.n.0"])
def test_an_identifier_that_wordnet_lacks_is_an_error(query):
    with pytest.raises(NotInWordNetError, match="look like"):
        lookup(query)


def test_unknown_words_have_no_senses_and_unknown_settings_are_refused():
    assert lookup("zorblat") == lookup("") == lookup("犬") == ()
    with pytest.raises(InputError, match="n, v, a or r"):
        lookup("dog", "noun")
