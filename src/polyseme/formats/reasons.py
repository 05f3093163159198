"""An explanation for a person at a terminal."""

from collections.abc import Iterator

from polyseme.explanation import ExplainedCandidate, ExplainedClause, ExplainedSentence, ExplainedVerb, Explanation
from polyseme.formats import concept_tree
from polyseme.formats.concepts import render_reasons
from polyseme.formats.terminal import BOLD, CYAN, DIM, GREEN, PLAIN, columns, printable, styled, wrapped

_GROUNDS = {
    "only candidate": "the only candidate left",
    "score": "by its score",
    "back-off": "the most frequent, since no score stood out",
    "overlap": "since a better entry lost a word to another",
}


def _listed(frames: tuple[int, ...]) -> str:
    return ",".join(map(str, frames))


def _clause(clause: ExplainedClause) -> str:
    parts = [("S", clause.subject), ("IO", clause.indirect_object), ("O", clause.object), ("C", clause.complement)]
    named = [
        f"{role}: {printable(text)}" for role, text in (*parts, *(("A", own) for own in clause.adverbials)) if text
    ]
    kind = clause.type + (" (passive)" if clause.passive else "")
    return " | ".join([kind, *named, f"frames {_listed(clause.frames) or 'none'}"])


def _frames(candidate: ExplainedCandidate) -> str:
    if candidate.fitting_frames is None:
        return ""
    return f"✓ {_listed(candidate.fitting_frames)}" if candidate.fitting_frames else f"✗ {_listed(candidate.frames)}"


def _object(candidate: ExplainedCandidate) -> str:
    marks = {"fits": f"✓ {candidate.fitting_object}", "misfit": "✗ other kinds", "unknown": "? none known", None: ""}
    return marks[candidate.object_fit]


def _row(candidate: ExplainedCandidate) -> list[str]:
    score = "-" if candidate.score is None else f"{round(candidate.score, 3):g}"
    return [
        "→" if candidate.chosen else "",
        f"{candidate.lemma}-{candidate.number}",
        _frames(candidate),
        _object(candidate),
        f"pruned: {candidate.pruned_by}" if candidate.pruned_by else score,
        str(candidate.count),
        candidate.definition,
    ]


def _verb(verb: ExplainedVerb) -> Iterator[str]:
    verdict = f"{styled(verb.chosen, CYAN)}  {_GROUNDS[verb.decided_by]}" if verb.chosen and verb.decided_by else ""
    yield f"{styled(printable(verb.text), BOLD)}  {verdict or 'no answer'}"
    entries = ", ".join(
        f"{entry.lemma} ({entry.pos}) {entry.probability:.0%}" + ("" if entry.competes else " set aside")
        for entry in verb.entries
    )
    clauses = [["clause", _clause(clause)] for clause in verb.clauses] or [["clause", "none"]]
    yield from columns([*clauses, ["entries", entries]], [DIM, PLAIN])
    rows = [["", "sense", "frames", "object", "score", "count", "definition"], *map(_row, verb.candidates)]
    yield from columns(rows, [GREEN, CYAN, PLAIN, PLAIN, PLAIN, DIM, PLAIN])


def _sentence(sentence: ExplainedSentence) -> Iterator[str]:
    yield "\n".join(styled(line, BOLD) for line in wrapped(printable(sentence.text)))
    yield from ("\n".join(_verb(verb)) for verb in sentence.verbs)
    if sentence.reasons:
        yield render_reasons(sentence.reasons)
    elif not sentence.verbs:
        yield styled("No verb with a sense.", DIM)


def render(explanation: Explanation) -> str:
    blocks = [block for sentence in explanation.sentences for block in _sentence(sentence)]
    if not explanation.pruning and any(sentence.verbs for sentence in explanation.sentences):
        blocks.append(styled("Pruning is off: ✗ shows a misfit, but removes nothing.", DIM))
    return "\n\n".join(blocks)


def svg(explanation: Explanation) -> str:
    """The trees of every sentence, side by side."""
    several = len(explanation.sentences) > 1
    return concept_tree.svg(
        {
            f"sentence {number}, {dimension}" if several else dimension: tree
            for number, sentence in enumerate(explanation.sentences, 1)
            if sentence.reasons
            for dimension, tree in sentence.reasons.trees.items()
        }
    )
