"""Methods and formats on one sentence, many tiny documents and one huge one, through Python and the command.

At its default size, 100,000 tiny documents and 10 MB, a method takes five minutes or more each way on two cores.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, TypeVar

import typer

import polyseme
from polyseme.formats import writers

SENTENCE = "The committee turned the generous offer down after a long and bitter debate about the new bridge."
TINY_WORDS = 6
METHODS, FORMATS = "neural,mfs,lesk,ims,werdy,rst,degree,pagerank", "jsonl,html,parquet,table,conllu,csv"

Result = TypeVar("Result")


def command(*arguments: object) -> tuple[float, int]:
    """The seconds and the peak megabytes of a new process."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "polyseme", *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"polyseme {arguments} failed")
    return time.perf_counter() - began, usage.ru_maxrss // 1024


def timed(work: Callable[[], Result]) -> tuple[Result, str]:
    began = time.perf_counter()
    return work(), f"{time.perf_counter() - began:.1f} s"


def through_python(method: str, formats: list[str], tiny: list[str], huge: str) -> Iterator[list[str]]:
    """The tagging, and then the writing alone in each format."""
    tagger = polyseme.load(method)
    sentence = statistics.median(timeit.repeat(lambda: tagger.tag(SENTENCE), number=1, repeat=50))
    many, many_time = timed(lambda: list(tagger.tag_many(tiny)))
    one, one_time = timed(lambda: [tagger.tag(huge)])
    yield [method, "Python", f"{1000 * sentence:.1f} ms", many_time, one_time]
    for format in filter(writers.FORMATS.__contains__, formats):
        sentence = min(timeit.repeat(partial(writers.dumps, [tagger.tag(SENTENCE)], format), number=1))
        times = [timed(partial(writers.dumps, documents, format))[1] for documents in (many, one)]
        yield [method, f"writing {format}", f"{1000 * sentence:.2f} ms", *times]


def through_command(method: str, format: str, files: list[Path]) -> list[str]:
    options = ("--method", method, "--format", format, "--overwrite", "--output", files[0].with_name("output"))
    first = min(command("tag", "--text", SENTENCE, *options)[0] for _ in range(3))
    times = ("{:.1f} s, {} MB".format(*command("tag", file, *options)) for file in files)
    return [method, format, f"{first:.2f} s", *times]


def main(
    prose: Path,
    methods: Annotated[str, typer.Option(help="With commas between them.")] = METHODS,
    formats: Annotated[str, typer.Option(help="The methods take them in turn.")] = FORMATS,
    share: Annotated[float, typer.Option(help="Of the default size.")] = 1,
    python: bool = True,
    commands: bool = True,
) -> None:
    """PROSE is repeated if it is too short."""
    text, own_formats = prose.read_text("utf-8"), formats.split(",")
    # No list of all words or characters: this process's peak memory would count as each command's.
    words, size = cycle(match[0] for match in re.finditer(r"\S+", text)), int(10_000_000 * share)
    tiny = [" ".join(islice(words, TINY_WORDS)) for _ in range(int(100_000 * share))]
    huge = (text * (size // len(text) + 1))[:size]
    print(f"--help: {min(command('--help')[0] for _ in range(5)):.2f} s")
    show(["Method", "Through", "One sentence", f"{len(tiny):,} tiny documents", f"One of {len(huge) / 1e6:g} MB"])
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "tiny.jsonl"), Path(folder, "huge.txt")]
        files[0].write_text("".join(json.dumps({"text": own}) + "\n" for own in tiny))
        files[1].write_text(huge, "utf-8")
        for method, format in zip(methods.split(","), cycle(own_formats)) if commands else ():
            show(through_command(method, format, files))
    # Last, for the same reason.
    for number, method in enumerate(methods.split(",") if python else ()):
        for row in through_python(method, [] if number else own_formats, tiny, huge):
            show(row)


def show(row: list[str]) -> None:
    print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
