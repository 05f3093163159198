"""Arrays that are derived once from downloaded files and then kept in the cache."""

import threading
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from polyseme.downloads import cache_folder

Arrays = dict[str, NDArray[Any]]
_VERSION = 1  # raise it when a derivation or a pinned file changes
_DAMAGE = (OSError, EOFError, KeyError, ValueError, RuntimeError, BadZipFile)
_one_at_a_time = threading.RLock()


def stored(name: str, derive: Callable[[], Arrays]) -> Arrays:
    """The arrays called `name`, derived anew if their file is missing or damaged.

    Processes need no lock: each renames a whole file into place, and all write the same.
    """
    path = cache_folder() / "derived" / f"{name}-{_VERSION}.npz"
    with _one_at_a_time:
        with suppress(*_DAMAGE):
            return _read(path)
        arrays = derive()
        with suppress(OSError):  # a cache that was filled ahead may be read-only; that costs only time
            _write(path, arrays)
        return arrays


def _read(path: Path) -> Arrays:
    """The archive's checksums vouch for the arrays, and its own list of them for none being lost."""
    with ZipFile(path) as archive:
        return {
            name: np.load(BytesIO(archive.read(f"{name}.npy"))) for name in archive.read("contents").decode().split()
        }


def _write(path: Path, arrays: Arrays) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        with ZipFile(draft, "w") as archive:
            archive.writestr("contents", " ".join(arrays))
            for name, array in arrays.items():
                with archive.open(f"{name}.npy", "w") as member:
                    np.save(member, array)
        draft.replace(path)
