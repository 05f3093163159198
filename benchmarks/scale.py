"""Methods and formats on one sentence, many tiny documents and one huge one, through Python and the command.

At its default size, 100,000 tiny documents and 10 MB, each row takes about a quarter of an hour on two cores.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections import deque
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import typer

import polyseme

SENTENCE = "The committee turned the generous offer down after a long and bitter debate about the new bridge."
TINY_WORDS = 6


def command(*arguments: object) -> tuple[float, int]:
    """The seconds and the peak megabytes of a new process."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "polyseme", *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"polyseme {arguments} failed")
    return time.perf_counter() - began, usage.ru_maxrss // 1024


def through_python(method: str, tiny: list[str], huge: str) -> list[str]:
    tagger = polyseme.load(method)
    sentence = statistics.median(timeit.repeat(lambda: tagger.tag(SENTENCE), number=1, repeat=50))
    works = (lambda: deque(tagger.tag_many(tiny), 0), lambda: tagger.tag(huge))
    return [f"{1000 * sentence:.1f} ms", *(f"{timeit.timeit(work, number=1):.1f} s" for work in works)]


def through_command(method: str, format: str, files: list[Path]) -> list[str]:
    options = ("--method", method, "--format", format, "--overwrite", "--output", files[0].with_name("output"))
    first = min(command("tag", "--text", SENTENCE, *options)[0] for _ in range(3))
    return [f"{first:.2f} s", *("{:.1f} s, {} MB".format(*command("tag", file, *options)) for file in files)]


def main(
    prose: Path,
    methods: Annotated[str, typer.Option(help="With commas between them.")] = "neural",
    formats: Annotated[str, typer.Option(help="Each is timed with the first method.")] = "jsonl",
    share: Annotated[float, typer.Option(help="Of the default size.")] = 1,
    python: bool = True,
) -> None:
    """PROSE is repeated if it is too short."""
    text = prose.read_text("utf-8")
    words = cycle(text.split())
    tiny = [" ".join(islice(words, TINY_WORDS)) for _ in range(int(100_000 * share))]
    huge = "".join(islice(cycle(text), int(10_000_000 * share)))
    print(f"--help: {min(command('--help')[0] for _ in range(5)):.2f} s")
    print(f"| Method | Through | One sentence | {len(tiny):,} tiny documents | One of {len(huge) / 1e6:g} MB |")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "tiny.jsonl"), Path(folder, "huge.txt")]
        files[0].write_text("".join(json.dumps({"text": own}) + "\n" for own in tiny))
        files[1].write_text(huge, "utf-8")
        for number, method in enumerate(methods.split(",")):
            for format in formats.split(",")[: 1 if number else None]:
                print("", method, format, *through_command(method, format, files), "", sep=" | ", flush=True)
    # Last, since a child's peak memory is never counted below its parent's.
    for method in methods.split(",") if python else ():
        print("", method, "Python", *through_python(method, tiny, huge), "", sep=" | ", flush=True)


if __name__ == "__main__":
    typer.run(main)
