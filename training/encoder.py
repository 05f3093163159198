"""The transformer that BERT and RoBERTa share, loaded from their published weights."""

from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from torch import Tensor, nn

from polyseme.analysis.pieces import DIGIT
from training.batches import Batch

Weights = dict[str, Tensor]

SHAPES = DIGIT + 1
_PUBLISHED_NAMES = {
    "out": "attention.output.dense",
    "norm1": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "norm2": "output.LayerNorm",
}


def read_pretrained(folder: Path) -> Weights:
    stored = load_file(folder / "model.safetensors")
    return {name.removeprefix("roberta."): values.float() for name, values in stored.items()}


def width_of(weights: Weights) -> int:
    return len(weights["embeddings.LayerNorm.bias"])


def _layer_weights(weights: Weights, number: int) -> Weights:
    prefix, found = f"encoder.layer.{number}", {}
    for kind in ("weight", "bias"):
        parts = [weights[f"{prefix}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
        found[f"qkv.{kind}"] = torch.cat(parts)
        found |= {f"{ours}.{kind}": weights[f"{prefix}.{theirs}.{kind}"] for ours, theirs in _PUBLISHED_NAMES.items()}
    return found


class Layer(nn.Module):
    def __init__(self, width: int, heads: int, epsilon: float, dropout: float) -> None:
        super().__init__()
        self.head_width, self.drop = width // heads, nn.Dropout(dropout)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.norm1, self.norm2 = nn.LayerNorm(width, epsilon), nn.LayerNorm(width, epsilon)

    def attend(self, x: Tensor, mask: Tensor) -> Tensor:
        query, key, value = self.qkv(x).unflatten(-1, (3, -1, self.head_width)).permute(2, 0, 3, 1, 4)
        seen = F.scaled_dot_product_attention(query, key, value, mask[:, None, None, :])
        return self.norm1(x + self.drop(self.out(seen.transpose(1, 2).flatten(2))))

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        x = self.attend(x, mask)
        return self.norm2(x + self.drop(self.down(F.gelu(self.up(x)))))


class Encoder(nn.Module):
    """`shape`, which starts at zero, gives an uncased model back the case of each word."""

    def __init__(
        self,
        weights: Weights,
        heads: int,
        epsilon: float,
        first_position: int = 0,
        dropout: float = 0,
        depth: int | None = None,
    ) -> None:
        super().__init__()
        self.width = width_of(weights)
        self.piece = nn.Embedding(*weights["embeddings.word_embeddings.weight"].shape)
        self.piece.load_state_dict({"weight": weights["embeddings.word_embeddings.weight"]})
        positions = weights["embeddings.position_embeddings.weight"][first_position:]
        self.position = nn.Parameter(positions + weights["embeddings.token_type_embeddings.weight"][0])
        self.shape = nn.Parameter(torch.zeros(SHAPES, self.width))
        self.norm = nn.LayerNorm(self.width, epsilon)
        self.norm.load_state_dict({kind: weights[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias")})
        self.layers = nn.ModuleList()
        for number in range(sum(name.endswith("intermediate.dense.bias") for name in weights))[:depth]:
            self.layers.append(Layer(self.width, heads, epsilon, dropout))
            self.layers[number].load_state_dict(_layer_weights(weights, number))

    def each_layer(self) -> list[Layer]:
        return [layer for layer in self.layers if isinstance(layer, Layer)]

    def forward(
        self, pieces: Tensor, mask: Tensor, shapes: Tensor | None = None, depth: int | None = None
    ) -> list[Tensor]:
        """The embeddings, and the state after each of the first `depth` layers."""
        x = self.piece(pieces) + self.position[: pieces.shape[1]]
        if shapes is not None:
            x = x + F.one_hot(shapes, SHAPES).to(x.dtype) @ self.shape
        states = [self.norm(x)]
        for layer in list(self.layers)[:depth]:
            states.append(layer(states[-1], mask))
        return states


def word_states(state: Tensor, batch: Batch) -> Tensor:
    """A word is the mean of its first and last piece. The root is the window's start piece."""
    first, last = (places[..., None].expand(-1, -1, state.shape[-1]) for places in (batch.first, batch.last))
    return (state.gather(1, first) + state.gather(1, last)) / 2
