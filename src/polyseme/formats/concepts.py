"""The linked concepts and the dimensions' votes, as plain data and as text for a terminal."""

from collections.abc import Sequence
from typing import Any

from polyseme.formats import concept_tree
from polyseme.formats.terminal import BOLD, CYAN, DIM, PLAIN, columns, printable, styled
from polyseme.lexicon import Sense
from polyseme.lexicon.linked import LINKED, Concept, concepts, ili, labels
from polyseme.methods.trees import FREQUENCY, Election, Reasons


def links_record(sense: Sense) -> dict[str, Any]:
    """A sense's `domains`, `affect`, `sumo` and `ili`."""
    return {**labels(sense), "ili": ili(sense)}


def render_links(sense: Sense, indent: int = 2) -> str:
    """A sense's concepts, each with a way up to its root, and its interlingual identifier."""
    rows = [[dimension, _way_up(concept)] for dimension in LINKED for concept in concepts(sense, dimension)]
    return "\n".join(columns([*rows, ["ili", ili(sense)]], [DIM, PLAIN], indent))


def _way_up(concept: Concept) -> str:
    parents = concept.parents
    return f"{concept.name} < {_way_up(parents[0])}" if parents else concept.name


def concept_record(concept: Concept) -> dict[str, Any]:
    """A concept with its parents, its children and the keys of its senses."""
    return {
        "id": concept.id,
        "dimension": concept.dimension,
        "name": concept.name,
        "parents": [parent.name for parent in concept.parents],
        "children": [child.name for child in concept.children],
        "senses": [sense.key for sense in concept.senses],
    }


def render_concept(concept: Concept, limit: int | None) -> str:
    """A concept with its parents, its children and its most frequent senses."""
    senses = concept.senses
    shown = senses[:limit]
    rows = [["parent", _way_up(parent)] for parent in concept.parents]
    if children := concept.children:
        rows.append(["children", ", ".join(child.name for child in children)])
    rows.append(["senses", f"{len(senses):,}" + (f"; the {limit} most frequent:" if shown != senses else "")])
    listed = columns([[sense.key, sense.definition] for sense in shown], [CYAN, PLAIN], indent=4)
    return "\n".join([styled(concept.id, BOLD), *columns(rows, [DIM, PLAIN]), *listed])


def render_election(election: Election, indent: int = 2) -> str:
    """What each voter proposed for one word, with the accumulated value that it gave that sense."""
    rows = []
    for voter, key in election.votes.items():
        candidate = next(candidate for candidate in election.candidates if voter in candidate.voters)
        share = "" if voter == FREQUENCY else f"{candidate.shares[voter]:.2f} + "
        terms = f"{share:7}{candidate.frequency:.2f} + {candidate.bonus}"
        rows.append([voter, key, terms, "" if key == election.winner else Sense.from_key(key).definition])
    return "\n".join(columns(rows, [PLAIN, CYAN, DIM, PLAIN], indent))


def _verdict(election: Election) -> str:
    won = list(election.votes.values()).count(election.winner)
    how = "a tie, so the most frequent" if election.is_tied else f"{won} of {len(election.votes)} votes"
    return f"{styled(printable(election.text), BOLD)}  {styled(election.winner, CYAN)}  {how}"


def render_votes(elections: Sequence[Election]) -> str:
    """The vote on each word that has more than one candidate."""
    contested = [f"{_verdict(own)}\n{render_election(own)}" for own in elections if len(own.candidates) > 1]
    legend = styled("Votes: share of the sentence's tree + frequency + bonus for the tagger's part of speech", DIM)
    return "\n".join([legend, *contested]) if contested else ""


def render_reasons(reasons: Reasons) -> str:
    """A sentence's votes, then its trees."""
    return "\n\n".join(filter(None, [render_votes(reasons.elections), concept_tree.render(reasons.trees)]))
