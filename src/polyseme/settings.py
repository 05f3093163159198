"""What a tagger can be told."""

from dataclasses import dataclass
from typing import get_args

from polyseme.errors import InputError
from polyseme.methods import preset
from polyseme.methods.method import Entries


@dataclass(frozen=True)
class Settings:
    """The arguments of `polyseme.load`. None leaves a setting as the method has it."""

    method: str = "neural"
    min_confidence: float = 0
    pruning: bool | None = None
    backoff: bool | None = None
    entries: str | None = None
    coarse: bool = False
    threads: int | None = None

    def __post_init__(self) -> None:
        preset(self.method)
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"the minimum confidence is {self.min_confidence}; give a number from 0 to 1")
        if self.entries not in (None, *get_args(Entries)):
            raise InputError(f"unknown entries {self.entries!r}; choose from {', '.join(get_args(Entries))}")
        if self.threads is not None and self.threads < 1:
            raise InputError(f"cannot run on {self.threads} threads; give 1 or more")
