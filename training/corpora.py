"""Read the labelled corpora in the words that the tagger would split them into."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from polyseme.errors import InputError
from polyseme.formats import semcor
from polyseme.formats.files import read_text
from polyseme.formats.raganato import Item, marked_text
from polyseme.lexicon import Synset
from training import inventory
from training.instances import SenseCorpus, Tag, TaggedSentence, sense_corpus
from training.phrases import locate
from training.treebank import Treebank, read_treebank

TaggedGloss = dict[str, Any]  # a line of the glosses' file


@dataclass
class Corpora:
    senses: dict[str, SenseCorpus]  # semcor, glosses and examples
    syntax: Treebank
    development_senses: SenseCorpus
    development_syntax: Treebank


@cache
def _words_of(token: str) -> tuple[str, ...]:
    source = marked_text([[Item(token)]]).source
    return tuple(word.form for word, _ in source.words_and_boundaries())


def _split(tokens: Iterable[str]) -> tuple[list[str], list[list[int]]]:
    """The words of a corpus's tokens, and each token's places among them."""
    words: list[str] = []
    places = []
    for own in map(_words_of, tokens):
        places.append(list(range(len(words), len(words) + len(own))))
        words += own
    return words, places


def semcor_sentence(tokens: list[semcor.TaggedWord]) -> TaggedSentence:
    words, places = _split(token.text for token in tokens)
    for part, token in enumerate(tokens):
        if token.belongs_to and 0 <= (tagged := part + token.belongs_to) < len(tokens):
            places[tagged] = sorted(places[tagged] + places[part])
    tags = [Tag(own, token.senses, token.is_name) for token, own in zip(tokens, places, strict=True)]
    return TaggedSentence(words, tags)


def read_semcor(folder: Path, development: bool) -> SenseCorpus:
    documents = (map(semcor_sentence, text.sentences) for text in semcor.read(folder, development))
    return sense_corpus(documents, for_training=not development)


def definition_sentence(synset: Synset, tagged: TaggedGloss | None) -> TaggedSentence:
    """`word : definition`, which gives every synset at least one tagged use."""
    tokens, tags = (tagged["tokens"], tagged["tags"]) if tagged else (synset.definition.split(), [])
    if tagged and "ex" in (tagged.get("part") or ()):
        tokens = tokens[: tagged["part"].index("ex")]
    while tokens and tokens[-1] in ';"':
        tokens = tokens[:-1]
    defined = synset.words[synset.row % len(synset.words)]  # any synonym, not always the commonest
    words, (defined_places, _, *places) = _split([defined, ":", *tokens])
    found = [Tag(defined_places, [synset.sense_of(defined)])]
    for tag in tags:
        if max(tag["idx"]) < len(tokens):
            senses = list(filter(None, map(semcor.find_sense, tag["keys"])))
            found.append(Tag([place for token in tag["idx"] for place in places[token]], senses))
    return TaggedSentence(words, found)


def _tagged_glosses(path: Path) -> dict[Synset, TaggedGloss]:
    found = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        try:
            if line.strip():
                record = json.loads(line)
                found[Synset.from_id(record["synset"])] = record
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(
                f"{path}, line {number}: expected a JSON object with a WordNet 3.0 synset, its tokens and its tags"
            ) from error
    return found


def read_glosses(path: Path) -> SenseCorpus:
    tagged = _tagged_glosses(path)
    return sense_corpus([definition_sentence(synset, tagged.get(synset))] for synset in inventory.synsets())


def example_sentences(synset: Synset) -> Iterator[TaggedSentence]:
    """The synset's examples that use one of its words, tagged at the longest such."""
    for example in synset.examples:
        words, _ = _split(example.split())
        for lemma in sorted(synset.words, key=len, reverse=True):
            if places := locate(lemma, synset.pos, words):
                yield TaggedSentence(words, [Tag(places, [synset.sense_of(lemma)])])
                break


def read_examples() -> SenseCorpus:
    return sense_corpus([sentence] for synset in inventory.synsets() for sentence in example_sentences(synset))


def read_corpora(semcor_folder: Path, glosses: Path, ewt_folder: Path) -> Corpora:
    syntax, development_syntax = (read_treebank(ewt_folder / f"en_ewt-ud-{part}.conllu") for part in ("train", "dev"))
    training, development = (read_semcor(semcor_folder, development) for development in (False, True))
    if not training.instances or not development.instances:
        raise InputError(f"{semcor_folder} lacks tagged training or development documents; give the whole of SemCor")
    senses = {"semcor": training, "glosses": read_glosses(glosses), "examples": read_examples()}
    return Corpora(senses, syntax, development, development_syntax)
