"""End-to-end F1 on SemCor's development documents, written in the ways that people write.

usage: python benchmarks/robustness.py SEMCOR_FOLDER
"""

import random
import re
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

import polyseme
from polyseme.evaluation.end_to_end import RawText, score_raw_texts, typed_out
from polyseme.formats import semcor

PRIVATE = 0xE000  # stands for added letters until the gold places have been moved
ADDRESS = "".join(chr(PRIVATE + ord(letter)) for letter in "https://example.com/some/page")


def now_and_then(pattern: str, replacements: list[str]) -> Callable[[str], str]:
    chance = random.Random(0)
    return lambda text: re.sub(
        pattern, lambda m: m.expand(chance.choice(replacements)) if chance.random() < 0.1 else m[0], text
    )


def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False)


def subtitles(text: str) -> str:
    """Each sentence in cues of two short lines, with a blank line after each cue."""
    sentences = (wrap(sentence, 38) for sentence in re.split(r"(?<=[a-z][.?!]) ", text))
    return "\n\n".join("\n".join(lines[i : i + 2]) for lines in sentences for i in range(0, len(lines), 2))


def unpunctuated(text: str) -> str:
    return re.sub(r'[.,;:!?"()]+(?!\w)|(?<!\w)["(]', "", text)


STYLES: dict[str, Callable[[str], str]] = {
    "Wrapped at 72 columns": lambda text: "\n".join(wrap(text, 72)),
    "Short lines": lambda text: "\n".join(wrap(text, 38)),
    "Subtitles": subtitles,
    "Markdown": now_and_then(r"(?<= )([a-z]{4,})(?= )", [r"**\1**", r"_\1_", r"`\1`", rf"[\1]({ADDRESS})"]),
    "Web addresses": now_and_then(r"(?<=[a-z])([.,]) ", [rf" ({ADDRESS})\1 "]),
    "All capitals": str.upper,
    "No capitals": str.lower,
    "No punctuation": unpunctuated,
    "No capitals or punctuation": lambda text: unpunctuated(text).lower(),
}


def rewritten(raw: RawText, style: Callable[[str], str]) -> RawText:
    """Each style keeps the letters and digits in order, so the gold places can follow them."""
    text = style(raw.text)
    old, new = ([place for place, letter in enumerate(own) if letter.isalnum()] for own in (raw.text, text))
    moved = dict(zip(old, new, strict=True))
    text = text.translate({PRIVATE + code: code for code in range(128)})
    return RawText(text, {frozenset(map(moved.get, letters)): word for letters, word in raw.gold.items()})


def main(folder: Path) -> None:
    tagger = polyseme.load()
    texts = [typed_out(text) for text in semcor.read(folder, development=True) if text.is_fully_tagged]
    clean = score_raw_texts(tagger, texts).f1
    for name, style in STYLES.items():
        print(
            f"| {name} | {score_raw_texts(tagger, [rewritten(raw, style) for raw in texts]).f1 - clean:+.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
