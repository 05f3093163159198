"""Batches on worker processes, for the cores that Python's lock keeps threads from filling."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any

from polyseme.corpus.task import Batch, Result, Task
from polyseme.errors import UnavailableError
from polyseme.threads import map_in_order

_AHEAD = 4  # batches a worker


class _Pool(ProcessPoolExecutor):
    def submit(self, work: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        """Workers start here, and inherit being deaf to Ctrl-C: it is for their parent to stop them."""
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return super().submit(work, *arguments, **named)
        finally:
            signal.signal(signal.SIGINT, handler)


def _end_with_parent() -> None:
    """Otherwise the workers of a killed job would wait for it for ever."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@cache
def _first_copy(task: Task) -> Task:
    """Each batch comes with a new copy of the task; the first holds the loaded tagger."""
    return task


def _run(work: tuple[Task, Batch]) -> Result:
    task, batch = work
    return _first_copy(task).run(batch)


def run_all(task: Task, batches: Iterable[Batch], workers: int) -> Generator[Result, None, None]:
    own = task.on_one_thread()
    pool = _Pool(workers, multiprocessing.get_context("spawn"), _end_with_parent)
    try:
        yield from map_in_order(pool, _run, ((own, batch) for batch in batches), _AHEAD * workers)
    except BrokenProcessPool as error:
        raise UnavailableError(
            "a worker was killed, perhaps for lack of memory; run again with fewer --workers"
        ) from error
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.terminate()  # a long document would keep it for minutes
        raise
    finally:
        pool.shutdown(cancel_futures=True)
