"""The default method: the model's logits, joined with other evidence by fitted weights."""

from collections.abc import Sequence

from polyseme.analysis.sentence import Sentence
from polyseme.recognition.entry import Target


class Neural:
    """Recognition has already weighed every candidate, since every method needs its entries and confidence."""

    def score(self, sentence: Sentence, targets: Sequence[Target]) -> Sequence[Sequence[float]]:
        return [target.beliefs for target in targets]
