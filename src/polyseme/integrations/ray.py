"""A job on Ray Data, with a model in each actor. Files are read and written by the machine that runs the command."""

import logging
import os
import pickle
import secrets
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import redirect_stdout
from typing import Any
from unittest import mock

from polyseme.corpus.task import Batch, Result, Task
from polyseme.errors import PolysemeError, UnavailableError, missing_extra
from polyseme.threads import usable_cores

# Ray Data cannot be fed from a stream, so it gets the job in rounds, each long beside the start of its actors.
_BYTES_AN_ACTOR = 8_000_000


class _Actor:
    def __init__(self, task: Task) -> None:
        self.task = task

    def __call__(self, row: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"result": pickle.dumps(self.task.run(pickle.loads(row["batch"])))}
        except PolysemeError as error:  # raised here, it would reach the user inside Ray's traceback
            return {"result": pickle.dumps(error)}


def _connect(address: str, workers: int | None) -> Any:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address == "local":
        os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex())  # or Ray writes one into the user's home
        # Read on import. Otherwise Ray finds its address by a route to a public server, and listens on the network.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    try:
        import ray.data
    except ImportError as error:
        raise missing_extra("--ray needs Ray", "ray") from error

    quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    if address == "local":
        # Even with the dashboard and usage statistics off, Ray's API server asks the clouds' metadata addresses where
        # it runs, and no option stops it; nothing here needs that server. Looking for TPUs would ask Google's.
        with mock.patch("ray._private.node.Node.start_api_server"):
            cores = workers or usable_cores()
            ray.init("local", num_cpus=cores, num_gpus=0, resources={"TPU": 0}, include_dashboard=False, **quiet)
    else:
        try:
            ray.init(address, **quiet)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise UnavailableError(f"cannot join Ray at {address} ({error}); start it, or use --ray local") from error
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    return ray


def run_all(address: str, task: Task, batches: Iterable[Batch], workers: int | None) -> Generator[Result, None, None]:
    """The batches' results, in order. Ray starts a lost actor again and gives it the batches that it had."""
    with redirect_stdout(sys.stderr):  # Ray prints its warnings, which would land among the results
        yield from _rounds(_connect(address, workers), task, iter(batches), workers)


def _next_round(batches: Iterator[Batch], actors: int) -> list[dict[str, bytes]]:
    rows, size = [], 0
    for batch in batches:
        rows.append({"batch": pickle.dumps(batch)})
        size += len(rows[-1]["batch"])
        if size >= actors * _BYTES_AN_ACTOR and len(rows) >= actors:
            break
    return rows


def _rounds(ray: Any, task: Task, batches: Iterator[Batch], workers: int | None) -> Iterator[Result]:
    try:
        while True:
            actors = workers or max(int(ray.cluster_resources().get("CPU", 0)), 1)
            rows = _next_round(batches, actors)
            if not rows:
                return
            tagged = ray.data.from_items(rows, override_num_blocks=len(rows)).map(
                _Actor,
                fn_constructor_args=[task.on_one_thread()],
                compute=ray.data.ActorPoolStrategy(min_size=1, max_size=actors, initial_size=min(actors, len(rows))),
                num_cpus=1,
            )
            for row in tagged.iter_rows():
                if isinstance(result := pickle.loads(row["result"]), PolysemeError):
                    raise result
                yield result
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1]
        raise UnavailableError(
            f"Ray failed ({cause}); check that every node has this Polyseme, and run again"
        ) from error
    finally:
        ray.shutdown()
