"""Plot reliability, and precision against coverage, on Raganato's ALL set.

usage: python benchmarks/confidence.py PLOT.png
"""

import sys

import numpy as np
from matplotlib import pyplot

import polyseme
from polyseme.evaluation import all_words
from polyseme.evaluation.calibration import reliability
from polyseme.formats import raganato


def main(picture: str) -> None:
    data, key = all_words.raganato_all()
    mentions = dict(all_words.answer(polyseme.load(), raganato.read(data)))
    answers = sorted(all_words.confidences(mentions, raganato.read_key(key)), key=lambda answer: -answer[0])
    confidence, right = np.array(answers).T
    kept = np.arange(1, len(answers) + 1)
    coverage, precision = 100 * kept / len(answers), 100 * right.cumsum() / kept

    figure, (left, second) = pyplot.subplots(1, 2, figsize=(9, 3.8), layout="constrained")
    _, said, measured = zip(*reliability(answers), strict=True)
    left.plot([0, 1], [0, 1], ":", color="gray")
    left.plot(said, measured, "o-", color="tab:red")
    left.set(title="Reliability", xlabel="confidence", ylabel="share that is right")
    second.plot(coverage[100:], precision[100:], color="tab:red")
    second.set(title="Precision against coverage", xlabel="items answered (%)", ylabel="precision (%)")
    for least in (0.9, 0.7, 0.5):
        last = (confidence >= least).sum() - 1
        second.plot(coverage[last], precision[last], "o", color="black")
        second.annotate(f"≥ {least}", (coverage[last], precision[last]), (6, 4), textcoords="offset points")
        print(f"| {least} | {coverage[last]:.0f}% | {precision[last]:.1f} |")
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main(sys.argv[1])
