"""The speed of methods beside `neural` on a plain text file, by CPU time on one thread, and the peak memory."""

import resource
import time
from pathlib import Path

import typer

import polyseme
from polyseme.formats.files import read_text


def main(file: Path, methods: list[str], characters: int = 400_000) -> None:
    text, names = read_text(file)[:characters], list(dict.fromkeys(["neural", *methods]))
    taggers = {name: polyseme.load(name, threads=1) for name in names}
    seconds, words, size = dict.fromkeys(names, 0.0), 0, len(text) // len(names)
    for number in range(len(names)):
        part = text[number * size : (number + 1) * size]
        # Whichever goes first fills the caches that all use, so they take turns.
        for name in names[number:] + names[:number]:
            start = time.process_time()
            document = taggers[name].tag(part)
            seconds[name] += time.process_time() - start
        words += sum(map(len, document.sentences))
    for name, taken in seconds.items():
        print(f"{name:9}{words / taken:8,.0f} tokens a CPU second, {seconds['neural'] / taken:.0%} of neural")
    print(f"peak memory, all loaded at once: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB")


if __name__ == "__main__":
    typer.run(main)
