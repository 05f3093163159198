"""Makes the files that Polyseme ships. Not installed."""

import polyseme.analysis  # noqa: F401  It must come before ONNX Runtime, to keep that off the network.
