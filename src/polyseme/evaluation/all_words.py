"""Disambiguation with the words and entries given, as the all-words benchmarks have it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import tee
from pathlib import Path

from polyseme.document import Mention
from polyseme.downloads import fetch
from polyseme.errors import InputError
from polyseme.evaluation.scoring import Score, score
from polyseme.formats.raganato import Marked
from polyseme.tagger import Tagger

_POS_NAMES = {"1": "nouns", "2": "verbs", "3": "adjectives", "5": "adjectives", "4": "adverbs"}


def raganato_all() -> tuple[Path, Path]:
    """The XML and the key of the ALL test set."""
    return fetch("raganato/ALL.data.xml"), fetch("raganato/ALL.gold.key.txt")


def key_beside(data: Path) -> Path:
    key = data.with_name(data.name.removesuffix(".xml").removesuffix(".data") + ".gold.key.txt")
    if data.is_file() and not key.is_file():
        raise InputError(f"there is no {key} beside {data}; name the gold key with --gold")
    return key


def answer(tagger: Tagger, texts: Iterable[Marked]) -> Iterator[tuple[str, Mention]]:
    """Each item's id and mention, but for the items that get no answer."""
    texts, ahead = tee(texts)
    for (source, ids), document in zip(texts, tagger.tag_many(text.source for text in ahead), strict=True):
        by_start = {mention.spans[0][0]: mention for mention in document.mentions}
        for id, mark in zip(ids, source.marks or (), strict=True):
            if mark.start in by_start:
                yield id, by_start[mark.start]


def confidences(mentions: Mapping[str, Mention], gold: Mapping[str, list[str]]) -> list[tuple[float, bool]]:
    """Each answer's confidence, and whether it is right."""
    return [(mention.confidence, mention.sense.key in gold[id]) for id, mention in mentions.items() if id in gold]


def breakdown(answers: Mapping[str, Collection[str]], gold: Mapping[str, list[str]]) -> dict[tuple[str, str], Score]:
    """Scores by (data set, part of speech), with `all` for either. An id like `senseval2.d0.s0.t0` names its set."""
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for id, keys in gold.items():
        pos = _POS_NAMES.get(keys[0].partition("%")[2][:1], "other")
        for data_set in ("all", id.split(".")[0]) if id.count(".") > 2 else ("all",):
            groups[data_set, "all"].append(id)
            groups[data_set, pos].append(id)
    order = ["all", *dict.fromkeys(_POS_NAMES.values()), "other"]
    ranked = sorted(groups, key=lambda group: (group[0] == "all", group[0], order.index(group[1])))
    return {group: score(answers, gold, groups[group]) for group in ranked}
