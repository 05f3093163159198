"""Score a model on the development data. Training never reads a test set."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from polyseme.lexicon.compiler import PARTS_OF_SPEECH
from polyseme.lexicon.tables import tables
from training.annotation import Predict, annotate
from training.batches import Stream
from training.choices import NONE, Choices
from training.corpora import Corpora
from training.device import tensor
from training.heads import IMPOSSIBLE, Annotation
from training.pieces import Pieces
from training.text import Document, Text

WINDOW_PIECES, BATCH_PIECES = 126, 16384


def _right_senses(vectors: Tensor, table: Tensor, choices: Choices) -> dict[str, Tensor]:
    scores = torch.einsum("id,icd->ic", choices.pool(vectors), table.float()[choices.candidates])
    best = scores.masked_fill(choices.candidates == NONE, IMPOSSIBLE).argmax(1)
    right = choices.gold.gather(1, best[:, None])[:, 0]
    pos = tensor(tables().synset_pos[choices.candidates[:, 0].tolist()])
    return {"senses": right, "verbs": right[pos == PARTS_OF_SPEECH.index("v")]}


def _right_syntax(found: Annotation, gold: dict[str, list[int]]) -> dict[str, Tensor]:
    right = {part: found[part] == tensor(values) for part, values in gold.items()}
    return {"UPOS": right["upos"], "UAS": right["head"], "LAS": right["head"] & right["relation"]}


def development_scores(
    predict: Predict, cut: Callable[[list[str]], Pieces], table: Tensor, corpora: Corpora
) -> dict[str, float]:
    """Percentages right: SemCor's senses with the entries given, and EWT's syntax with relation subtypes counted."""

    def annotated(documents: list[Document]) -> Annotation:
        stream = Stream(Text(documents), cut)
        with torch.compiler.set_stance("force_eager"):  # too little work to repay compiling
            return annotate(predict, stream, stream.windows([WINDOW_PIECES], np.random.default_rng(0)), BATCH_PIECES)

    senses, syntax = corpora.development_senses, corpora.development_syntax
    right = _right_senses(annotated(senses.documents)["vector"], table, Choices.of(senses.instances))
    right |= _right_syntax(annotated(syntax.documents), syntax.numbered(corpora.syntax.labels()))
    return {name: round(100 * flags.float().mean().item(), 1) for name, flags in right.items()}
