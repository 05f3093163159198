import lzma
import re
from itertools import islice

import conllu as reference
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import InputError, Source
from polyseme.formats import conllu
from polyseme.formats.writers import dumps

TREEBANK = """\
# newdoc id = first
# a comment, = with\ttabs
# text = She didn't turn it down.
1	She	she	PRON	PRP	Case=Nom	4	nsubj	4:nsubj	_
2-3	didn't	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	_	4	aux	4:aux	_
3	n't	not	PART	RB	_	4	advmod	4:advmod	_
4	turn	turn	VERB	VB	_	0	root	0:root	Sense=mine|Note
4.1	turn	turn	VERB	VB	_	_	_	4:conj	CopyOf=4
5	it	it	PRON	PRP	_	4	iobj	4:obj	_
6	down	down	ADP	RP	_	4	compound:prt	4:compound:prt	SpaceAfter=No
7	.	.	PUNCT	.	_	4	punct	4:punct	_

# newdoc
1	Dogs	_	_	_	_	_	_	_	_
2	bark	_	_	_	_	_	_	_	_

# the end

"""


def tagged(tagger, text, *extras):
    return dumps(tagger.tag_many(conllu.read(text)), "conllu", extras)


def without_senses(text):
    ours = r"Confidence=[^|]*\|Mention=[^|]*\|Sense=[^|\t\n]*"
    return re.sub(ours, "_", re.sub(rf"\|{ours}", "", text))


def test_given_words_and_trees_are_used(tagger):
    first, second = tagger.tag_many(conllu.read(TREEBANK, "file"))
    assert (first.id, first.text, second.id) == ("first", "She didn't turn it down.", "file")
    assert first.sentences[0].heads == (3, 3, 3, -1, 3, 3, 3)
    assert first.tokens[4].relation == "iobj"  # which no parser would say
    assert first.mention_at(11, 15).sense.lemma == "turn_down"
    assert [token.upos for token in second.tokens] == ["NOUN", "VERB"]


def test_every_line_and_column_is_kept(tagger):
    written = tagged(tagger, TREEBANK)
    assert without_senses(written) == TREEBANK
    assert re.search(r"\tSense=mine\|Note\|Confidence=[\d.]+\|Mention=\d\|Sense=turn_down%", written)
    assert re.search(r"\tSpaceAfter=No\|Confidence=[\d.]+\|Mention=\d\|Sense=turn_down%", written)


def test_a_real_treebank_is_kept(tagger, mirror):
    with lzma.open(mirror / "ewt" / "en_ewt-ud-dev.conllu.xz", "rt", encoding="utf-8") as file:
        text = "".join(islice(file, 3000)).rpartition("\n\n")[0] + "\n\n"
    assert without_senses(tagged(tagger, text)) == text


def test_tagging_again_replaces_the_senses(tagger):
    assert tagged(tagger, tagged(tagger, TREEBANK, "supersense", "alternatives")) == tagged(tagger, TREEBANK)


def test_further_columns_are_kept(tagger):
    plus = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
    plus += re.sub(r"(?m)^(\d.*)$", r"\1\t*", TREEBANK)
    assert without_senses(tagged(tagger, plus)) == plus


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.strip(),
        lambda text: text.replace("\n\n", "\n \t\n\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: re.sub(r"(?m)^\d.*", lambda line: line[0].replace("\t", "   ") + " ", text),
    ],
)
def test_files_as_editors_save_them(tagger, edit):
    assert tagged(tagger, edit(TREEBANK)) == tagged(tagger, TREEBANK)


def test_another_scheme_is_kept_but_left_to_the_model(tagger):
    other = TREEBANK.replace("\tcompound:prt\t", "\tprt\t").replace("\tVBD\t", "\tPAST\t")
    sentence = tagger.tag(next(conllu.read(other))).sentences[0]
    assert (sentence.relations[4:6], sentence.xpos[1]) == (("obj", "compound:prt"), "VBD")
    assert without_senses(tagged(tagger, other)) == other


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Case=Nom\t", "", "line 4: it has 9 columns"),
        ("5\tit", "8\tit", "line 10: word 8 follows word 4"),
        ("5\tit", "five\tit", "line 10: it does not start with a word's number"),
        ("0\troot", "1\troot", "line 4: the sentence's heads do not make one tree"),
        ("4\tiobj", "0\troot", "one tree"),
        ("4\tiobj", "40\tiobj", "one tree"),
        ("4\tiobj", "_\tiobj", "one tree"),
        ("# newdoc id = first", "# global.columns = FORM ID", "line 1: its first columns"),
    ],
)
def test_faults_are_named_with_their_line(old, new, message):
    with pytest.raises(InputError, match=f"^mine.conllu is not valid CoNLL-U at .*{message}"):
        list(conllu.read(TREEBANK.replace(old, new), "mine.conllu"))


def test_empty_input_gives_nothing():
    assert list(conllu.read("\n\n")) == []


words = st.sampled_from(["dogs", "give", "up", "#", "_", "a\tb", "c\nd", "e\r\nf", "g\u2028h", "\x1b[2J", "|"])


@given(st.lists(st.lists(words, min_size=1, max_size=5), min_size=1, max_size=3))
def test_tabs_and_line_ends_never_break_a_row(tagger, sentences):
    written = dumps([tagger.tag(Source.from_words(sentences, "a\tb\n1\tc"))], "conllu", ["full"])
    assert all(line.count("\t") == (9 if line[:1].isdigit() else 0) for line in written.splitlines())
    assert "\x1b" not in written
    assert list(map(len, reference.parse(written))) == list(map(len, sentences))
    assert list(map(len, next(conllu.read(written)).words)) == list(map(len, sentences))


def test_our_own_output_reads_back(tagger):
    document = tagger.tag(Source("She turned the job offer down.\nI don't mind (much).", "a"))
    assert tagger.tag(next(conllu.read(dumps([document], "conllu")))) == document


def test_the_command_reads_and_writes_a_treebank(tagger, run):
    done = run("tag", "--input-format", "conllu", "--format", "conllu", stdin=TREEBANK.encode("utf-16"))
    assert done.stdout == tagged(tagger, TREEBANK)
