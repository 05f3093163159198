import inspect
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import nltk.wsd
import pytest
import spacy
import wn
from nltk.corpus import wordnet
from spacy.tokens import Doc, DocBin

from polyseme import InputError, Sense
from polyseme.integrations.nltk import from_nltk, lesk, to_nltk
from polyseme.integrations.wn import to_wn
from polyseme.lexicon.linked import ili

OFFER = "She turned the job offer down."
TEXTS = [OFFER, "", " \n", "We sat on the bank of the river. Mr. Jones gave up smoking."]
REFUSE = Sense.from_key("turn_down%2:40:00::")
RIVER = "We sat on the muddy bank of the river .".split()


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("polyseme", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def test_a_blank_pipeline_gets_the_librarys_answers(nlp, tagger):
    for text in TEXTS:
        assert nlp(text)._.mentions == tagger.tag(text).mentions
    assert [token._.sense == REFUSE for token in nlp(OFFER)] == [False, True, False, False, False, True, False]
    assert nlp(OFFER)[0]._.sense is None


def test_the_pipelines_own_tokens_are_used(nlp):
    words = ["\n", "She", "turned", " ", "the", "ice cream", "down", "."]
    doc = nlp(Doc(nlp.vocab, words))
    assert [token.text for token in doc] == words
    assert [(mention.sense.lemma, mention.tokens) for mention in doc._.mentions] == [
        ("turn_down", (2, 6)),
        ("ice_cream", (5,)),
    ]


def test_the_pipelines_own_sentences_are_used(nlp):
    words = ["They", "gave", "up"]
    assert nlp(Doc(nlp.vocab, words))[1]._.sense.lemma == "give_up"
    assert nlp(Doc(nlp.vocab, words, sent_starts=[True, False, True]))[1]._.sense.lemma == "give"


def test_tagging_again_replaces_the_senses(nlp):
    doc = pipeline(min_confidence=1)(nlp(OFFER))
    assert (doc._.mentions, doc[1]._.sense) == ((), None)


def test_senses_follow_their_tokens_into_other_docs(nlp):
    joined = Doc.from_docs([nlp("Dogs bark."), nlp(OFFER)])
    assert joined._.mentions[2].spans == ((15, 21), (36, 40))
    assert joined[3:].as_doc(copy_user_data=True)._.mentions == nlp(OFFER)._.mentions
    assert [mention.text for mention in joined[3:7].as_doc(copy_user_data=True)._.mentions] == ["job"]


def test_it_survives_disk_pickle_and_docbin(tmp_path):
    nlp = pipeline(method="mfs")
    nlp.to_disk(tmp_path)
    expected = nlp(TEXTS[-1])
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert copy(TEXTS[-1])._.mentions == expected._.mentions
    stored = DocBin(docs=[expected], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert doc._.mentions == expected._.mentions
    assert doc[4]._.sense.number == 1


def test_the_entry_point_works_in_two_processes(tagger):
    program = f"""
import spacy, sys
nlp = spacy.blank("en")
assert "polyseme.tagger" not in sys.modules and not spacy.tokens.Token.has_extension("sense")
nlp.add_pipe("polyseme")
nlp("Warm.")
print([doc._.mentions for doc in nlp.pipe({TEXTS * 3!r}, n_process=2, batch_size=2)])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120, check=True)
    assert done.stdout.strip() == str([document.mentions for document in tagger.tag_many(TEXTS * 3)])


def test_other_languages_and_methods_are_refused():
    with pytest.raises(InputError, match="reads English"):
        spacy.blank("de").add_pipe("polyseme")
    with pytest.raises(InputError, match="unknown method"):
        pipeline(method="best")


@pytest.fixture(scope="module")
def nltk_wordnet(tmp_path_factory):
    """Gives NLTK Princeton's files, which an editable install leaves in build/."""
    princeton, folder = Path(__file__).parents[1] / "build" / "wordnet-3.0", tmp_path_factory.mktemp("nltk")
    if not princeton.is_dir():
        pytest.skip("needs an editable install")
    shutil.copytree(princeton, folder / "corpora" / "wordnet")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk.data, "path", [str(folder)])
        yield


def test_lesk_has_nltks_signature():
    def parameters(function):
        return [(own.name, own.default) for own in inspect.signature(function).parameters.values()]

    assert parameters(lesk) == parameters(nltk.wsd.lesk)


@pytest.mark.parametrize(
    ("context", "word", "pos", "name"),
    [
        (RIVER, "bank", "n", "bank.n.01"),
        (["", *RIVER], "Bank", None, "bank.n.01"),
        ("The bank lent her the money.", "bank", None, "depository_financial_institution.n.01"),
        ("The banks lent her the money.", "bank", "n", "depository_financial_institution.n.01"),
        ("Dogs bark. The banks lent her money.", "banks", None, "depository_financial_institution.n.01"),
        (["deposit", "money", "in", "a"], "bank", "n", "depository_financial_institution.n.01"),
        (OFFER.split(), "turn_down", "v", "refuse.v.02"),
        (["She", "turned_down", "the", "job", "offer"], "turn down", "v", "refuse.v.02"),
        ("The house is huge.", "huge", "a", "huge.s.01"),
        ("The house is huge.", "huge", "s", "huge.s.01"),
        ([], "violin", None, "violin.n.01"),
    ],
)
def test_lesk_returns_nltks_synset(nltk_wordnet, context, word, pos, name):
    assert lesk(context, word, pos) == wordnet.synset(name)


def test_lesk_chooses_among_the_given_synsets(nltk_wordnet):
    money, river = wordnet.synset("depository_financial_institution.n.01"), wordnet.synset("bank.n.01")
    assert lesk(iter(RIVER), "bank", synsets=iter([money, river])) is river
    assert lesk(RIVER, "bank", synsets=[money]) is money
    assert lesk(RIVER, "bank", "v", [money]) is None
    assert lesk(RIVER, "bank", synsets=[]) is None


def test_lesk_without_an_answer(nltk_wordnet):
    assert lesk(RIVER, "the") is lesk(RIVER, "river", "v") is lesk(RIVER, "") is None
    with pytest.raises(InputError, match="choose n, v, a or r"):
        lesk(RIVER, "bank", "NN")


@pytest.mark.parametrize("key", [REFUSE.key, "huge%5:00:01:large:00", "paris%1:15:00::", "well%4:02:00::"])
def test_senses_convert_to_nltks_and_back(nltk_wordnet, key):
    sense = Sense.from_key(key)
    assert to_nltk(sense).key() == key
    assert to_nltk(sense.synset).offset() == sense.synset.offset
    assert (from_nltk(to_nltk(sense)), from_nltk(to_nltk(sense.synset))) == (sense, sense.synset)


def test_senses_convert_to_wns(mirror, tmp_path, monkeypatch):
    lexicon = tmp_path / "mini.xml"
    lexicon.write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource>
  <Lexicon id="mini" label="Mini" language="en" email="" license="" version="1">
    <LexicalEntry id="a"><Lemma writtenForm="refuse" partOfSpeech="v"/><Sense id="a1" synset="no"/></LexicalEntry>
    <LexicalEntry id="b"><Lemma writtenForm="turn down" partOfSpeech="v"/><Sense id="b1" synset="no"/></LexicalEntry>
    <Synset id="no" ili="{ili(REFUSE)}" partOfSpeech="v"/>
  </Lexicon>
</LexicalResource>""")
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    wn.add(lexicon, progress_handler=None)
    mini = wn.Wordnet("mini")
    assert (to_wn(REFUSE, mini), to_wn(REFUSE.synset, mini)) == (mini.sense("b1"), mini.synset("no"))
    assert to_wn(REFUSE.synset.sense_of("decline"), mini) is None
    assert to_wn(Sense.from_key("dog%1:05:00::").synset, mini) is None
