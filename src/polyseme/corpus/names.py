"""What a file's name says about its content."""

from pathlib import Path

_COMPRESSIONS = {".gz": "gz", ".gzip": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst", ".zstd": "zst"}
_ALIASES = {"ndjson": "jsonl", "json": "jsonl", "pq": "parquet", "htm": "html"}


def compression_of(path: Path) -> str | None:
    return _COMPRESSIONS.get(path.suffix.lower())


def format_of(path: Path) -> str:
    """`jsonl` for `news.NDJSON.gz`, and any other suffix as it is."""
    suffix = (Path(path.stem) if compression_of(path) else path).suffix.lower().removeprefix(".")
    return _ALIASES.get(suffix, suffix)
