"""An output file that appears when it is whole, and can be resumed until then.

The work is kept in a folder beside it. Results are appended to files there, and a journal says how much of them
counts. It is replaced in one step, after the results are on disk, so whatever follows its sizes can be cut off.
"""

import json
import os
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout
from xopen import xopen

from polyseme.analysis import MODEL
from polyseme.corpus.inputs import REJECTED_SUFFIX, WORK_SUFFIX, Inputs
from polyseme.corpus.records import Record
from polyseme.corpus.task import Position, Result, Task
from polyseme.errors import InputError, UnavailableError

_SECONDS_BETWEEN_SAVES = 1
_WORK_FILES = ("journal", "journal.new", "data", "rejected", "finished")


class OutputFile:
    """In a `with` block: `start`, `write` for each batch, `finish`."""

    def __init__(self, path: Path, task: Task, inputs: Inputs, overwrite: bool) -> None:
        self.name = path
        self.path = path.resolve() if path.is_symlink() else path
        self.rejected_path = self.path.parent / (self.path.name + REJECTED_SUFFIX)
        self.folder = self.path.parent / (self.path.name + WORK_SUFFIX)
        self.position, self.rejected = Position(), 0
        self._task, self._inputs, self._overwrite = task, inputs, overwrite
        self._settings = (
            task.choices() | inputs.choices() | {"version": version("polyseme"), "model": _model_checksum()}
        )
        self._files: dict[str, IO[bytes]] = {}
        self._stack = ExitStack()
        self._saved_at = 0.0

    def __enter__(self) -> "OutputFile":
        self._check_paths()
        with self._writing():
            self.folder.mkdir(exist_ok=True)
            try:
                self._stack.enter_context(FileLock(self.folder / "lock", timeout=0))
            except Timeout as error:
                raise InputError(f"another job is writing {self.name}; wait for it, or name another file") from error
        return self

    def __exit__(self, *_: object) -> None:
        for file in self._files.values():
            with suppress(OSError):  # what a full disk refuses now is past the journal's sizes
                file.close()
        is_over = not (self.folder / "journal").exists()
        if is_over:
            self._clear()
        self._stack.close()
        if is_over:
            with suppress(OSError):
                (self.folder / "lock").unlink(missing_ok=True)
                self.folder.rmdir()

    def _check_paths(self) -> None:
        if not self.path.parent.is_dir():
            raise InputError(f"cannot write {self.name}: there is no folder {self.path.parent}; create it first")
        if self.path.exists() and not self.path.is_file():
            raise InputError(f"cannot write {self.name}: it is a folder or a device; name a file")
        for path in filter(Path.exists, (self.path, self.rejected_path)):
            if self._inputs.include(path):
                raise InputError(f"{path} is one of the inputs; write to another file, outside the input's folder")
            is_this_jobs = path == self.rejected_path and self.folder.exists()
            if not self._overwrite and not is_this_jobs:
                raise InputError(f"{path} exists; name another file, or add --overwrite")
        if self.folder.exists() and not {path.name for path in self.folder.iterdir()} <= {*_WORK_FILES, "lock"}:
            raise InputError(f"{self.folder} is in the way; move it, or name another file")

    def start(self) -> Iterator[Record]:
        """The records that are still to do."""
        records = iter(self._inputs)
        if (self.folder / "journal").exists():
            obstacle = self._resume(records)
            if obstacle is None:
                return records
            if not self._overwrite or (self.position.records and self._inputs.is_stream):
                remedy = f"delete {self.folder}" if self._inputs.is_stream else "add --overwrite"
                raise InputError(f"cannot resume {self.name}: {obstacle}; run it as before, or {remedy} to start again")
        self.position = Position()
        with self._writing():
            self._clear()
            self._open({"data": 0, "rejected": 0})
            self._files["data"].write(self._task.header())
        return iter(self._inputs)

    def _resume(self, records: Iterator[Record]) -> str | None:
        """Skip the records that are done. Returns what stands in the way, if anything."""
        try:
            journal = json.loads((self.folder / "journal").read_bytes())
            settings, sizes, done = journal["settings"], journal["sizes"], Position(*journal["position"])
            is_whole = all((self.folder / name).stat().st_size >= size for name, size in sizes.items())
        except (ValueError, LookupError, TypeError, FileNotFoundError):
            is_whole = False
        if not is_whole:
            return f"{self.folder} is damaged"
        for name, value in self._settings.items():
            if settings.get(name) != value:
                return f"it was started with {name.replace('_', '-')} {settings.get(name)!r}, not {value!r}"
        for record in islice(records, done.records):
            self.position = self.position.after(record)
        if self.position != done:
            return f"its first {done.records:,} records are not the same as before"
        self.rejected = journal["rejected"]
        with self._writing():
            self._open(sizes)
        return None

    def _open(self, sizes: dict[str, int]) -> None:
        for name, size in sizes.items():
            self._files[name] = (self.folder / name).open("ab")
            self._files[name].truncate(size)
            self._files[name].seek(size)

    def _clear(self) -> None:
        for name in _WORK_FILES:
            (self.folder / name).unlink(missing_ok=True)

    def write(self, result: Result) -> None:
        with self._writing():
            self._files["data"].write(result.data)
            for record in result.rejected:
                line = json.dumps({"place": record.place, "problem": record.problem, "content": record.source.text})
                self._files["rejected"].write(line.encode() + b"\n")
            self.position = result.end
            self.rejected += len(result.rejected)
            if time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
                self._save()

    def _save(self) -> None:
        for file in self._files.values():
            _sync(file)
        sizes = {name: file.tell() for name, file in self._files.items()}
        journal = {"settings": self._settings, "position": self.position, "rejected": self.rejected, "sizes": sizes}
        with (self.folder / "journal.new").open("w") as new:
            json.dump(journal, new)
            _sync(new)
        (self.folder / "journal.new").replace(self.folder / "journal")
        self._saved_at = time.monotonic()

    def finish(self) -> None:
        with self._writing():
            self._save()
            self._files["data"].write(self._task.footer())
            _sync(self._files["data"])
            for file in self._files.values():
                file.close()
            whole = self._as_parquet() if self._task.format == "parquet" else self.folder / "data"
            if self.rejected:
                shutil.copyfile(self.folder / "rejected", self.rejected_path)
            else:
                self.rejected_path.unlink(missing_ok=True)
            whole.replace(self.path)
            (self.folder / "journal").unlink()

    def _as_parquet(self) -> Path:
        from polyseme.corpus import parquet

        with xopen(self.folder / "data", "rb", threads=0) as stream, (self.folder / "finished").open("wb") as file:
            parquet.convert(stream, file)
            _sync(file)
        return self.folder / "finished"

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnavailableError(
                f"cannot write {self.name}: {error.strerror or error}; put that right and run again to resume"
            ) from error


def _model_checksum() -> str:
    """Two installations from a repository can share a version and differ in their model."""
    checksum = 0
    for path in sorted(MODEL.iterdir()):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


def _sync(file: IO[Any]) -> None:
    file.flush()
    os.fsync(file.fileno())
