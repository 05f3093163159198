import gzip
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import InputError, NotInWordNetError, Sense, Synset
from polyseme.lexicon.linked import LINKED, Concept, concepts, ili, labels
from polyseme.lexicon.linked.dimensions import dimension
from polyseme.lexicon.linked.store import stored

DOG = Sense.from_key("dog%1:05:00::")


def names(found):
    return [concept.name for concept in found]


def all_labels(name):
    own, found = dimension(name), {}
    for row, concept in zip(own.labels.left.tolist(), own.labels.right.tolist(), strict=True):
        found.setdefault(Synset(row).id, set()).add(own.name_of(concept))
    return found


def expected_labels(text):
    lines = (line.split("\t") for line in text.splitlines())
    return {id: set(own.replace("radio+tv", "radio tv").split()) for id, own in lines}


def test_domains_equal_the_reference_mapping(mirror):
    with gzip.open(mirror / "wordnet-domains/derived-wn30-domains.tsv.gz", "rt") as file:
        assert all_labels("domains") == expected_labels(file.read())
    assert (len(dimension("domains")), dimension("domains").depth) == (170, 4)


def test_affect_equals_the_reference_mapping(mirror):
    assert all_labels("affect") == expected_labels((mirror / "wordnet-affect/derived-wn30-affect.tsv").read_text())


def test_sumo_has_the_reference_edges_of_its_two_ontology_files(mirror):
    sumo = dimension("sumo")
    edges = {(sumo.names[child], sumo.names[parent]) for child in range(len(sumo)) for parent in sumo.parents.of(child)}
    lines = [line.split("\t") for line in (mirror / "sumo/derived-hierarchy.tsv").read_text().splitlines()]
    expected = {(child, parent) for child, _, parent, file in lines if file in ("Merge.kif", "Mid-level-ontology.kif")}
    assert len(expected & edges) > 0.97 * len(expected)
    assert {child for child, _ in expected - edges}.isdisjoint(sumo.names)  # they lie above terms of other files
    rooted = np.array([sumo.find("Entity") in sumo.ancestors(concept) for concept in range(len(sumo))])
    assert rooted[sumo.labels.right].mean() > 0.99


@pytest.mark.parametrize("name", LINKED)
def test_no_hierarchy_has_a_cycle(mirror, name):
    own = dimension(name)
    assert not [
        child for child in range(len(own)) for parent in own.parents.of(child) if child in own.ancestors(parent)
    ]


def test_the_faults_of_affect_are_mended(mirror):
    assert names(Concept.from_id("affect:surprise").parents) == ["ambiguous-emotion"]
    assert names(Concept.from_id("affect:empathy").ancestors)[:2] == ["sympathy", "liking"]
    affect = dimension("affect")
    assert [name for concept, name in enumerate(affect.names) if not affect.parents.of(concept)] == ["root"]


def test_negated_sumo_links_are_no_labels(mirror):
    lines = (mirror / "sumo/WordNetMappings30-adj.txt").read_text("latin-1").splitlines()
    negated = [line[:8] for line in lines if line[:8].isdigit() and line.rstrip().endswith(("[", ":"))]
    assert len(negated) > 300
    assert not any(concepts(Synset.from_id(f"{offset}-a"), "sumo") for offset in negated)


def test_unmapped_nouns_inherit_from_the_nearest_mapped_hypernym(mirror):
    einstein = Sense.from_key("einstein%1:18:00::")
    assert einstein.synset.id not in (mirror / "sumo/Sumo.tsv").read_text("latin-1")
    assert labels(einstein)["sumo"] == labels(einstein.hypernyms[0])["sumo"] != []
    assert sum(id.endswith("-n") for id in all_labels("sumo")) == 82_115 - 4


def test_a_sense_leads_to_its_concepts_and_back(mirror):
    assert labels(DOG) == {"domains": ["animals", "biology"], "affect": [], "sumo": ["Canine"]}
    (canine,) = concepts(DOG, "sumo")
    assert canine.senses[0] == DOG
    assert names(canine.parents) == ["Mammal"]
    assert canine in canine.parents[0].children


@given(st.sampled_from([*LINKED, "taxonomy"]), st.integers(0, 117_658))
def test_every_link_can_be_walked_both_ways(mirror, name, row):
    for concept in concepts(Synset(row), name):
        assert Synset(row) in concept.synsets
        assert Concept.from_id(concept.id) == concept
        assert all(concept in parent.children for parent in concept.parents)


@given(st.integers(0, 117_658))
def test_the_taxonomy_is_wordnets_hypernyms(row):
    (concept,) = concepts(Synset(row), "taxonomy")
    assert set(names(concept.parents)) == set(names(Synset(row).hypernyms))


def test_the_ili_is_that_of_the_pinned_map(mirror):
    for line in (mirror / "cili/ili-map-pwn30.tab").read_text().splitlines()[::97]:
        expected, id = line.split()
        assert ili(Synset.from_id(id)) == expected
    assert ili(DOG) == "i46360"


def test_concepts_are_found_as_people_type_them(mirror):
    assert Concept.from_id("Domains: Social Science").id == "domains:social_science"
    assert Concept.from_id("sumo:educational process").id == "sumo:EducationalProcess"
    with pytest.raises(NotInWordNetError, match="did you mean music"):
        Concept.from_id("domains:musik")
    with pytest.raises(InputError, match="choose from domains"):
        Concept.from_id("colours:red")
    with pytest.raises(InputError, match="as in domains:music"):
        Concept.from_id("music")


@pytest.fixture
def store(tmp_path, monkeypatch):
    """Reads a small stored array, and counts how often it had to be derived."""
    monkeypatch.setenv("POLYSEME_CACHE", str(tmp_path))

    def derive():
        read.derivations += 1
        return {"squares": np.arange(5) ** 2, "names": np.array(["a", "b"])}

    def read():
        return {name: array.tolist() for name, array in stored("toy", derive).items()}

    read.derivations = 0
    return read


def test_arrays_are_derived_once(store):
    assert store() == store() == {"squares": [0, 1, 4, 9, 16], "names": ["a", "b"]}
    assert store.derivations == 1


def test_a_damaged_file_is_derived_anew(store, tmp_path):
    expected = store()
    (path,) = (tmp_path / "derived").iterdir()
    whole = path.read_bytes()
    flipped = [whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :] for place in range(0, len(whole), 3)]
    for damaged in [*flipped, b"", b"no archive", whole[: len(whole) // 2]]:
        path.write_bytes(damaged)
        assert store() == expected
    derivations = store.derivations
    assert store() == expected
    assert store.derivations == derivations  # the last was repaired on disk too


def test_a_failed_write_leaves_no_file(store, tmp_path, monkeypatch):
    def fill_the_disk(file, _):
        file.write(b"half")
        raise OSError("No space left on device")

    monkeypatch.setattr(np, "save", fill_the_disk)
    assert store()["names"] == ["a", "b"]
    assert not list((tmp_path / "derived").iterdir())


def test_two_processes_fill_one_cache_which_then_needs_no_mirror(mirror, tmp_path):
    code = "import polyseme.lexicon.linked as l; print(l.Concept.from_id('affect:wrath').senses)"
    command, env = [sys.executable, "-c", code], os.environ | {"POLYSEME_CACHE": str(tmp_path)}
    both = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (process.communicate()[0] for process in both)
    assert b"wrath%1:12:00::" in first
    assert first == second == subprocess.check_output(command, env=env | {"POLYSEME_MIRROR": str(tmp_path / "none")})
    assert len(list((tmp_path / "derived").iterdir())) == 1
