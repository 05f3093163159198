"""WordNet 3.0 senses for English words, phrasal verbs and idioms."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from polyseme.errors import InputError, NotInWordNetError, PolysemeError, UnavailableError

if TYPE_CHECKING:
    from polyseme.analysis.sentence import Sentence, Token
    from polyseme.analysis.source import Mark, Source, Tree
    from polyseme.clause import Clause, Constituent, Triple
    from polyseme.document import Alternative, Document, Mention
    from polyseme.explanation import explain
    from polyseme.lexicon import Sense, Synset, lookup
    from polyseme.lexicon.linked import Concept
    from polyseme.tagger import Tagger, load

__all__ = [
    "Alternative",
    "Clause",
    "Concept",
    "Constituent",
    "Document",
    "InputError",
    "Mark",
    "Mention",
    "NotInWordNetError",
    "PolysemeError",
    "Sense",
    "Sentence",
    "Source",
    "Synset",
    "Tagger",
    "Token",
    "Tree",
    "Triple",
    "UnavailableError",
    "explain",
    "load",
    "lookup",
]
# Searched in order on first use, so that `polyseme --help` imports neither NumPy nor the model's runtime.
_HOMES = (
    "lexicon",
    "analysis.source",
    "analysis.sentence",
    "clause",
    "document",
    "tagger",
    "explanation",
    "lexicon.linked",
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"polyseme.{home}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
    raise AttributeError(f"module 'polyseme' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
