"""Data that may not be shipped: fetched on first need from pinned addresses, checked, and kept in a cache."""

import os
import shutil
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from polyseme.errors import InputError, UnavailableError


class Resource(NamedTuple):
    name: str
    description: str
    licence: str
    files: list[str]

    @property
    def size(self) -> int:
        return sum(_index()["files"][file]["bytes"] for file in self.files)

    @property
    def is_cached(self) -> bool:
        return all((cache_folder() / file).is_file() for file in self.files)


@cache
def _index() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / "downloads.toml").read_text("utf-8"))


def cache_folder() -> Path:
    return Path(os.environ.get("POLYSEME_CACHE") or platformdirs.user_cache_path("polyseme")).expanduser()


def resources() -> list[Resource]:
    return [Resource(name, **fields) for name, fields in _index()["resources"].items()]


def resource(name: str) -> Resource:
    if name not in _index()["resources"]:
        raise InputError(f"unknown data {name!r}; choose from {', '.join(_index()['resources'])}")
    return Resource(name, **_index()["resources"][name])


def _copy(source: str, target: str, _: Any) -> None:
    shutil.copyfile(Path(source).expanduser(), target)


def fetch(file: str) -> Path:
    """The checked copy of a pinned file in the cache. A missing or damaged one is fetched anew."""
    import pooch  # slow to import, and the default method never gets here

    pinned, mirror = _index()["files"][file], os.environ.get("POLYSEME_MIRROR")
    address = f"{mirror.rstrip('/')}/{file}" if mirror else pinned["url"]
    target = cache_folder() / file
    pooch.get_logger().disabled = True
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UnavailableError(f"cannot write to {cache_folder()}; set POLYSEME_CACHE to a writable folder") from error
    downloader = None if address.startswith(("http://", "https://")) else _copy
    try:
        return Path(pooch.retrieve(address, pinned["sha256"], target.name, target.parent, downloader=downloader))
    except (OSError, ValueError) as error:
        name = next(own.name for own in resources() if file in own.files)
        cause = "has the wrong checksum" if "hash" in str(error) else f"cannot be fetched ({type(error).__name__})"
        raise UnavailableError(
            f"the {name} data is not available: {address} {cause}; run `polyseme data {name}` while online, "
            f"or set POLYSEME_MIRROR to a folder or URL that holds {file}"
        ) from error
