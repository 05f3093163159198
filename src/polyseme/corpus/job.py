"""A whole job: records in batches, tagged on threads, processes or a cluster, and written in order."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from polyseme.corpus.inputs import Inputs
from polyseme.corpus.names import compression_of, format_of
from polyseme.corpus.records import Record
from polyseme.corpus.report import Report
from polyseme.corpus.task import Batch, Position, Result, Task
from polyseme.errors import InputError
from polyseme.formats import writers
from polyseme.settings import Settings
from polyseme.threads import usable_cores

Runner = Callable[[Task, Iterable[Batch], int | None], Generator[Result, None, None]]

_FORMATS = (*writers.FORMATS, "parquet")
_BATCH_CHARACTERS = 16_000  # under a second's work
_RECORD_COST = 40  # in characters, so that a batch of empty records ends too
_CORES_FOR_THREADS = 4  # beyond these, threads mostly wait for Python's lock
_CHARACTERS_FOR_PROCESSES = 200_000  # less than this is tagged before a process has started


@dataclass(frozen=True)
class Job:
    """The arguments of `polyseme tag`."""

    inputs: Inputs
    settings: Settings
    output: Path | None = None
    format: str | None = None
    extras: Sequence[str] = ()
    overwrite: bool = False
    workers: int | None = None
    progress: bool = True

    def run(self, runner: Runner) -> int:
        """Tag everything. Returns how many records were set aside."""
        if self.workers is not None and self.workers < 1:
            raise InputError(f"cannot run on {self.workers} workers; give 1 or more")
        if self.output is None or str(self.output) == "-":
            return self._to_standard_output(runner)
        return self._to_file(self.output, runner)

    def _task(self, usual: str, compression: str | None = None, is_styled: bool = False) -> Task:
        format = self.format or usual
        if format not in _FORMATS:
            raise InputError(f"unknown format {format!r}; choose from {', '.join(_FORMATS)}")
        if format != "parquet":
            return Task(self.settings, format, writers.chosen_extras(self.extras, format), compression, is_styled)
        task = Task(self.settings, format, writers.chosen_extras(self.extras), "zst")
        task.header()  # fails now, before earlier work is touched, if it is going to
        return task

    def _to_standard_output(self, runner: Runner) -> int:
        if self.format == "parquet":
            raise InputError("Parquet needs a file; name one with --output")
        is_terminal, stream = sys.stdout.isatty(), sys.stdout.buffer
        task = self._task("table" if is_terminal else "jsonl", is_styled=is_terminal)
        header, rejected = task.header(), 0
        with (
            Report(self.inputs, self.progress and not is_terminal) as report,
            closing(runner(task, self._batches(self.inputs, Position()), self.workers)) as results,
        ):
            for result in results:
                stream.writelines([header, result.data])
                stream.flush()
                report.add(result)
                header, rejected = b"", rejected + len(result.rejected)
        stream.write(header + task.footer())
        stream.flush()
        if rejected:
            report.say(f"{_counted(rejected)} set aside")
        return rejected

    def _to_file(self, path: Path, runner: Runner) -> int:
        from polyseme.corpus.output import OutputFile

        named = format_of(path)
        task = self._task(named if named in _FORMATS else "jsonl", compression_of(path))
        with (
            OutputFile(path, task, self.inputs, self.overwrite) as output,
            Report(self.inputs, self.progress) as report,
        ):
            records = output.start()
            if output.position.records:
                report.say(f"resuming {path} after {_counted(output.position.records)}")
            with closing(runner(task, self._batches(records, output.position), self.workers)) as results:
                for result in results:
                    output.write(result)
                    report.add(result)
            output.finish()
        if output.rejected:
            report.say(f"{_counted(output.rejected)} set aside in {output.rejected_path}")
        return output.rejected

    def _batches(self, records: Iterable[Record], position: Position) -> Iterator[Batch]:
        own: list[Record] = []
        size = 0
        for record in records:
            own.append(record)
            position = position.after(record)
            size += len(record.source.text) + _RECORD_COST
            if size >= _BATCH_CHARACTERS:
                yield Batch(own, position, self.inputs.bytes_read)
                own, size = [], 0
        if own:
            yield Batch(own, position, self.inputs.bytes_read)


def run_here(task: Task, batches: Iterable[Batch], workers: int | None) -> Generator[Result, None, None]:
    """On the tagger's threads, or on processes where there are the cores and the batches for them."""
    cores = task.settings.threads or usable_cores()
    if workers is None and cores > _CORES_FOR_THREADS:
        batches = iter(batches)
        opening, size = [], 0
        for batch in batches:
            opening.append(batch)
            size += sum(len(record.source.text) + _RECORD_COST for record in batch.records)
            if size >= _CHARACTERS_FOR_PROCESSES and len(opening) > _CORES_FOR_THREADS:
                workers = cores
                break
        batches = chain(iter(opening), batches)
    if workers is None or workers == 1:
        yield from task.run_all(batches)
    else:
        from polyseme.corpus import processes

        yield from processes.run_all(task, batches, workers)


def _counted(records: int) -> str:
    return f"{records:,} record{'s' * (records != 1)}"
