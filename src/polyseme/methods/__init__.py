"""The ways to choose among a word's senses."""

from collections.abc import Callable
from importlib import import_module

from polyseme.errors import InputError
from polyseme.methods.method import Method, Preset

_LESK_THRESHOLD = 20  # on the development documents, a smaller overlap is worse than the most frequent sense


def _lazy(module: str, name: str, *arguments: object) -> Callable[[], Method]:
    """Import a method when it is chosen: some need SciPy, which is slow to import."""
    return lambda: getattr(import_module(f"polyseme.methods.{module}"), name)(*arguments)


def _trees(name: str, *arguments: object) -> Preset:
    return Preset(_lazy("trees", name, *arguments), entries="any-pos", additive=False)


PRESETS = {
    "neural": Preset(_lazy("neural", "Neural")),
    "rst": _trees("RelevantSemanticTrees"),
    "mfs": Preset(_lazy("frequency", "MostFrequent")),
    "werdy": Preset(_lazy("lesk", "Lesk"), pruning=True, threshold=_LESK_THRESHOLD),
    "lesk": Preset(_lazy("lesk", "Lesk"), threshold=_LESK_THRESHOLD),
    "degree": Preset(_lazy("degree", "Degree"), threshold=1),
    "pagerank": Preset(_lazy("pagerank", "PageRank")),
    "ims": Preset(_lazy("ims", "ItMakesSense"), additive=False),
    "rst-sum": _trees("AccumulatedValue"),
    **{f"rst-{name}": _trees("AccumulatedValue", [name]) for name in ("domains", "affect", "sumo", "taxonomy")},
}


def preset(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"unknown method {name!r}; choose from {', '.join(PRESETS)}")
    return PRESETS[name]
