import json
from dataclasses import asdict
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

import polyseme
from polyseme.cli import app
from polyseme.explanation import explain

TEXT = "He takes my hand and a deep breath. The offer was turned down, and the man plays football."


def output(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False).stdout


@pytest.mark.parametrize("settings", [{}, {"method": "werdy"}, {"method": "werdy", "entries": "overlapping"}])
def test_the_explanation_is_of_what_the_tagger_chose(settings):
    tagger = polyseme.load(**settings)
    verbs = [verb for sentence in explain(tagger, TEXT).sentences for verb in sentence.verbs]
    mentions = [mention for mention in tagger.tag(TEXT).mentions if mention.sense.pos == "v"]
    assert sorted(verb.chosen for verb in verbs) == sorted(mention.sense.key for mention in mentions)
    for verb in verbs:
        assert TEXT[slice(*verb.span)] == verb.text
        assert [own.key for own in verb.candidates if own.chosen and not own.pruned_by] == [verb.chosen]


def test_the_command_shows_clause_entries_and_pruning():
    shown = output("explain", "-m", "werdy", "The student remained in Princeton.")
    assert "SVA | S: The student | A: in Princeton | frames 1,2,22" in shown
    assert [line.split()[:5] for line in shown.splitlines() if "remain-1" in line] == [
        ["remain-1", "✗", "4,6,7", "pruned:", "frame"]
    ]
    assert "the most frequent" in shown


def test_json_is_the_same_data(tagger):
    assert json.loads(output("explain", "--json", "-", stdin=TEXT)) == json.loads(
        json.dumps(asdict(explain(tagger, TEXT)))
    )


def test_control_characters_do_not_reach_the_terminal():
    assert "\x07" not in output("explain", "She ate the \x07cake\x07 slowly.")


def test_rst_shows_votes_and_trees(mirror, tmp_path):
    shown = output("explain", "-m", "rst", "--svg", tmp_path / "trees.svg", "Teachers grade exams. Dogs bark.")
    assert all(word in shown for word in ("of 5 votes", "domains", "affect", "sumo", "taxonomy", "pedagogy", "█"))
    labels = " ".join(ElementTree.parse(tmp_path / "trees.svg").getroot().itertext())
    assert "pedagogy" in labels
    assert "sentence 2, domains" in labels
    reasons = json.loads(output("explain", "-m", "rst", "--json", "Dogs bark."))["sentences"][0]["reasons"]
    assert len(reasons["elections"][0]["votes"]) == 5


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["explain", " "], "give a sentence"),
        (["explain", "--svg", "trees.svg", "Dogs bark."], "add --method rst"),
        (["lookup", "--verbs", "quickly"], "leave it out"),
        (["lookup", "play-99"], "check the spelling"),
        (["train-ims", "no-such-folder"], "nltk.download"),
    ],
)
def test_bad_input_names_the_remedy(arguments, remedy):
    with pytest.raises(polyseme.PolysemeError, match=remedy):
        output(*arguments)


def test_lookup_shows_the_repository_both_ways():
    assert "sport.n.01" in output("lookup", "play-1", "--pos", "v")
    assert "play.v.01" in output("lookup", "sport-1", "--pos", "n", "--verbs")
    assert "play.v.01" in json.loads(output("lookup", "judo", "--verbs", "--json"))["object_of"]


def test_lookup_walks_between_senses_and_concepts(mirror):
    record = json.loads(output("lookup", "violin", "--links", "--coarse", "--json"))
    assert (record["domains"], record["cluster"]) == (["music"], [record["key"]])
    assert "music < art < humanities" in output("lookup", "violin", "--links")
    concept = json.loads(output("lookup", "domains:music", "--json"))
    assert (concept["parents"], record["key"] in concept["senses"]) == (["art"], True)
    assert "music" in output("lookup", "domains:art")
