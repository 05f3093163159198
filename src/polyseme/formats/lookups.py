"""Answers to `polyseme lookup`: senses with what the user asked to see of them, and concepts."""

import json
import re
from dataclasses import dataclass
from typing import Any

from polyseme import lexicon
from polyseme.errors import InputError, NotInWordNetError
from polyseme.formats import dictionary
from polyseme.formats.terminal import CYAN, DIM, PLAIN, columns
from polyseme.lexicon import Sense, Synset
from polyseme.lexicon.clusters import cluster_of
from polyseme.lexicon.linked import DIMENSIONS, Concept
from polyseme.lexicon.verb_objects import verbs_taking

_SHOWN = 20


def _senses(query: str, pos: str | None) -> tuple[Sense, ...]:
    """As `polyseme.lookup`, and `play-1` for the first sense of "play"."""
    senses = lexicon.lookup(query, pos)
    if not senses and (match := re.fullmatch(r"(.+)-([0-9]{1,2})", query.strip())):
        senses = tuple(sense for sense in lexicon.lookup(match[1], pos) if sense.number == int(match[2]))
    if not senses:
        remedy = "check the spelling" + (", or leave out --pos" if pos else "")
        raise NotInWordNetError(f"WordNet 3.0 has no entry for {query!r}; {remedy}")
    return senses


@dataclass(frozen=True)
class Lookup:
    """What to show, and how."""

    verbs: bool = False
    links: bool = False
    coarse: bool = False
    whole: bool = False  # otherwise long lists are cut in the terminal
    as_json: bool = False

    def answer(self, query: str, pos: str | None) -> list[str]:
        """A block of text, or a line of JSON, for each sense or concept found."""
        dimension, colon, _ = query.partition(":")
        if colon and dimension.strip().lower() in DIMENSIONS:
            return [self._concept(Concept.from_id(query))]
        senses = [sense for sense in _senses(query, pos) if sense.pos == "n" or not self.verbs]
        if not senses:
            raise InputError(f"--verbs lists the verbs that take a noun, and {query!r} is none; leave it out")
        return [json.dumps(self._record(sense)) if self.as_json else self._render(sense) for sense in senses]

    @property
    def _limit(self) -> int | None:
        return None if self.whole else _SHOWN

    def _concept(self, concept: Concept) -> str:
        # Here and below: it brings in the model's runtime, which a plain look-up should not wait for.
        from polyseme.formats.concepts import concept_record, render_concept

        return json.dumps(concept_record(concept)) if self.as_json else render_concept(concept, self._limit)

    def _record(self, sense: Sense) -> dict[str, Any]:
        record = dictionary.record(sense)
        if self.coarse:
            record["cluster"] = [other.key for other in cluster_of(sense)]
        if self.verbs:
            record["object_of"] = [verb.name for verb in verbs_taking(sense, inherited=True)]
        if self.links:
            from polyseme.formats.concepts import links_record

            record |= links_record(sense)
        return record

    def _render(self, sense: Sense) -> str:
        more = []
        if self.links:
            from polyseme.formats.concepts import render_links

            more.append(render_links(sense))
        if self.coarse:
            more += columns([["cluster", ", ".join(str(other.number) for other in cluster_of(sense))]], [DIM, PLAIN])
        if self.verbs:
            more += self._verbs(verbs_taking(sense, inherited=True), len(verbs_taking(sense)))
        return dictionary.render(sense, more)

    def _verbs(self, verbs: tuple[Synset, ...], direct: int) -> list[str]:
        shown = verbs[: self._limit]
        count = f"{direct:,} verb senses, and {len(verbs) - direct:,} more through its hypernyms"
        heading = ["object of", count + (f"; the first {len(shown)}:" if shown != verbs else ":")]
        rows = [[verb.name, verb.definition] for verb in shown]
        return [*columns([heading], [DIM, PLAIN]), *columns(rows, [CYAN, PLAIN], indent=4)]
