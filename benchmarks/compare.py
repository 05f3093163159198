"""Polyseme end to end beside other taggers and beside the passes that the research models cost, all in one run.

usage: python benchmarks/compare.py TEXT_FILE [PLOT.png]
Needs the `benchmark` extra, and NLTK's data: wordnet, punkt_tab, stopwords, averaged_perceptron_tagger_eng.
"""

import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from polyseme.analysis.encoder import model_inputs
from polyseme.analysis.source import Source
from polyseme.analysis.windows import plan_windows
from polyseme.evaluation.all_words import raganato_all
from polyseme.formats import raganato
from polyseme.formats.files import read_xml
from polyseme.threads import usable_cores

COMMAND = [sys.executable, "-m", "polyseme"]
ROUNDS = 3


class Result(NamedTuple):
    name: str
    words_a_second: float
    f1: float


def speed(work: Callable[[], object], text: str) -> float:
    """Words between spaces a second, in the fastest round."""
    seconds = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    return len(text.split()) / min(seconds)


def opening(text: str, words: int) -> str:
    return " ".join(text.split()[:words])


def polyseme(path: Path) -> Result:
    """A new process each round, so start-up, reading and writing are all counted."""
    tag = [*COMMAND, "tag", str(path), "--format", "jsonl"]
    rate = speed(lambda: subprocess.run(tag, stdout=subprocess.DEVNULL, check=True), path.read_text("utf-8"))
    print(f"Polyseme's peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")
    scores = subprocess.run([*COMMAND, "evaluate"], capture_output=True, text=True, check=True).stdout
    return Result("Polyseme", rate, float(re.findall(r"(?m)^all +all .* ([\d.]+)$", scores)[0]))


def bert(name: str, layers: int, width: int, published_f1: float, text: str) -> Result:
    """One float32 pass, with nothing before or after it. Weights do not affect the time."""
    import torch

    layer = torch.nn.TransformerEncoderLayer(width, width // 64, 4 * width, activation="gelu", batch_first=True)
    model = torch.nn.TransformerEncoder(layer, layers).eval()
    windows = plan_windows(Source(text).words_and_boundaries())
    inputs = [torch.randn(1, len(model_inputs([word.form for word in own.words]).pieces), width) for own in windows]
    run, rates = torch.inference_mode()(model), []
    for windows_at_once in (1, usable_cores()):  # all cores on one window, or one on each: it gets the faster
        threads = usable_cores() // windows_at_once
        with ThreadPoolExecutor(windows_at_once, initializer=torch.set_num_threads, initargs=[threads]) as pool:
            rates.append(speed(lambda: list(pool.map(run, inputs)), text))
    return Result(name, max(rates), published_f1)


def f1_on_all(choose: Callable[[list[str], str, str], object]) -> float:
    """The F1 of a function from a sentence's words, a lemma and a part of speech to a synset or None."""
    data, key = raganato_all()
    gold, right, answered = raganato.read_key(key), 0, 0
    for sentence in read_xml(data).iter("sentence"):
        for item in sentence.iter("instance"):
            synset = choose([token.text for token in sentence], item.get("lemma"), raganato.POS[item.get("pos")])
            answered += bool(synset)
            right += bool(synset) and any(lemma.key() in gold[item.get("id")] for lemma in synset.lemmas())
    return 200 * right / (answered + len(gold))


def nltk_lesk(text: str) -> Result:
    import nltk
    from nltk.corpus import wordnet
    from nltk.wsd import lesk

    parts = {"N": "n", "V": "v", "J": "a", "R": "r"}

    def tag() -> None:
        for tagged in nltk.pos_tag_sents(map(nltk.word_tokenize, nltk.sent_tokenize(text))):
            for word, penn in tagged:
                if penn[0] in parts and (lemma := wordnet.morphy(word.lower(), parts[penn[0]])):
                    lesk([word for word, _ in tagged], lemma, parts[penn[0]])

    return Result("NLTK's tagger and Lesk", speed(tag, text), f1_on_all(lesk))


def pywsd_lesk(text: str) -> Result:
    import nltk
    import pywsd
    from pywsd.lesk import simple_lesk

    rate = speed(lambda: list(map(pywsd.disambiguate, nltk.sent_tokenize(text))), text)
    return Result("pywsd", rate, f1_on_all(lambda words, lemma, pos: simple_lesk(" ".join(words), lemma, pos)))


def plot(results: list[Result], path: Path) -> None:
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for number, (name, rate, f1) in enumerate(results):
        axes.scatter(rate, f1, s=60, color="tab:gray" if number else "tab:red")
        axes.annotate(name, (rate, f1), (0, -15 if number % 2 else 8), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel=f"words a second on {usable_cores()} cores", ylabel="F1 on Raganato ALL")
    axes.margins(0.2, 0.15)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def main(path: Path, picture: Path | None = None) -> None:
    text = path.read_text("utf-8")
    results = [
        polyseme(path),
        bert("BERT-base pass (BEM)", 12, 768, 79.0, opening(text, 3000)),
        bert("BERT-large pass (EWISER)", 24, 1024, 80.1, opening(text, 1000)),
        nltk_lesk(opening(text, 20_000)),
        pywsd_lesk(opening(text, 20_000)),
    ]
    print("| System | F1 on ALL | Words a second | Polyseme's speed, relative |\n| --- | ---: | ---: | ---: |")
    for name, rate, f1 in results:
        print(f"| {name} | {f1:.1f} | {rate:,.0f} | {results[0].words_a_second / rate:.1f}× |")
    if picture:
        plot(results, picture)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
