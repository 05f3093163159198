"""Text as people really have it, and text as nobody should."""

import textwrap
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

PROSE = (
    'The naïve officer didn\'t find the file. "We called off the first flight," she said, and her well-known '
    "brother-in-law took the extra cost into account. Ines finally made up her mind at the café."
)
VARIANTS = {
    "byte-order mark": "\ufeff" + PROSE,
    "curly quotes": PROSE.replace("'", "’").replace('"We', "“We").replace(',"', ",”"),
    "non-breaking spaces": PROSE.replace(" ", "\xa0"),
    "non-breaking hyphens": PROSE.replace("-", "‑"),
    "soft hyphens": PROSE.replace("officer", "of\xadfi\xadcer").replace("account", "ac\xad\ncount"),
    "zero-width characters": PROSE.replace("flight", "fli\u200bght").replace("off the", "off\u2060 \u200dthe"),
    "ligatures": PROSE.replace("ffi", "ﬃ").replace("fi", "ﬁ").replace("fl", "ﬂ"),
    "decomposed accents": unicodedata.normalize("NFD", PROSE),
    "emoji": PROSE.replace("file.", "file 😞.").replace("flight", "flight✈️").replace("café.", "café. 👩‍🍳"),
    "colour codes": PROSE.replace("first flight", "\x1b[1;31mfirst flight\x1b[0m"),
    "double spaces": PROSE.replace(" ", "  "),
    "Markdown": PROSE.replace("called off", "**called off**")
    .replace("file", "[file](https://example.com/a_b)")
    .replace("extra", "_extra_")
    .replace("cost", "`cost`"),
    **{f"wrapped at {width}": textwrap.fill(PROSE, width) for width in (20, 31, 47, 72)},
    "wrapped with CRLF": textwrap.fill(PROSE, 47).replace("\n", "\r\n"),
}


def senses(document):
    return [(mention.sense.key, mention.confidence) for mention in document.mentions]


@pytest.mark.parametrize("name", VARIANTS)
def test_the_same_prose_gives_the_same_senses(tagger, name):
    assert senses(tagger.tag(VARIANTS[name])) == senses(tagger.tag(PROSE))


def test_spans_point_into_the_text_as_given(tagger):
    text = "\ufeff😀 The cafe\u0301’s of\xadﬁce was called\r\noff."
    assert [mention.text for mention in tagger.tag(text).mentions][:2] == ["cafe\u0301", "of\xadﬁce"]


@pytest.mark.parametrize("change", [str.upper, str.lower, str.title, lambda text: text.replace(".", "")])
def test_case_and_punctuation_matter_little(tagger, change):
    document = tagger.tag(change("They called off the wedding. A crane lifted the beams onto the roof."))
    assert {"call_off%2:41:00::", "crane%1:06:00::", "beam%1:06:00::"} <= {m.sense.key for m in document.mentions}


def test_markup_inside_an_expression_is_left_out_of_it(tagger):
    assert tagger.tag("They [called](https://example.com) **off** the wedding.").mentions[0].text == "called off"


def test_addresses_get_no_senses(tagger):
    document = tagger.tag("Write to help@dog.example or see https://example.com/red-fox?cat=1 today.")
    assert [mention.text for mention in document.mentions] == ["Write", "see", "today"]


@pytest.mark.parametrize(
    "text",
    [
        "Le chat est sur la table et il mange son pain pendant que nous parlons.",
        "Der Hund lief schnell durch den Garten und fand dort einen alten Ball.",
        "El perro come pan en la casa de mi abuela porque tiene mucha hambre.",
        "Ik heb gisteren een boek gekocht en het was niet duur.",
        "Собака быстро бежала по улице.",
        "今天天气很好，我们去公园。",
    ],
)
def test_other_languages_are_reported_and_not_tagged(tagger, text):
    document = tagger.tag(text)
    assert (document.is_english, document.mentions) == (False, ())


@pytest.mark.parametrize(
    "text",
    [
        "A zorblat snarfed the glorp.",
        "Zhang Wei met Aurélie Dubois in Oaxaca.",
        "lol u r gonna luv this",
        "Add the gnocchi.",
        "The crème de la crème",
    ],
)
def test_odd_english_is_english(tagger, text):
    assert tagger.tag(text).is_english


@pytest.mark.parametrize(
    "text", ["a" * 1_000_000, "(" * 100_000, "a-" * 2_000, "take up " * 1_000, "\n" * 1_000_000, "x," * 3_000], ids=len
)
def test_extreme_input_is_tagged(tagger, text):
    assert_well_formed(tagger.tag(text))


def assert_well_formed(document):
    text, tokens = document.text, document.tokens
    assert all(0 <= token.start < token.end <= len(text) for token in tokens)
    assert all(before.end <= after.start for before, after in pairwise(tokens))
    for sentence in document.sentences:
        children, reached = sentence.children(), [sentence.heads.index(-1)]
        for word in reached:
            reached += children[word]
        assert sorted(reached) == list(range(len(sentence)))
    assert [m.spans[0][0] for m in document.mentions] == sorted(m.spans[0][0] for m in document.mentions)
    for mention in document.mentions:
        edges = [edge for span in mention.spans for edge in span]
        assert edges == sorted(set(edges))
        assert mention.text == " ".join(text[start:end] for start, end in mention.spans)
        assert 0 <= mention.confidence <= 1


FRAGMENTS = (
    "take|took|up|off|a|breath|his|'s|and|-|\n|\n\n|. |,| | | | |ﬁ|\u0301|\xad|\"|*|New|York|1.|😀|İ|ß|N'T".split("|")
)


@given(st.text(st.characters(exclude_categories=())) | st.lists(st.sampled_from(FRAGMENTS), max_size=200).map("".join))
def test_any_text_gives_a_well_formed_document(tagger, text):
    assert_well_formed(tagger.tag(text))
