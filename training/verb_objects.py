"""Build the verb-object sense repository.

python -m training.verb_objects GLOSSES.jsonl[.xz] SEMCOR_FOLDER
"""

import argparse
import json
import lzma
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from rich.progress import track

from polyseme.analysis.clauses import Clauses
from polyseme.analysis.parser import parse_source
from polyseme.analysis.source import Source
from polyseme.evaluation.examples import Example, examples_of
from polyseme.formats import semcor
from polyseme.lexicon import Sense, Synset
from polyseme.lexicon.morphology import base_forms
from polyseme.lexicon.tables import tables
from polyseme.lexicon.verb_objects import REPOSITORY
from polyseme.recognition.objects import objects_in, possible_kinds

Objects = dict[Synset, set[Synset]]

# The 30 verb senses that WordNet counts most often, whose glosses seldom name an object. Model-labelled.
FREQUENT = {
    "be%2:42:03::": "entity.n.01",
    "be%2:42:06::": "entity.n.01",
    "say%2:32:00::": "communication.n.02 cognition.n.01 thing.n.04",
    "have%2:40:00::": "entity.n.01",
    "be%2:42:05::": "location.n.01",
    "be%2:42:00::": "entity.n.01",
    "be%2:42:04::": "event.n.01",
    "see%2:39:00::": "entity.n.01",
    "seem%2:39:00::": "entity.n.01",
    "use%2:34:01::": "entity.n.01",
    "know%2:31:01::": "cognition.n.01 communication.n.02",
    "do%2:41:01::": "act.n.02",
    "make%2:41:00::": "act.n.02 communication.n.02",
    "make%2:30:00::": "entity.n.01",
    "want%2:37:00::": "entity.n.01",
    "have%2:42:00::": "attribute.n.02 relation.n.01 part.n.02 part.n.03",
    "begin%2:30:00::": "event.n.01 process.n.06 time_period.n.01",
    "go%2:38:00::": "distance.n.01 path.n.03 way.n.06",
    "try%2:41:00::": "act.n.02 method.n.01",
    "become%2:30:00::": "entity.n.01",
    "come%2:38:00::": "distance.n.01 way.n.06",
    "hear%2:39:00::": "sound.n.04 auditory_communication.n.01 communication.n.02 organism.n.01 device.n.01",
    "look%2:39:00::": "physical_entity.n.01",
    "think%2:31:01::": "entity.n.01",
    "provide%2:40:00::": "entity.n.01",
    "be%2:42:07::": "entity.n.01",
    "say%2:32:01::": "communication.n.02 cognition.n.01",
    "ask%2:32:00::": "person.n.01 social_group.n.01 communication.n.02 cognition.n.01",
    "make%2:36:00::": "entity.n.01",
    "get%2:40:00::": "entity.n.01",
}
HEADER = "# verb synset, object synset, source. Made by training/verb_objects.py from WordNet's glosses and SemCor."


def from_glosses(lines: Iterable[str]) -> Objects:
    """Every noun sense in a verb's definition."""
    found: Objects = defaultdict(set)
    for gloss in map(json.loads, lines):
        if gloss["synset"].endswith("-v"):
            keys = (key for tag in gloss["tags"] if gloss["part"][tag["idx"][0]] != "ex" for key in tag["keys"])
            for sense in filter(None, map(semcor.find_sense, keys)):
                if sense.pos == "n":
                    found[Synset.from_id(gloss["synset"])].add(sense.synset)
    return found


def from_corpus(examples: Iterable[Example]) -> Objects:
    """The senses of the objects that each verb sense was seen with."""
    found: Objects = defaultdict(set)
    for sentence, tagged in examples:
        clauses = Clauses(sentence)
        nouns = {entry.head: senses for entry, senses in tagged if entry.pos == "n"}
        for entry, senses in tagged:
            for word in objects_in(clauses, entry.head, entry.words) if entry.pos == "v" else ():
                kinds = [sense.synset for sense in nouns.get(word, ())]
                if not kinds and len(rows := possible_kinds(clauses, word)) == 1:  # "him", or a word with one sense
                    kinds = [Synset(rows[0])]
                for sense in senses if kinds else ():
                    found[sense.synset].update(kinds)
    return {verb: generalised(objects) for verb, objects in found.items()}


def from_examples(verbs: Iterable[Synset]) -> Objects:
    """The first sense of the object in each of a verb's example sentences. The paper does not use these."""
    found: Objects = defaultdict(set)
    for verb in verbs:
        lemmas = {(word.lower().split("_")[0], "v") for word in verb.words}
        for parse in (parse for text in verb.examples for parse in parse_source(Source(text))):
            sentence, clauses = parse.sentence, Clauses(parse.sentence)
            places = (place for place, form in enumerate(sentence.forms) if lemmas.intersection(base_forms(form)))
            for word in (word for place in places for word in objects_in(clauses, place)):
                if sentence.upos[word] != "PROPN" and (rows := possible_kinds(clauses, word)):
                    found[verb].add(Synset(rows[0]))
    return found


def generalised(objects: set[Synset]) -> set[Synset]:
    """Replace any two or more that share a direct hypernym by it, until none do."""
    while True:
        below = defaultdict(set)
        for synset in objects:
            for parent in synset.hypernyms:
                below[parent].add(synset)
        shared = {parent: own for parent, own in below.items() if len(own) > 1}
        if not shared:
            return objects
        objects = objects.difference(*shared.values()).union(shared)


def written_out() -> Objects:
    return {Sense.from_key(key).synset: set(map(Synset.from_name, names.split())) for key, names in FREQUENT.items()}


def write(sources: dict[str, Objects], path: Path) -> None:
    lines = sorted(
        f"{verb.id}\t{noun.id}\t{name}" for name, source in sources.items() for verb in source for noun in source[verb]
    )
    path.write_text("\n".join([HEADER, *lines, ""]), "utf-8")
    pairs = {name: {(verb, noun) for verb in own for noun in own[verb]} for name, own in sources.items()}
    for name, own in (pairs | {"all": set().union(*pairs.values())}).items():
        print(f"{name}: {len({verb for verb, _ in own})} verb senses, {len(own)} pairs")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the verb-object sense repository.")
    parser.add_argument("glosses", type=Path, help="Princeton's tagged glosses as JSON lines")
    parser.add_argument("semcor", type=Path, help="SemCor's folder; its development documents are left out")
    parser.add_argument("--out", type=Path, default=REPOSITORY)
    arguments = parser.parse_args()
    paths = semcor.files(arguments.semcor, development=False)
    with (lzma.open if arguments.glosses.suffix == ".xz" else open)(arguments.glosses, "rt", encoding="utf-8") as lines:
        glosses = from_glosses(lines)
    examples = (example for path in track(paths, "Parsing SemCor") for example in examples_of(semcor.read_file(path)))
    sources = {"gloss": glosses, "semcor": from_corpus(examples), "frequent": written_out()}
    verbs = map(Synset, track(range(*tables().pos_bounds[1:3]), "Parsing WordNet's examples"))
    write(sources | {"example": from_examples(verbs)}, arguments.out)


if __name__ == "__main__":
    main()
