import dataclasses
import gc
import itertools
import pickle
import subprocess
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import polyseme
from polyseme import InputError, Synset, threads
from polyseme.analysis.encoder import encoder
from polyseme.lexicon.tables import tables

TEXT = "She turned the job offer down."
TEXTS = [
    " ".join(f"{example}." for row in range(start, start + 40) for example in Synset(row).examples)
    for start in range(83_000, 83_480, 40)
]


def test_a_split_expression_is_one_mention(tagger):
    mention = tagger.tag(TEXT).mentions[0]
    assert (mention.text, mention.spans) == ("turned down", ((4, 10), (25, 29)))
    assert mention.sense.key == "turn_down%2:40:00::"
    shares = [alternative.confidence for alternative in mention.alternatives]
    assert shares == sorted(shares, reverse=True)
    assert shares[0] < mention.confidence
    assert mention.confidence + sum(shares) == pytest.approx(1, abs=0.1)
    assert {"turn", "turn_down"} <= {alternative.sense.lemma for alternative in mention.alternatives}


def test_results_are_immutable(tagger):
    document = tagger.tag(TEXT)
    for result, field in [(document, "text"), (document.mentions[0], "sense"), (document.sentences[0], "heads")]:
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(result, field, None)


@pytest.mark.parametrize("text", ["", " \r\n\t", "\ufeff"])
def test_empty_text_gives_an_empty_document(tagger, text):
    document = tagger.tag(text)
    assert (document.text, document.mentions, document.tokens, document.sentences) == (text, (), (), ())


def test_mfs_takes_the_first_sense():
    mentions = polyseme.load("mfs").tag("They called off the trip to the river bank.").mentions
    assert mentions[0].sense.lemma == "call_off"
    assert {mention.sense.number for mention in mentions} == {1}


@pytest.mark.parametrize("span", [(4, 10), (25, 29), (26, 27)])
def test_any_word_of_an_expression_gives_all_of_it(tagger, span):
    assert tagger.disambiguate(TEXT, *span) == tagger.tag(TEXT).mentions[0]


def test_disambiguate_agrees_with_tag_deep_in_a_text(tagger):
    text = " ".join(TEXTS[:2])
    last = tagger.tag(text).mentions[-1]
    assert tagger.disambiguate(text, *last.spans[0]) == last
    assert tagger.disambiguate(TEXT, 0, 3) is None


@pytest.mark.parametrize("span", [(-1, 3), (4, 4), (9, 4), (25, 99)])
def test_a_span_outside_the_text_is_refused(tagger, span):
    with pytest.raises(InputError, match="0 <= start < end <= 30"):
        tagger.disambiguate(TEXT, *span)


def test_tag_many_is_lazy_and_in_order(tagger):
    endless = (f"Dog number {number} barked." for number in itertools.count())
    documents = itertools.islice(tagger.tag_many(endless), 100)
    assert [document.text.split()[2] for document in documents] == list(map(str, range(100)))


@pytest.mark.parametrize("kind", [iter, list])
def test_texts_before_a_bad_one_are_not_lost(tagger, kind):
    documents = tagger.tag_many(kind([TEXT, TEXT, b"bytes"]))
    assert [next(documents).text, next(documents).text] == [TEXT, TEXT]
    with pytest.raises(InputError, match="got bytes"):
        next(documents)
    with pytest.raises(InputError, match="use tag for one"):
        tagger.tag_many(TEXT)


def test_threads_order_and_neighbours_change_nothing(tagger):
    alone = list(map(polyseme.load(threads=1).tag, TEXTS))
    assert list(polyseme.load(threads=8).tag_many(reversed(TEXTS))) == alone[::-1]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tagger.tag, TEXTS)) == alone


def test_short_texts_that_share_a_pass_are_tagged_as_if_alone(tagger):
    texts = [example for row in range(83_000, 83_300) for example in Synset(row).examples]
    texts += ["Dogs", "Cats", "?", "of", "", "the", "Dogs bark", "of the", "ça va très bien et vous"]
    assert list(tagger.tag_many(texts)) == list(map(tagger.tag, texts))


def test_windows_that_share_a_pass_keep_every_bit():
    words = " ".join(TEXTS).split()
    windows = [words[start : start + length] for start in range(0, 400, 10) for length in (1, 40, 2, 9, 5)]
    for window, together in zip(windows, encoder().encode_many(windows), strict=True):
        assert all(map(np.array_equal, together, encoder().encode(window)))
        assert together.arcs.shape == (len(window) + 1, len(window) + 1)


def test_nested_marks_that_share_a_head_keep_their_own_senses(tagger):
    text = "The high school teacher left."
    spans = {"school_teacher": (9, 23), "school": (9, 15), "teacher": (16, 23)}
    marks = [polyseme.Mark(*span, lemma, "n") for lemma, span in spans.items()]
    mentions = tagger.tag(polyseme.Source(text, marks=marks)).mentions
    assert mentions
    for mention in mentions:
        assert mention.spans == (spans[mention.sense.lemma],)
        is_school = mention.sense.lemma == "school"
        assert all((other.sense.lemma == "school") == is_school for other in mention.alternatives)


def test_taggers_and_documents_can_be_pickled():
    tagger = polyseme.load("mfs", min_confidence=0.5)
    document = tagger.tag(TEXT)
    assert pickle.loads(pickle.dumps(tagger)).tag(TEXT) == document == pickle.loads(pickle.dumps(document))


def test_confidence_is_low_where_wordnet_has_no_fitting_sense(tagger):
    text = "We keep our backups in the cloud."
    assert tagger.disambiguate(text, 27, 32).confidence < 0.3
    assert tagger.disambiguate("Rain fell from a dark cloud.", 22, 27).confidence > 0.5
    assert "cloud" not in {mention.text for mention in polyseme.load(min_confidence=0.5).tag(text).mentions}


@pytest.mark.parametrize("settings", [{"method": "best"}, {"min_confidence": 50}, {"threads": 0}, {"entries": "all"}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError, match=r"choose from|give"):
        polyseme.load(**settings)


def test_threads_keep_within_a_containers_quota(tmp_path, monkeypatch):
    monkeypatch.setattr(threads, "CPU_QUOTA", tmp_path / "cpu.max")
    unlimited = threads.usable_cores()
    for quota, cores in [("max 100000", unlimited), ("50000 100000", 1)]:
        threads.CPU_QUOTA.write_text(quota)
        assert threads.usable_cores() == cores


def test_the_default_method_imports_nothing_heavy():
    code = "import polyseme, sys; polyseme.load().tag('Dogs bark.'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "onnxruntime" in modules
    assert {"torch", "spacy", "scipy", "pooch", "requests"}.isdisjoint(modules)


def test_memory_stops_growing_though_new_words_keep_coming(tagger):
    words = (lemma for lemma in tables().lemmas if lemma.isalpha() and len(lemma) < 8)

    def objects_after(count):
        deque(tagger.tag_many(" ".join(itertools.islice(words, 20)) for _ in range(count // 20)), maxlen=0)
        gc.collect()
        return sys.getallocatedblocks()

    before = objects_after(20_000)
    assert objects_after(5_000) - before < 50_000  # keeping every word would add over 200,000
    assert next(words)
