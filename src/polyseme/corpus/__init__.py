"""Tagging at any scale: files and folders in, one output that can be resumed. `job.Job` is `polyseme tag`."""

import os

# ONNX Runtime reports to Microsoft unless this is set before it is imported, in the command and in each worker.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
