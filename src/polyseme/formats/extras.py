"""What `--add` can write, under the same names in every format."""

from collections.abc import Collection
from typing import Any

from polyseme.caches import remembered
from polyseme.clause import Clause, Constituent
from polyseme.document import Document
from polyseme.errors import InputError
from polyseme.formats.dictionary import entry_fields
from polyseme.lexicon import Sense

ROLES = ("subject", "verb", "indirect_object", "object", "complement")
_FIELDS = {
    "supersense": ("supersense",),
    "dictionary": ("examples", "synonyms", "antonyms", "hypernyms"),
    "labels": ("domains", "affect", "sumo"),
    "ili": ("ili",),
}


def parts_of(clause: Clause) -> list[tuple[str, Constituent]]:
    """The constituents that a clause has, each with its role in words."""
    parts = [(role.replace("_", " "), getattr(clause, role)) for role in ROLES]
    return [(role, part) for role, part in parts if part] + [("adverbial", part) for part in clause.adverbials]


def check_tokens(document: Document) -> None:
    """Refuse a document that was read back from JSON Lines without its tokens."""
    if document.mentions and not document.sentences:
        raise InputError("the document was stored without its tokens; tag its text again, or store it with --add full")


def field_names(extras: Collection[str]) -> tuple[str, ...]:
    return tuple(name for extra, names in _FIELDS.items() if extra in extras for name in names)


def extra_fields(sense: Sense, extras: Collection[str]) -> dict[str, Any]:
    """Each value is a string or a list of strings."""
    fields: dict[str, Any] = {}
    for extra in _FIELDS:
        if extra in extras:
            fields |= _fields(sense, extra)
    return fields


def flat_fields(sense: Sense, extras: Collection[str], separator: str) -> dict[str, str]:
    """For formats that have no lists."""
    fields = extra_fields(sense, extras).items()
    return {name: value if isinstance(value, str) else separator.join(value) for name, value in fields}


@remembered
def _fields(sense: Sense, extra: str) -> dict[str, Any]:
    if extra == "supersense":
        return {"supersense": sense.supersense}
    if extra == "dictionary":
        found = entry_fields(sense)
    else:
        from polyseme.lexicon import linked

        found = {"ili": linked.ili(sense)} if extra == "ili" else linked.labels(sense)
    return {name: found[name] for name in _FIELDS[extra]}
