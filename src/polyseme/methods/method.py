"""The one interface of all methods."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from polyseme.analysis.sentence import Sentence
from polyseme.recognition.entry import Target

NO_ANSWER = float("-inf")
# Whose senses a method chooses among: those of the entry that the fitted weights find likeliest; of its words in
# any part of speech; or, for a verb, of all the verb entries that overlap there, as in the Werdy paper.
Entries = Literal["likeliest", "any-pos", "overlapping"]


class Method(Protocol):
    """Scores candidates. Pruning, back-off, clusters and overlaps are applied around it."""

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        """For each target, a score for each of its senses: higher is better, NO_ANSWER where it has none."""
        ...


@dataclass(frozen=True)
class Preset:
    """A method by name, with the settings that it has unless the user gives others."""

    build: Callable[[], Method]
    pruning: bool = False
    backoff: bool = True
    entries: Entries = "likeliest"
    threshold: float = NO_ANSWER  # with back-off, a best score below this is not trusted
    additive: bool = True  # whether a cluster scores the sum of its senses, or only its best one
