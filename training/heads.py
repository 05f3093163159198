"""What teacher and student both put on top of their encoders: a head for senses and a head for syntax."""

from typing import cast

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.device import arange
from training.treebank import Labels

Annotation = dict[str, Tensor]  # of words: "vector", and the parts of SYNTAX

SYNTAX = ("upos", "xpos", "head", "relation")  # a head is given by its distance from the word; a root's is 0
SENSE_WIDTH, ARC_WIDTH, RELATION_WIDTH = 256, 128, 192
REACH = 24  # heads further away share one bias
UPOS_WEIGHT, XPOS_WEIGHT = 0.6, 0.3
IMPOSSIBLE = -1e4  # a score; finite, so that gradients stay so
_IGNORED = -100  # as a target of `cross_entropy`


class SenseHead(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.up, self.down = nn.Linear(width, hidden), nn.Linear(hidden, SENSE_WIDTH)
        self.direct = nn.Linear(width, SENSE_WIDTH, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        return F.normalize((self.direct(x) + self.down(F.gelu(self.up(x)))).float(), dim=-1)


class SyntaxHead(nn.Module):
    def __init__(self, width: int, hidden: int, labels: Labels, dropout: float = 0) -> None:
        super().__init__()
        self.sizes = [len(labels["upos"]), len(labels["xpos"]), ARC_WIDTH, ARC_WIDTH, RELATION_WIDTH, RELATION_WIDTH]
        self.body = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(width, hidden),
            nn.GELU(),
            nn.Dropout(dropout),
            nn.Linear(hidden, sum(self.sizes)),
        )
        self.distance = nn.Parameter(torch.zeros(2 * REACH + 1))
        self.relation = nn.Linear(RELATION_WIDTH, len(labels["relation"]))

    @property
    def up(self) -> nn.Linear:
        return cast(nn.Linear, self.body[1])

    @property
    def down(self) -> nn.Linear:
        return cast(nn.Linear, self.body[4])

    def forward(self, words: Tensor, real: Tensor) -> tuple[Tensor, ...]:
        """Scores for UPOS, XPOS and `arcs[window, dependent, head]`, and the two halves of a relation's input."""
        upos, xpos, query, key, as_dependent, as_head = self.body(words).split(self.sizes, -1)
        slots = arange(words.shape[1])
        gaps = (slots[None] - slots[:, None]).clamp(-REACH, REACH) + REACH
        arcs = (query @ key.transpose(1, 2)).float() / ARC_WIDTH**0.5 + self.distance[gaps] * (slots > 0)
        return upos, xpos, arcs.masked_fill(~(real | (slots == 0))[:, None], IMPOSSIBLE), as_dependent, as_head

    def relations(self, as_dependent: Tensor, as_head: Tensor, heads: Tensor) -> Tensor:
        return self.relation(F.gelu(as_dependent + as_head.gather(1, heads[..., None].expand_as(as_head))))

    def predict(self, words: Tensor, real: Tensor) -> Annotation:
        """Each word gets its best head, whether or not these make a tree."""
        upos, xpos, arcs, as_dependent, as_head = self(words, real)
        slots = arange(words.shape[1])
        heads = arcs.masked_fill(slots[None] == slots[:, None], IMPOSSIBLE).argmax(-1)
        return {
            "upos": upos.argmax(-1),
            "xpos": xpos.argmax(-1),
            "head": torch.where(heads > 0, heads - slots, 0),
            "relation": self.relations(as_dependent, as_head, heads).argmax(-1),
        }

    def loss(self, words: Tensor, real: Tensor, gold: Annotation) -> Tensor:
        def entropy(scores: Tensor, target: Tensor) -> Tensor:
            return F.cross_entropy(scores.flatten(0, 1).float(), target.masked_fill(~real, _IGNORED).flatten())

        upos, xpos, arcs, as_dependent, as_head = self(words, real)
        heads = torch.where(gold["head"] != 0, gold["head"] + arange(words.shape[1]), 0) * real
        tree = entropy(arcs, heads) + entropy(self.relations(as_dependent, as_head, heads), gold["relation"])
        return tree + UPOS_WEIGHT * entropy(upos, gold["upos"]) + XPOS_WEIGHT * entropy(xpos, gold["xpos"])
