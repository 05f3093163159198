"""Floors under the published accuracy."""

import lzma
import re

from polyseme.evaluation.calibration import calibration_error
from polyseme.evaluation.end_to_end import judged, typed_out
from polyseme.evaluation.treebank import score_treebank
from polyseme.formats.semcor import TaggedText, TaggedWord
from polyseme.lexicon import Sense


def f1(output, part):
    return float(re.search(rf"^all +{part} .* ([\d.]+)$", output, re.MULTILINE)[1])


def test_raganato_all(run, mirror):
    assert f1(run("evaluate", "--method", "mfs").stdout, "all") == 65.2
    output = run("evaluate").stdout
    assert f1(output, "all") >= 79
    assert float(output.split()[-1]) <= 0.04


def test_the_english_web_treebank(tagger, mirror, tmp_path):
    path = tmp_path / "test.conllu"
    path.write_bytes(lzma.decompress((mirror / "ewt" / "en_ewt-ud-test.conllu.xz").read_bytes()))
    assert score_treebank(tagger, path).las >= 89


def test_calibration_error_weighs_bins_by_their_answers():
    assert calibration_error([(0.75, True)] * 3 + [(0.75, False)]) == 0
    assert calibration_error([(1, False), (0.5, True), (0.5, False), (0, False)]) == 0.25


def test_end_to_end_needs_the_right_words_and_the_right_sense(tagger):
    def word(text, key=None, belongs_to=0):
        return TaggedWord(text, (Sense.from_key(key),) if key else (), False, belongs_to)

    words = [word("She"), word("looked", "look_up%2:32:00::"), word("the"), word("word", "word%1:10:01::")]
    words += [word("up", belongs_to=-3), word("in"), word("a"), word("dictionary"), word(".")]
    raw = typed_out(TaggedText("sample", True, [words]))
    assert raw.text == "She looked the word up in a dictionary."
    assert judged(tagger.tag(raw.text), raw) == [True, False, False]
