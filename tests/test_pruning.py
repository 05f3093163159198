import json

import pytest
from nltk.corpus.reader.wordnet import VERB_FRAME_STRINGS

import polyseme
from polyseme import Synset
from polyseme.analysis.clauses import Clauses
from polyseme.evaluation.examples import Example
from polyseme.explanation import explain
from polyseme.lexicon.tables import tables
from polyseme.lexicon.verb_objects import lineage, objects_of, repository, verbs_taking
from polyseme.recognition.entries import given_entries
from polyseme.recognition.frames import FRAMES, frames_of, numbers
from polyseme.recognition.objects import possible_kinds
from training import verb_objects

named = Synset.from_name


@pytest.fixture(scope="module")
def pruner():
    return polyseme.load("mfs", pruning=True)


def frames(tagger, text):
    clauses = Clauses(tagger.tag(text).sentences[0])
    return numbers(frames_of(clauses, next(iter(clauses))))


def candidates(tagger, text):
    verb = explain(tagger, text).sentences[0].verbs[0]
    return {f"{own.lemma}-{own.number}": own for own in verb.candidates}


@pytest.mark.parametrize("number", range(1, 36))
def test_each_frame_is_wordnets_and_fits_its_example(tagger, number):
    frame = FRAMES[number]
    assert frame.text.replace("----s", "%s").replace("----", "%s") == VERB_FRAME_STRINGS[number]
    found = frames(tagger, frame.example)
    assert number in found
    assert (8 in found) == (frame.shapes.split("|")[0] == "NP")


def test_the_student_remained_in_princeton(pruner):
    text = "The student remained in Princeton."
    assert frames(pruner, text) == (1, 2, 22)
    assert [own.pruned_by for own in candidates(pruner, text).values()] == ["frame", None, None, None]
    assert pruner.tag(text).mentions[1].sense.number == 2
    assert polyseme.load("mfs").tag(text).mentions[1].sense.number == 1


def test_a_frame_with_an_adverbial_stays_unless_another_preposition_speaks_against_it(tagger):
    assert {15, 17, 21} <= set(frames(tagger, "She gave the money."))
    assert {15, 17, 21} & set(frames(tagger, "She gave the money to her brother.")) == {15, 21}


def test_the_man_plays_football(pruner):
    found = candidates(pruner, "The man plays football.")
    assert (found["play-1"].pruned_by, found["play-3"].object_fit, found["play-4"].pruned_by) == (
        None,
        "misfit",
        "object",
    )
    found = candidates(pruner, "The man plays the violin.")
    assert (found["play-1"].pruned_by, found["play-3"].object_fit, found["play-7"].chosen) == ("object", "fits", True)


def test_an_object_may_be_more_general_than_the_repositorys(pruner):
    fit = candidates(pruner, "The man plays an artifact.")["play-3"].fitting_object
    assert named("artifact.n.01").row in lineage(named(fit).row) - {named(fit).row}


@pytest.mark.parametrize(
    ("word", "kinds"),
    [("him", ["person"]), ("us", ["person", "group"]), ("it", []), ("Okonkwo", ["person", "location", "group"])],
)
def test_pronouns_and_names_are_persons_places_or_groups(tagger, word, kinds):
    clauses = Clauses(tagger.tag(f"They visited {word}.").sentences[0])
    assert [Synset(row).words[0] for row in possible_kinds(clauses, 2)] == kinds


def test_pruning_that_would_leave_nothing_leaves_everything(pruner):
    found = candidates(pruner, "She sneezed the napkin.").values()
    assert [(own.fitting_frames, own.pruned_by) for own in found] == [((), None)]
    found = candidates(pruner, "He drinks geometry.").values()
    assert "misfit" in [own.object_fit for own in found]
    assert "object" not in [own.pruned_by for own in found]


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("She turned the offer down.", "turn_down"),
        ("The meeting took place in May.", "take_place"),
        ("She took the book.", "take"),
    ],
)
def test_overlapping_entries_compete_after_pruning(text, lemma):
    mentions = polyseme.load("mfs", pruning=True, entries="overlapping").tag(text).mentions
    assert [mention.sense.lemma for mention in mentions if mention.sense.pos == "v"] == [lemma]
    tokens = [token for mention in mentions for token in mention.tokens]
    assert len(tokens) == len(set(tokens))


def test_the_repository_answers_both_ways():
    play, sport = named("play.v.01"), named("sport.n.01")
    assert sport in objects_of(play.senses[0])
    assert play in verbs_taking(sport)
    assert play not in verbs_taking(named("judo.n.01"))
    assert play in verbs_taking(named("judo.n.01"), inherited=True)
    assert named("entity.n.01") in objects_of(named("see.v.01"))
    assert {Synset(row).pos for row in repository()} == {"v"}


def test_the_written_out_senses_are_the_thirty_most_frequent():
    verb_counts = sorted(tables().count[tables().entry % 4 == 1].tolist(), reverse=True)
    counts = sorted((polyseme.Sense.from_key(key).count for key in verb_objects.FREQUENT), reverse=True)
    assert counts == verb_counts[:30]


def test_siblings_are_replaced_by_their_hypernym_repeatedly():
    objects = {named(name) for name in ("violin.n.01", "cello.n.01", "guitar.n.01", "idea.n.01")}
    assert verb_objects.generalised(objects) == {named("stringed_instrument.n.01"), named("idea.n.01")}


def test_the_repository_learns_from_wordnets_examples():
    (found,) = verb_objects.from_examples([named("peel.v.01")]).values()  # "pare apples"
    assert found == {named("apple.n.01")}


def test_the_repository_learns_from_definitions_and_from_objects(tagger):
    play, tags = (
        named("play.v.01"),
        [{"idx": [0], "keys": ["sport%1:04:00::"]}, {"idx": [1], "keys": ["dog%1:05:00::"]}],
    )
    gloss = json.dumps({"synset": play.id, "part": ["def", "ex"], "tags": tags})
    assert verb_objects.from_glosses([gloss]) == {play: {named("sport.n.01")}}

    sentence = tagger.tag("Chess was played by the boy.").sentences[0]
    marks = [polyseme.Mark(0, 5, "chess", "n"), polyseme.Mark(10, 16, "play", "v"), polyseme.Mark(24, 27, "boy", "n")]
    senses = [named(name).senses[:1] for name in ("chess.n.02", "play.v.01", "male_child.n.01")]
    example = Example(sentence, list(zip(given_entries(sentence, marks), senses, strict=True)))
    assert verb_objects.from_corpus([example]) == {play: {named("chess.n.02")}}
