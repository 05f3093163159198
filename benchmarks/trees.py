"""The speed of `rst` beside `neural` on a plain text file, by CPU time on one thread, and the peak memory."""

import resource
import time
from pathlib import Path

import typer

import polyseme
from polyseme.formats.files import read_text

ROUNDS = 4


def main(file: Path, characters: int = 400_000) -> None:
    text = read_text(file)[:characters]
    taggers = {method: polyseme.load(method, threads=1) for method in ("neural", "rst")}
    seconds, words, size = dict.fromkeys(taggers, 0.0), 0, len(text) // ROUNDS
    for number in range(ROUNDS):
        part = text[number * size : (number + 1) * size]
        # Whichever goes first fills the caches that both use, so they take turns.
        for method in sorted(taggers, reverse=bool(number % 2)):
            start = time.process_time()
            document = taggers[method].tag(part)
            seconds[method] += time.process_time() - start
        words += sum(map(len, document.sentences))
    for method, taken in seconds.items():
        print(f"{method:7}{words / taken:8,.0f} tokens a CPU second, {seconds['neural'] / taken:.0%} of neural")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB")


if __name__ == "__main__":
    typer.run(main)
