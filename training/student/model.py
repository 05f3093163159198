"""The student's network, and the files that `training.export` reads."""

import json
import re
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from training.batches import Batch
from training.device import DEVICE, half_precision
from training.encoder import Encoder, read_pretrained, word_states
from training.graph import ATTENTION_HEADS, NORM_EPSILON
from training.heads import Annotation, SenseHead, SyntaxHead
from training.treebank import Labels

DEPTH = 6


class Student(nn.Module):
    def __init__(self, pretrained: Path, labels: Labels) -> None:
        super().__init__()
        self.encoder = Encoder(read_pretrained(pretrained), ATTENTION_HEADS, NORM_EPSILON, depth=DEPTH)
        width = self.encoder.width
        self.sense, self.syntax = SenseHead(width, 4 * width), SyntaxHead(width, 2 * width, labels)

    def forward(self, batch: Batch) -> Tensor:
        """Each word's input to both heads."""
        return word_states(self.encoder(batch.pieces, batch.mask, batch.shapes)[-1], batch)

    def predict(self, batch: Batch) -> Annotation:
        with half_precision():
            words = self(batch)
            return {"vector": self.sense(words)} | self.syntax.predict(words, batch.real)


def stored_name(name: str) -> str:
    """In the file, a head's weights are named after the layer that it reads: `sense.6.up.bias`."""
    return re.sub(r"^(sense|syntax)\.", rf"\1.{DEPTH}.", name)


def save_student(model: nn.Module, table: Tensor, labels: Labels, scale: float, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    weights = {stored_name(name): values.half().cpu().contiguous() for name, values in model.state_dict().items()}
    save_file(weights, folder / "encoder.safetensors")
    levels = (table / table.abs().amax(1, keepdim=True) * 127).round()  # only a row's direction matters
    np.save(folder / "senses.npy", levels.to(torch.int8).cpu().numpy())
    (folder / "labels.json").write_text(json.dumps({"labels": labels, "scale": scale}))


def load_student(pretrained: Path, folder: Path) -> tuple[Student, Tensor, Labels, float]:
    """What `save_student` was given."""
    settings, stored = json.loads((folder / "labels.json").read_text()), load_file(folder / "encoder.safetensors")
    model = Student(pretrained, settings["labels"])
    model.load_state_dict({name: stored[stored_name(name)] for name in model.state_dict()})
    table = nn.functional.normalize(torch.from_numpy(np.load(folder / "senses.npy")).float())
    return model.to(DEVICE), table.to(DEVICE), settings["labels"], settings["scale"]
