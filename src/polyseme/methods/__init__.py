"""The ways to choose among a word's senses."""

from collections.abc import Callable
from importlib import import_module

from polyseme.errors import InputError
from polyseme.methods.method import Method, Preset


def _lazy(module: str, name: str) -> Callable[[], Method]:
    """Import a method when it is chosen: some need SciPy, which is slow to import."""
    return lambda: getattr(import_module(f"polyseme.methods.{module}"), name)()


PRESETS = {
    "neural": Preset(_lazy("neural", "Neural")),
    "rst": Preset(_lazy("trees", "RelevantSemanticTrees"), entries="any-pos", additive=False),
    "mfs": Preset(_lazy("frequency", "MostFrequent")),
    "werdy": Preset(_lazy("lesk", "Lesk"), pruning=True, entries="overlapping", threshold=20),
    "lesk": Preset(_lazy("lesk", "Lesk"), threshold=20),
    "degree": Preset(_lazy("degree", "Degree"), threshold=1),
    "pagerank": Preset(_lazy("pagerank", "PageRank")),
    "ims": Preset(_lazy("ims", "ItMakesSense"), additive=False),
}


def preset(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"unknown method {name!r}; choose from {', '.join(PRESETS)}")
    return PRESETS[name]
