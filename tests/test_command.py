import json
import re

import conllu
import pytest

TEXT = "She turned the job offer down."
XML = """<corpus><text id="d0"><sentence id="d0.s0">
<wf>They</wf><instance id="d0.s0.t0" lemma="call_off" pos="VERB">called off</instance><wf>the</wf>
<instance id="d0.s0.t1" lemma="zorblat" pos="NOUN">zorblat</instance><wf>``</wf>
<instance id="d0.s0.t2" lemma="dictionary" pos="NOUN">dictionaries</instance>
</sentence></text></corpus>"""
KEY = "d0.s0.t0 call_off%2:41:00::\nd0.s0.t1 dog%1:05:00::\nd0.s0.t2 dictionary%1:10:00::\n"


def assert_one_line_error(done, *words):
    assert done.returncode != 0
    assert done.stderr.count("\n") == 1
    assert all(word in done.stderr for word in words), done.stderr


def test_standard_input_gives_format_1(run):
    record = json.loads(run("tag", stdin=TEXT.encode()).stdout)
    assert (record["format"], record["text"]) == (1, TEXT)
    expected = {
        "text": "turned down", "spans": [[4, 10], [25, 29]], "lemma": "turn_down", "pos": "v", "number": 1,
        "key": "turn_down%2:40:00::", "synset": "02237338-v", "name": "refuse.v.02", "definition": "refuse to accept",
    }  # fmt: skip
    assert expected.items() <= record["mentions"][0].items()


def test_the_table_shows_gaps_and_definitions(run):
    table = run("tag", "--text", TEXT, "--format", "table").stdout
    assert re.search(r"turned \.\.\. down +turn_down%2:40:00:: +\d+% +refuse to accept", table)


def test_tokens_in_and_conllu_out(run):
    done = run(
        "tag", "--input-format", "tokens", "--format", "conllu", stdin=b"They called\xc2\xa0it off .\r\n\r\nE-mail me\n"
    )
    first, second = conllu.parse(done.stdout)
    assert [token["form"] for token in second] == ["E-mail", "me"]
    assert first[1]["misc"]["Sense"] == first[3]["misc"]["Sense"] == "call_off%2:41:00::"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_they_are_saved(run, tmp_path, encoding):
    text = "The café’s owner left.\r\n"
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert json.loads(run("tag", tmp_path / "a.txt").stdout)["text"] == text


def test_empty_input_gives_an_empty_result(run):
    done = run("tag")
    assert (done.returncode, json.loads(done.stdout)["mentions"]) == (0, [])


def test_bad_input_gets_one_line(run, tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert_one_line_error(run("tag", tmp_path / "missing.txt"), "missing.txt", "No such file")
    assert_one_line_error(run("tag", tmp_path / "a.png"), "a.png", "binary")
    assert_one_line_error(run("tag", "--text", "a", "--method", "best"), "'best'", "neural")
    assert_one_line_error(run("disambiguate", "--text", TEXT, "--span", 25, 99), "25:99", "outside")
    assert_one_line_error(run("lookup", "zorblat"), "zorblat", "spelling")


def test_disambiguate_a_span(run):
    assert json.loads(run("disambiguate", "--text", TEXT, "--span", 25, 29).stdout)["lemma"] == "turn_down"


def test_disambiguate_needs_no_gold_and_evaluate_counts_what_is_unanswered(run, tmp_path):
    data = tmp_path / "mine.data.xml"
    data.write_text(XML)
    assert run("disambiguate", data).stdout == "d0.s0.t0 call_off%2:41:00::\nd0.s0.t2 dictionary%1:10:00::\n"
    assert_one_line_error(run("evaluate", data), "--gold")
    (tmp_path / "mine.gold.key.txt").write_text(KEY)
    rows = [line.split() for line in run("evaluate", data).stdout.splitlines()]
    assert ["all", "all", "3", "100.0", "66.7", "80.0"] in rows
    assert ["all", "verbs", "1", "100.0", "100.0", "100.0"] in rows


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (XML[:-30], "not well-formed"),
        ('<!DOCTYPE c [<!ENTITY a "b">]><corpus>&a;</corpus>', "entities"),
        ("<a/>", "<corpus>"),
    ],
)
def test_bad_xml_gets_one_line(run, tmp_path, xml, cause):
    (tmp_path / "bad.xml").write_text(xml)
    assert_one_line_error(run("disambiguate", tmp_path / "bad.xml"), cause)


def test_missing_data_says_how_to_get_it(run, tmp_path):
    done = run("evaluate", env={"POLYSEME_MIRROR": str(tmp_path), "POLYSEME_CACHE": str(tmp_path / "cache")})
    assert_one_line_error(done, "polyseme data raganato", "POLYSEME_MIRROR")


def test_the_default_method_needs_no_writable_home(run, tmp_path):
    (tmp_path / "file").touch()  # nothing can be made below a file, even by root
    nowhere = str(tmp_path / "file" / "home")
    done = run("tag", "--text", TEXT, env={"HOME": nowhere, "POLYSEME_CACHE": nowhere})
    assert (done.returncode, done.stderr) == (0, "")
