"""Threads beside worker processes on one corpus, and the core-hours that a billion words would take.

python benchmarks/corpora.py FILE_OR_FOLDER
"""

import filecmp
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from polyseme.corpus.inputs import Inputs
from polyseme.threads import usable_cores


def cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system


def main(corpus: Path) -> None:
    words = sum(1 for record in Inputs([corpus]) if not record.problem for _ in record.source.words_and_boundaries())
    cores = usable_cores()
    ways = {
        "1 thread": ["--threads", "1"],
        f"{cores} threads": ["--workers", "1"],
        f"{cores} processes": ["--workers", str(cores)],
    }
    print(f"{words:,} words; start-up included")
    print(f"{'':14}{'words/s':>10}{'words/CPU s':>14}{'core-hours a billion':>22}  same output")
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, f"{number}.jsonl") for number in range(len(ways))]
        for (name, options), output in zip(ways.items(), outputs, strict=True):
            started, before = time.perf_counter(), cpu_seconds()
            subprocess.run([sys.executable, "-m", "polyseme", "tag", corpus, "-o", output, *options], check=True)
            wall, cpu = time.perf_counter() - started, cpu_seconds() - before
            same = filecmp.cmp(output, outputs[0], shallow=False)
            print(f"{name:14}{words / wall:10,.0f}{words / cpu:14,.0f}{cpu / words * 1e9 / 3600:22.0f}  {same}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
