import gzip
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import polyseme
from polyseme import Mark, Sense, Source
from polyseme.evaluation.werdy import GOLD, Experiments, Setting, table_2, table_3
from polyseme.lexicon.clusters import cluster_of, senses_of_old_keys
from polyseme.lexicon.glosses import content_entry, relations
from polyseme.lexicon.tables import tables
from polyseme.methods.degree import Degree
from polyseme.methods.lesk import Lesk
from polyseme.methods.method import NO_ANSWER
from polyseme.recognition.entries import given_entries
from polyseme.recognition.entry import Target
from polyseme.recognition.pruning import STEPS

METHODS = ["werdy", "lesk", "degree", "pagerank"]


def target_of(entry):
    return Target(entry.head, list(entry.senses), [entry] * len(entry.senses), [0.0] * len(entry.senses))


def marked(tagger, text, **parts):
    sentence = tagger.tag(text).sentences[0]
    marks = [Mark(text.index(word), text.index(word) + len(word), word, pos) for word, pos in parts.items()]
    return sentence, [target_of(entry) for entry in given_entries(sentence, marks)]


def key_of(tagger, text, word):
    mention = tagger.tag(text).mention_at(text.index(word), text.index(word) + 1)
    return mention and mention.sense.key


@pytest.mark.parametrize("method", ["lesk", "pagerank"])
def test_context_overrules_frequency(method):
    tagger = polyseme.load(method, backoff=False)
    assert key_of(tagger, "We ate bass and other seafood, such as saltwater fish.", "bass").startswith("bass%1:13")


@pytest.mark.parametrize("method", METHODS)
def test_odd_texts_and_given_entries(method):
    tagger = pickle.loads(pickle.dumps(polyseme.load(method)))
    assert [len(document.mentions) for document in tagger.tag_many(["", "?!", "Dogs.", "It is."])][:3] == [0, 0, 1]
    (mention,) = tagger.tag(Source("They run a shop.", marks=[Mark(5, 8, "run", "v")])).mentions
    assert mention.sense.lemma == "run"


def test_werdy_finds_expressions_and_prunes():
    tagger = polyseme.load("werdy")
    assert key_of(tagger, "She turned the job offer down.", "turned").startswith("turn_down%")
    assert key_of(tagger, "The student remained in Princeton.", "remained") == "remain%2:42:03::"
    assert key_of(polyseme.load("werdy", pruning=False), "The student remained in Princeton.", "remained") == (
        polyseme.lookup("remain", "v")[0].key
    )


def test_without_back_off_no_overlap_is_no_answer():
    assert polyseme.load("lesk", backoff=False).tag("A bank.").mentions == ()
    assert key_of(polyseme.load("lesk"), "A bank.", "bank") == polyseme.lookup("bank", "n")[0].key


def test_lesk_counts_pairs_in_the_glosses_of_a_sense_and_its_neighbours(tagger):
    sentence, targets = marked(tagger, "The bank took my money and more money.", bank="n")
    money, take = (content_entry(word) // 4 for word in ("money", "took"))
    for sense, score in zip(targets[0].senses, Lesk().score(sentence, targets)[0], strict=True):
        row = Sense(sense).synset.row
        text = " ".join(f"{tables().words.text(own)} {tables().gloss.text(own)}" for own in {row, *neighbours(row)})
        words = "".join(c if c.isalpha() else " " for c in text.lower()).split()
        lemmas = [entry // 4 for entry in map(content_entry, words) if entry is not None]
        assert score == (2 * lemmas.count(money) + lemmas.count(take) or NO_ANSWER)


def neighbours(row):
    graph = relations()
    return graph.indices[graph.indptr[row] : graph.indptr[row + 1]].tolist()


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_degree_agrees_with_listing_the_paths(tagger, depth):
    sentence, targets = marked(tagger, "They drink milk and wine.", drink="v", milk="n", wine="n")

    def leads(path, goals):
        onward = (row for row in neighbours(path[-1]) if row not in path)
        return path[-1] in goals or (len(path) <= depth and any(leads([*path, row], goals) for row in onward))

    for target, scores in zip(targets, Degree(depth).score(sentence, targets), strict=True):
        goals = {Sense(sense).synset.row for other in targets if other is not target for sense in other.senses}
        rows = [Sense(sense).synset.row for sense in target.senses]
        assert scores == [sum(leads([row, own], goals) for own in neighbours(row)) or NO_ANSWER for row in rows]


def test_a_cluster_scores_the_sum_of_its_senses(tagger):
    _, (target,) = marked(tagger, "They remain.", remain="v")
    first, second, third, fourth = target.senses
    coarse = replace(tagger.chooser, clusters={first: first, second: second, third: second, fourth: fourth})
    assert tagger.chooser.pick(target, [4, 2, 3, NO_ANSWER]) == 0
    assert coarse.pick(target, [4, 2, 3, NO_ANSWER]) == 2
    assert replace(coarse, additive=False).pick(target, [4, 2, 3, NO_ANSWER]) == 0
    assert replace(coarse, backoff=False).pick(target, [5, 2, 3, NO_ANSWER]) is None


def test_coarse_tagging_is_surer(mirror, tagger):
    text = "She plays the part well."
    fine, coarse = (own.tag(text).mentions[0] for own in (tagger, polyseme.load(coarse=True)))
    cluster = cluster_of(coarse.sense)
    shares = {fine.sense: fine.confidence} | dict(fine.alternatives)
    assert len(cluster) > 1
    assert coarse.confidence == pytest.approx(sum(shares[sense] for sense in cluster), abs=0.001)


def test_old_keys_map_as_in_the_reference_table(mirror):
    lines = (mirror / "semeval2007-task7/derived-wn21-to-wn30-changed-keys.tsv").read_text().splitlines()
    expected = {old: new for old, new, _ in map(str.split, lines)}
    found = {old: sense.key for old, sense in senses_of_old_keys(expected).items()}
    assert found == {old: new for old, new in expected.items() if new != "-"}


def test_the_papers_experiments(mirror):
    experiments = Experiments()
    plain, framed, pruned = (experiments.score(Setting("lesk", GOLD, STEPS[:count], True)) for count in range(3))
    assert len(experiments.all_verbs) == 591
    assert plain.answered == len(experiments.items) > 550
    assert plain.f1 < framed.f1 < pruned.f1
    assert pruned.f1 > experiments.first_sense().f1 + 4
    assert len(experiments.missed_entries(experiments.items)) <= len(experiments.items) / 100
    assert all(0 < lost < 25 < removed for lost, removed in experiments.pruning_losses().values())
    assert Setting("lesk", "overlapping", STEPS, True) in set(table_2()) & set(table_3())


def semcor_sentence(words, sense):
    tagged = f'<wf lemma="bank" lexsn="{sense}">bank</wf>'
    return "<s>" + "".join(tagged if word == "bank" else f"<wf>{word}</wf>" for word in words.split()) + "</s>"


def test_ims_is_trained_by_one_command_and_tags_without_scikit_learn(run, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEME_CACHE", str(tmp_path / "cache"))
    with pytest.raises(polyseme.UnavailableError, match="polyseme train-ims"):
        polyseme.load("ims")
    (folder := tmp_path / "semcor" / "brown1" / "tagfiles").mkdir(parents=True)
    river = [semcor_sentence(words, "1:17:01::") for words in ("We fished from the muddy bank", "The river bank fell")]
    money = [semcor_sentence(words, "1:14:00::") for words in ("The bank lent us money", "A bank charges interest")]
    (folder / "br-a01.xml").write_text(f"<context>{''.join(river + money)}</context>")
    done = run("train-ims", tmp_path / "semcor")
    assert (done.returncode, "Training" in done.stderr) == (0, True)

    script = "import sys; sys.modules['sklearn'] = None; import polyseme; tagger = polyseme.load('ims')\n"
    script += "for d in tagger.tag_many(sys.argv[1:]): print(*(m.sense.key for m in d.mentions if m.text == 'bank'))"
    texts = ["We fished from a muddy river bank", "The bank lent them money"]
    done = subprocess.run([sys.executable, "-c", script, *texts], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["bank%1:17:01::", "bank%1:14:00::"]

    (model,) = (tmp_path / "cache").glob("ims*")
    with np.load(model, allow_pickle=False) as arrays:
        assert arrays["seen"].sum() == 2
    model.write_bytes(gzip.compress(b"half a file"))
    with pytest.raises(polyseme.UnavailableError, match=r"damaged.*train-ims"):
        polyseme.load("ims")
