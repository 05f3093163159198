"""What a job says on standard error: bad records, foreign text, and how far it has come."""

import sys
import time
from typing import TYPE_CHECKING

from polyseme.corpus.inputs import Inputs
from polyseme.corpus.task import Result
from polyseme.formats.terminal import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_BAR = 1


class Report:
    """Use it in a `with` block."""

    def __init__(self, inputs: Inputs, has_bar: bool) -> None:
        self._inputs, self._has_bar = inputs, has_bar and sys.stderr.isatty()
        self._bar: Progress | None = None
        self._words, self._started = 0, time.monotonic()

    def __enter__(self) -> "Report":
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self._bar:
            if error is None and (total := self._bar.tasks[0].total):
                self._bar.update(self._bar.task_ids[0], completed=total)
            self._bar.stop()

    def say(self, message: str) -> None:
        sys.stderr.write(f"polyseme: {printable(message)}\n")

    def add(self, result: Result) -> None:
        for place, _, problem in result.rejected:
            self.say(f"set aside {place}: {problem}")
        for place in result.foreign:
            self.say(f"{place}: the text is not English, so it is not tagged")
        self._words += result.words
        seconds = time.monotonic() - self._started
        if self._has_bar and seconds >= _SECONDS_BEFORE_BAR:
            self._bar = self._bar or _start_bar(self._inputs.total_bytes())
            counts = f"{result.end.records:,} records, {self._words / seconds:,.0f} words/s"
            self._bar.update(self._bar.task_ids[0], completed=result.bytes_read, description=counts)


def _start_bar(total: int | None) -> "Progress":
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.TaskProgressColumn(), "{task.description}", progress.TimeRemainingColumn()
    bar = progress.Progress(*columns, console=Console(stderr=True), refresh_per_second=2, redirect_stdout=False)
    bar.add_task("", total=total)
    bar.start()
    return bar
