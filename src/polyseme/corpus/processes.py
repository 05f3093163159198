"""Batches on worker processes, for the cores that Python's lock keeps threads from filling."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection
from typing import Any

from polyseme.corpus.task import Batch, Result, Task
from polyseme.errors import UnavailableError
from polyseme.threads import map_in_order

_AHEAD = 4  # batches a worker
_GRACE_SECONDS = 1
# Held by a worker unless it is tagging. One that ended halfway through sending a result would hang its pool.
_not_tagging = threading.Lock()


class _Pool(ProcessPoolExecutor):
    """Its workers ignore Ctrl-C, and end when it does, even if it is killed or they are deep in a long document."""

    def __init__(self, workers: int) -> None:
        self._unstarted = workers
        theirs, self._lifeline = multiprocessing.Pipe(duplex=False)
        super().__init__(workers, multiprocessing.get_context("spawn"), _start_worker, (theirs,))

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        if not self._unstarted:
            return super().submit(work, *arguments, **named)
        self._unstarted -= 1
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, so it covers the worker's imports too
        try:
            return super().submit(work, *arguments, **named)
        finally:
            signal.signal(signal.SIGINT, handler)

    def close(self) -> None:
        cut = threading.Timer(_GRACE_SECONDS, self._lifeline.close)
        cut.start()
        self.shutdown(cancel_futures=True)
        cut.cancel()


def _start_worker(lifeline: Connection) -> None:
    def end_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        _not_tagging.acquire(timeout=2 * _GRACE_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _not_tagging.acquire()
    threading.Thread(target=end_when_cut, daemon=True).start()


@cache
def _first_copy(task: Task) -> Task:
    """Each batch comes with a new copy of the task; the first holds the loaded tagger."""
    return task


def _run(work: tuple[Task, Batch]) -> Result:
    task, batch = work
    _not_tagging.release()
    try:
        return _first_copy(task).run(batch)
    finally:
        _not_tagging.acquire()


def run_all(task: Task, batches: Iterable[Batch], workers: int) -> Generator[Result, None, None]:
    own, pool = task.on_one_thread(), _Pool(workers)
    try:
        yield from map_in_order(pool, _run, ((own, batch) for batch in batches), _AHEAD * workers)
    except BrokenProcessPool as error:
        raise UnavailableError("a worker was killed, perhaps for lack of memory; use fewer --workers") from error
    finally:
        pool.close()
