import csv
import io
import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

import polyseme
from polyseme import InputError, Source
from polyseme.formats import jsonl
from polyseme.formats.writers import FORMATS, dumps
from polyseme.lexicon import linked

SAMPLE = Path(__file__).with_name("samples") / "format-1.jsonl"
OFFER = "She turned the job offer down."
PIECES = [*OFFER.split(), "and", "ﬁsh", "don’t", "<b>", "&amp;", "=1", "\x1b[2J", "😀", "\r\n", "\n\n", "\t", "\u2028"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14).map(" ".join)


def rows_of(document, *extras):
    return list(csv.DictReader(io.StringIO(dumps([document], "csv", extras))))


@given(texts)
def test_full_json_lines_read_back_equal(tagger, text):
    document = tagger.tag(Source(text, "name"))
    written = dumps([document, document], "jsonl", ["full"])
    assert len(written.splitlines()) == 2
    assert list(jsonl.read(written)) == [document, document]


@pytest.mark.parametrize("settings", [{"method": "mfs"}, {"method": "werdy"}, {"coarse": True}], ids=str)
def test_other_settings_read_back_equal(settings, request):
    if "coarse" in settings:
        request.getfixturevalue("mirror")
    document = polyseme.load(**settings).tag(f"{OFFER} He took his hat and his coat off, and turned it up and down.")
    (back,) = jsonl.read(dumps([document], "jsonl", ["full"]))
    assert back == document
    assert back.clauses == document.clauses


def test_the_stored_sample_of_format_1_still_reads():
    with SAMPLE.open() as lines:
        full, brief = jsonl.read(lines)
    mention = full.mentions[0]
    assert (full.id, mention.text, mention.spans) == ("a.txt", "turned down", ((4, 10), (24, 28)))
    assert mention.sense.key == "turn_down%2:40:00::"
    assert [full.tokens[i].text for i in mention.tokens] == ["turned", "down"]
    assert [sentence.text for sentence in full.sentences] == ["She turned the job oﬀer down.", "It hurt."]
    assert full.sentences[0].forms[4] == "offer"
    assert [own.sense.lemma for own in brief.mentions] == ["dog", "bark"]
    assert brief.sentences == ()


def test_fields_are_only_ever_added():
    def holds(new, old):
        if isinstance(old, dict):
            return all(name in new and holds(new[name], value) for name, value in old.items())
        return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old

    line = SAMPLE.read_text().splitlines()[0]
    stored, written = json.loads(line), json.loads(dumps(jsonl.read(line), "jsonl", ["full"]))
    assert stored.pop("clauses")[0].keys() <= written["clauses"][0].keys()  # they are worked out anew
    assert holds(written, stored)


def test_json_lines_as_editors_save_them():
    text = SAMPLE.read_text()
    edited = "\ufeff" + text.replace('{"format": 1,', '{"mine": 0, "format": 1,').replace("\n", "\r\n\r\n")
    assert list(jsonl.read(edited)) == list(jsonl.read(text))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"format": 1, "text": "cut', "Unterminated"),
        ('{"text": "mine"}', "no field 'format'"),
        ('{"format": 2}', "format 2"),
        ("[1]", "whole lines"),
        ('{"format": 1, "text": "a", "mentions": [{"key": "a%9"}]}', "no sense 'a%9'"),
    ],
)
def test_a_bad_line_is_named_after_the_good_ones(line, cause):
    documents = jsonl.read(SAMPLE.read_text() + line, "old.jsonl")
    assert next(documents).id == "a.txt"
    assert next(documents).id is None
    with pytest.raises(InputError, match=f"line 3 of old.jsonl .*{cause}"):
        next(documents)


def test_a_document_stored_without_tokens_is_written_or_refused():
    brief = list(jsonl.read(SAMPLE.read_text()))[1]
    assert [row["lemma"] for row in rows_of(brief)] == ["dog", "bark"]
    assert "Dogs" in dumps([brief], "html")
    for format in ("table", "conllu"):
        with pytest.raises(InputError, match="--add full"):
            dumps([brief], format)


def test_extras_of_json_lines(tagger):
    record = json.loads(dumps([tagger.tag(OFFER)], "jsonl", ["clauses, Supersense", "dictionary"]))
    assert "tokens" not in record
    assert record["clauses"][0]["verb"]["key"] == "turn_down%2:40:00::"
    assert record["clauses"][0]["object"]["text"] == "the job offer"
    assert record["mentions"][0]["supersense"] == "verb.possession"
    assert "refuse" in record["mentions"][0]["synonyms"]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_holds_labels_and_ili(tagger, mirror, format):
    written = dumps([tagger.tag("She plays the violin.")], format, ["labels", "ili", "full"])
    assert "music" in written
    assert linked.ili(polyseme.Sense.from_key("violin%1:06:00::")) in written


@pytest.mark.parametrize(
    ("format", "extra", "message"),
    [("xml", "ili", "unknown format 'xml'"), ("jsonl", "colour", "cannot add"), ("csv", "tokens", "csv cannot hold")],
)
def test_unknown_formats_and_extras(format, extra, message):
    with pytest.raises(InputError, match=message):
        dumps([], format, [extra])


def test_csv_has_a_row_a_mention(tagger):
    document = tagger.tag(Source(OFFER, 'a,"b".txt'))
    rows = rows_of(document, "alternatives", "dictionary")
    assert [row["key"] for row in rows] == [mention.sense.key for mention in document.mentions]
    assert (rows[0]["id"], rows[0]["start"], rows[0]["end"]) == ('a,"b".txt', "4", "29")
    assert json.loads(rows[0]["spans"]) == [[4, 10], [25, 29]]
    assert rows[0]["synonyms"].split(" | ")[0] == "refuse"
    assert len(rows[0]["alternatives"].split(" | ")) == len(document.mentions[0].alternatives)


@pytest.mark.parametrize("cell", ["=1+1", "+1+1", "-1+1", "@SUM(1)", " \t=1+1", "\r=1+1"])
def test_csv_keeps_formulas_as_text(tagger, cell):
    source = Source(cell, cell, [[(0, len(cell))]], [polyseme.Mark(0, len(cell), "two", "n")])
    (row,) = rows_of(tagger.tag(source))
    assert row["id"] == row["text"] == "'" + cell.strip()


def test_the_table_keeps_markup_and_escape_codes_as_text(tagger):
    document = tagger.tag(Source("Dogs ate the big\x9b2J bone. It is [bold red]dog[/] \x1b]0;x\x07.", "\x1b[2J[/b]"))
    written = dumps([document], "table", ["full"])
    assert "[bold red]dog[/]" in written
    assert "subject: Dogs" in written
    assert not any(code in written for code in ("\x1b]", "\x07", "\x9b", "\x1b[2J"))


@given(texts)
def test_html_shows_the_text_and_no_element_of_its_making(tagger, text):
    document = tagger.tag(Source(text + " </script><i>dogs</i>", "<u>"))
    page = BeautifulSoup(dumps([document], "html"), "html.parser", preserve_whitespace_tags={"div"})
    shown = page.select_one(".text").get_text()
    assert all(ours in (theirs, "\ufffd") for ours, theirs in zip(shown, document.text, strict=True))
    assert {element.name for element in page.article.find_all()} <= {"h2", "div", "span", "aside", "script"}
    assert len(json.loads(page.article.script.string)["mentions"]) == len(document.mentions)


def test_a_document_shows_itself_in_jupyter(tagger):
    page = BeautifulSoup(tagger.tag(OFFER)._repr_html_(), "html.parser")
    assert [part.text for part in page.select(".expression")] == ["turned", "down"]
    assert page.select_one(".gap").text == " the job offer "
    assert page.select_one(".expression")["title"] == "refuse to accept"


@pytest.mark.parametrize("format", FORMATS)
def test_the_command_writes_what_the_library_does(tagger, run, format):
    done = run("tag", "--text", OFFER, "--format", format, "--add", "alternatives")
    document = tagger.tag(OFFER)
    if format == "table":
        assert "turned ... down" in done.stdout
    else:
        assert done.stdout == dumps([document], format, ["alternatives"])
