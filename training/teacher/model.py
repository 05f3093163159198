"""The teacher's network."""

import copy
from pathlib import Path

import torch
from torch import Tensor, nn

from training.batches import Batch
from training.device import half_precision
from training.encoder import Encoder, read_pretrained, width_of, word_states
from training.heads import Annotation, SenseHead, SyntaxHead
from training.treebank import Labels

HEAD_WIDTH, NORM_EPSILON, FIRST_POSITION = 64, 1e-5, 2  # RoBERTa's
DROPOUT, SYNTAX_DROPOUT = 0.1, 0.15
GLOSS_LAYERS, UNUSED_BY_GLOSSES = 4, 2  # glosses have their own copy of the layers just below the top two
SENSE_LAYERS, SYNTAX_LAYERS = 4, 5


def _mean(states: list[Tensor]) -> Tensor:
    return sum(states[1:], states[0]) / len(states)


class Teacher(nn.Module):
    def __init__(self, pretrained: Path, labels: Labels) -> None:
        super().__init__()
        weights = read_pretrained(pretrained)
        width = width_of(weights)
        self.encoder = Encoder(weights, max(width // HEAD_WIDTH, 1), NORM_EPSILON, FIRST_POSITION, DROPOUT)
        self.encoder.requires_grad_(False).layers.requires_grad_(True)
        layers = list(self.encoder.layers)
        self.fixed_gloss_depth = max(len(layers) - GLOSS_LAYERS - UNUSED_BY_GLOSSES, 0)
        self.gloss_layers = nn.ModuleList(copy.deepcopy(layers[self.fixed_gloss_depth :][:GLOSS_LAYERS]))
        self.word_head, self.gloss_head = SenseHead(width, 2 * width), SenseHead(2 * width, 2 * width)
        self.syntax = SyntaxHead(width, 2 * width, labels, SYNTAX_DROPOUT)
        self.log_scale = nn.Parameter(torch.tensor(3.0))

    @property
    def scale(self) -> Tensor:
        """What turns a cosine into a logit."""
        return self.log_scale.exp()

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each word's input to the sense head, from the top layers, and to the syntax head, from the middle ones."""
        states = self.encoder(batch.pieces, batch.mask)
        top, middle = states[-SENSE_LAYERS:], states[len(states) // 2 :: 2][:SYNTAX_LAYERS]
        return word_states(_mean(top), batch), word_states(_mean(middle), batch)

    def predict(self, batch: Batch) -> Annotation:
        with half_precision():
            top, middle = self(batch)
            return {"vector": self.word_head(top)} | self.syntax.predict(middle, batch.real)
