"""From Polyseme's senses to those of any wordnet that `wn` 1.x has loaded, by the interlingual index."""

from typing import Any

from polyseme.lexicon import Sense, Synset
from polyseme.lexicon.linked import ili


def to_wn(meaning: Sense | Synset, wordnet: Any) -> Any:
    """A `wn.Wordnet`'s `Sense` for a sense, or its `Synset` for a synset; None if it has no such thing."""
    synsets = wordnet.synsets(ili=ili(meaning))
    if isinstance(meaning, Synset):
        return next(iter(synsets), None)
    senses = (sense for synset in synsets for sense in synset.senses())
    return next((sense for sense in senses if sense.word().lemma().lower().replace(" ", "_") == meaning.lemma), None)
