import json
from xml.etree import ElementTree

import pytest

import polyseme
from polyseme.topics import topics

MUSIC = "The orchestra played a symphony, and the pianist and two violinists performed a sonata. She was happy."
MEDICINE = "The surgeon gave the patient an antibiotic after the operation, because the infection had spread."


@pytest.mark.parametrize("method", ["neural", "mfs", "rst"])
def test_topics_come_from_the_senses_of_any_method(mirror, method):
    tagger = polyseme.load(method)
    music, medicine = (topics(tagger.tag(text)) for text in (MUSIC, MEDICINE))
    assert list(music) == ["domains", "affect", "sumo"]
    first = music["domains"].ranked[0]
    assert first.concept == "music"
    assert "orchestra" in first.words
    assert first.mentions >= 5
    assert "happiness" in [topic.concept for topic in music["affect"].ranked]
    assert medicine["domains"].ranked[0].concept == "medicine"
    assert {branch.concept: branch.parent for branch in music["domains"].tree}["music"] == "art"
    for own in music.values():
        weights = [topic.weight for topic in own.ranked]
        assert weights == sorted(weights, reverse=True)
        assert min(weights) > 0


def test_what_all_texts_mention_ranks_below_what_is_particular(mirror, tagger):
    domains = topics(
        tagger.tag("In a week, a month or a year, she will learn chess and win by checkmate."), ["domains"]
    )["domains"]
    assert domains.ranked[0].concept == "chess"
    assert max(domains.ranked, key=lambda topic: topic.mentions).concept == "time_period"


def test_an_empty_text_has_no_topics(mirror, tagger):
    assert all(own.ranked == own.tree == () for own in topics(tagger.tag("")).values())


def test_bad_arguments_are_named(tagger):
    with pytest.raises(polyseme.InputError, match="tag the text first"):
        topics(MUSIC)
    with pytest.raises(polyseme.InputError, match="choose from domains"):
        topics(tagger.tag(MUSIC), ["moods"])


def test_the_command_ranks_and_draws(run, mirror, tmp_path):
    done = run("topics", "--tree", "--svg", tmp_path / "tree.svg", stdin=MUSIC.encode("utf-16"))
    assert done.stdout.splitlines()[1].split()[1] == "music"
    assert "─ music" in done.stdout
    assert "\x1b" not in done.stdout
    assert any(text.startswith("music ") for text in ElementTree.parse(tmp_path / "tree.svg").getroot().itertext())


def test_a_bad_record_loses_no_other(run, mirror, tmp_path):
    lines = [json.dumps({"id": "a", "text": MUSIC}), "{broken", json.dumps({"id": "b", "text": MEDICINE})]
    (tmp_path / "texts.jsonl").write_text("\n".join(lines))
    done = run("topics", tmp_path / "texts.jsonl", "--json", "--top", 1, "-d", "domains")
    records = map(json.loads, done.stdout.splitlines())
    assert [(own["id"], [topic["concept"] for topic in own["domains"]]) for own in records] == [
        ("a", ["music"]),
        ("b", ["medicine"]),
    ]
    assert done.returncode == 1
    assert "line 2" in done.stderr


def test_svg_is_refused_for_several_documents_or_over_a_text(run, tmp_path):
    text = tmp_path / "a.txt"
    text.write_text(MUSIC)
    assert "one at a time" in run("topics", text, text, "-d", "taxonomy", "--svg", tmp_path / "a.svg").stderr
    assert "ends in .svg" in run("topics", "-d", "taxonomy", "--svg", text).stderr
    assert text.read_text() == MUSIC


def test_only_the_taxonomy_works_with_nothing_to_download_from(run, tmp_path):
    env = {"POLYSEME_CACHE": str(tmp_path / "cache"), "POLYSEME_MIRROR": str(tmp_path / "empty")}
    assert "sonata.n.01" in run("topics", "--text", MUSIC, "-d", "taxonomy", env=env).stdout
    done = run("topics", "--text", MUSIC, env=env)
    assert (done.returncode, done.stdout) == (1, "")
    assert "`polyseme data domains`" in done.stderr
