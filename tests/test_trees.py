import json
import shutil
from dataclasses import asdict
from xml.etree import ElementTree

import pytest

import polyseme
from polyseme import Mark, Sense, Source, lookup
from polyseme.analysis.parser import parse_source
from polyseme.evaluation import trees_paper
from polyseme.formats import concept_tree
from polyseme.formats import concepts as concept_format
from polyseme.lexicon.linked import Concept
from polyseme.methods.association import Branch, association, taxonomy_shares
from polyseme.methods.trees import AccumulatedValue, RelevantSemanticTrees, elect

EXAMPLE = "But it is unfair to dump on teachers as distinct from the educational establishment."
LEMMAS = {"unfair": "a", "dump": "v", "teacher": "n", "distinct": "a", "educational": "a", "establishment": "n"}
TABLE_1 = dict.fromkeys(["pedagogy", "administration"], 0.90) | dict.fromkeys(
    ["buildings", "politics", "environment", "commerce", "quality", "psychoanalysis", "economy"], 0.36
)
TABLE_2 = (
    TABLE_1
    | {"social_science": 1.63, "top": 0.80}
    | dict.fromkeys(["psychology", "architecture", "pure_science", "factotum"], 0.11)
)


@pytest.fixture(scope="module")
def rst(mirror):
    return polyseme.load("rst")


def senses_of(lemmas):
    return [sense.index for lemma, pos in lemmas.items() for sense in lookup(lemma, pos) if sense.lemma == lemma]


def sentence_and_targets(tagger, text, marks=None):
    source = Source(text, marks=marks)
    (parse,) = parse_source(source)
    return parse.sentence, tagger.chooser.decide(parse, marks).targets


def reasons_for(tagger, text, marks=None):
    return RelevantSemanticTrees().reasons(*sentence_and_targets(tagger, text, marks))


def test_the_papers_tables_1_and_2(mirror):
    domains = association("domains")
    ratios = domains.ratios(senses_of(LEMMAS))
    for weights, table in ((ratios, TABLE_1), (domains.with_ancestors(ratios), TABLE_2)):
        assert {domains.dimension.name_of(concept): round(own, 2) for concept, own in weights.items()} == table


@pytest.mark.parametrize("marks", [None, [Mark(20, 24, "dump", "v")]], ids=["raw", "one word marked"])
def test_the_papers_sentence_gives_table_2_without_factotum(rst, marks):
    tree = reasons_for(rst, EXAMPLE, marks).trees["domains"]
    assert {branch.concept: round(branch.weight, 2) for branch in tree} | {"factotum": 0.11} == TABLE_2
    parents = {branch.concept: branch.parent for branch in tree}
    assert "factotum" not in parents
    assert (parents["top"], parents["pedagogy"], parents["quality"]) == (None, "social_science", "top")


def test_a_senses_share_is_the_weight_of_its_labels_and_their_ancestors(mirror):
    teacher, factotum = Sense.from_key("teacher%1:18:00::"), Sense.from_key("dump%2:40:00::")
    shares = association("domains").shares(senses_of(LEMMAS), [teacher.index, factotum.index])
    assert shares == pytest.approx([(0.90 + 1.63 + 0.80) / (sum(TABLE_2.values()) - 0.11), 0], abs=0.005)


def test_the_taxonomy_favours_the_sense_akin_to_the_context():
    fish, voice = Sense.from_key("bass%1:05:00::").index, Sense.from_key("bass%1:18:00::").index
    by_fish = taxonomy_shares(senses_of({"trout": "n", "pike": "n", "perch": "n"}), [fish, voice])
    by_voice = taxonomy_shares(senses_of({"soprano": "n", "singer": "n"}), [fish, voice])
    assert 1 >= by_fish[0] > by_fish[1] >= 0
    assert by_voice[0] < by_voice[1]
    assert taxonomy_shares([], [fish]) == [0]


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([1, 0, 1, 1, 0], (1, False)),
        ([1, 2, 1, 3, 0], (1, False)),
        ([1, 0, 1, 2, 0], (0, True)),
        ([1, 1, 2, 2, 0], (0, True)),
        ([1, 2, 3, 4, 0], (0, True)),
    ],
)
def test_most_votes_win_and_a_tie_goes_to_the_most_frequent(places, expected):
    assert elect(dict(zip(["domains", "affect", "sumo", "taxonomy", "frequency"], places, strict=True))) == expected


def test_the_accumulated_value_adds_shares_weighted_frequency_and_the_bonus(rst):
    sentence, targets = sentence_and_targets(rst, "They dump the waste.")
    candidates = RelevantSemanticTrees().reasons(sentence, targets).elections[0].candidates
    assert {(Sense.from_key(own.key).pos, own.bonus) for own in candidates} == {("v", 1), ("n", 0)}
    expected = [own.shares["sumo"] + own.shares["domains"] + own.frequency / 2 + own.bonus for own in candidates]
    values = AccumulatedValue(["sumo", "domains"], 0.5).score(sentence, targets)[0]
    assert values == pytest.approx(expected, abs=1e-6)


def test_the_dimensions_can_overrule_the_first_sense(rst):
    text = "The otter and the badger are mammals."
    elections = reasons_for(rst, text).elections
    assert [own.winner for own in elections] == [mention.sense.key for mention in rst.tag(text).mentions]
    otter = elections[0]
    assert (otter.votes["frequency"], otter.winner) == ("otter%1:27:00::", "otter%1:05:00::")  # fur, animal


def test_a_text_without_candidates_has_no_mentions(rst):
    assert [document.mentions for document in rst.tag_many(["", "?!"])] == [(), ()]


def test_the_reasons_are_plain_data_and_can_be_shown(rst):
    reasons = reasons_for(rst, EXAMPLE)
    plain = json.loads(json.dumps(asdict(reasons)))
    assert list(plain["elections"][0]["votes"]) == ["domains", "affect", "sumo", "taxonomy", "frequency"]
    shown = concept_format.render_reasons(reasons)
    assert all(part in shown for part in ("5 of 5 votes", "teacher%1:18:00::", "1.63", "no concepts"))


def test_concepts_are_shown_with_their_neighbours(mirror):
    assert "animals < pure_science < top" in concept_format.render_links(Sense.from_key("dog%1:05:00::"))
    art = Concept.from_id("domains:art")
    record = concept_format.concept_record(art)
    assert record["parents"] == ["humanities"]
    assert "music" in record["children"]
    assert record["senses"][0] in concept_format.render_concept(art, limit=1)
    assert record["senses"][1] not in concept_format.render_concept(art, limit=1)


TREE = [
    Branch("root", 4, 0, None),
    Branch("<leaf>", 3, 3, "stem"),
    Branch("bud", 2, 2, "root"),
    Branch("stem", 1, 0, "root"),
]


def test_a_drawn_tree_nests_and_shades_its_concepts():
    lines = concept_tree.render({"toy": TREE}).replace("\x1b[2m", "").replace("\x1b[0m", "").splitlines()
    assert lines[1:] == [
        "  ████████████  4.00  root",
        "        ▓▓▓▓▓▓  2.00  ├─ bud",
        "           ▒▒▒  1.00  └─ stem",
        "     █████████  3.00     └─ <leaf>",
    ]


def test_a_concept_whose_parent_is_left_out_hangs_from_the_next():
    lines = concept_tree.render({"toy": TREE}, limit=2).splitlines()
    assert "the 2 heaviest of 4" in lines[0]
    assert lines[2].endswith("└─ \x1b[0m<leaf>")


def test_in_svg_heavier_concepts_are_darker():
    picture = ElementTree.fromstring(concept_tree.svg({"toy": TREE, "empty": []}))
    toy, empty = picture.findall("{*}g")
    boxes = zip(toy.findall("{*}rect"), toy.findall("{*}text")[1:], strict=True)
    darkest_first = sorted(boxes, key=lambda pair: sum(bytes.fromhex(pair[0].get("fill")[1:])))
    assert [text.text for _, text in darkest_first] == ["root 4.00", "<leaf> 3.00", "bud 2.00", "stem 1.00"]
    assert len(toy.findall("{*}path")) == 3
    assert empty.findtext("{*}text") == "empty: no concepts"


def test_a_missing_resource_stops_the_vote_and_is_named(run, mirror, tmp_path):
    for folder in ("cili", "wordnet-domains"):
        shutil.copytree(mirror / folder, tmp_path / "mirror" / folder, copy_function=shutil.copyfile)
    env = {"POLYSEME_CACHE": str(tmp_path / "cache"), "POLYSEME_MIRROR": str(tmp_path / "mirror")}
    done = run("tag", "--method", "rst", "--text", EXAMPLE, env=env)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "`polyseme data affect`" in done.stderr


def test_the_benchmarks_have_all_their_items(mirror):
    sizes = {
        name: [(len(text.gold), text.uncovered) for text in trees_paper.read(name)]
        for name in ("senseval2", "semeval2010-task17")
    }
    assert sizes["senseval2"][0] == (628, 56)
    assert [tuple(map(sum, zip(*own, strict=True))) for own in sizes.values()] == [(2225, 248), (1398, 0)]


def test_the_counts_of_wordnet_16(mirror):
    assert trees_paper.sense_counts("1.6")[Sense.from_key("be%2:42:03::").index] == 10743
    with pytest.raises(polyseme.InputError, match=r"choose 3\.0 or 1\.6"):
        trees_paper.sense_counts("2.1")


def test_one_command_runs_the_papers_experiments(run, mirror):
    done = run("reproduce", "rst")
    assert done.returncode == 0, done.stderr
    d00, covered, whole, semeval, nouns, verbs, _ = (part.splitlines() for part in done.stdout.split("\n\n"))
    assert [line.split()[0] for line in d00[2:] + covered[2:4]] == [*"123456789", "neural", "10", "11"]
    sizes = [table[0].split()[-2] for table in (d00, covered, whole, semeval, nouns, verbs)]
    assert sizes == ["628", "2,225", "2,473", "1,398", "1,032", "366"]
    # With entries given, frequency is the known first-sense baseline on both denominators.
    assert (covered[2].split()[-1], whole[2].split()[-1]) == ("65.1", "58.6")
    *_, recall, published = covered[3].split()
    assert float(recall) >= float(published) == 60.9


def test_the_taxonomy_alone_tags_without_a_download(run, tmp_path):
    nothing = {"POLYSEME_MIRROR": str(tmp_path), "POLYSEME_CACHE": str(tmp_path)}
    arguments = ("tag", "--text", "The otter and the badger are mammals.", "--method")
    assert "otter%1:05:00::" in run(*arguments, "rst-taxonomy", env=nothing).stdout
    assert "polyseme data domains" in run(*arguments, "rst-domains", env=nothing).stderr
