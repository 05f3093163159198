"""From text to sentences: words, windows, the encoder, the tree, clauses."""

from pathlib import Path

MODEL = Path(__file__).parents[1] / "data" / "model"
