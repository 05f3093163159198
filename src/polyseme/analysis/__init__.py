"""From text to sentences: words, windows, the encoder, the tree, clauses."""

import os
from pathlib import Path

# Unless this is set before it is imported, ONNX Runtime tries to report its use to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

MODEL = Path(__file__).parents[1] / "data" / "model"
