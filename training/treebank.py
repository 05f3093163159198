"""A Universal Dependencies treebank as columns of labels."""

from dataclasses import dataclass
from pathlib import Path

from polyseme.analysis.words import normalise
from polyseme.evaluation.treebank import read_documents
from training.text import Document

Labels = dict[str, list[str]]  # by upos, xpos and relation

_COLUMNS = {"upos": "upos", "xpos": "xpos", "relation": "deprel"}


@dataclass
class Treebank:
    documents: list[Document]
    columns: Labels  # a label for each word
    heads: list[int]  # the distance from each word to its head; 0 for a root

    def labels(self) -> Labels:
        return {name: sorted(set(column)) for name, column in self.columns.items()}

    def numbered(self, labels: Labels) -> dict[str, list[int]]:
        """The heads, and each label's place in `labels`. One that is not there is -1, which nothing predicts."""
        found = {"head": self.heads}
        for name, column in self.columns.items():
            numbers = {label: number for number, label in enumerate(labels[name])}
            found[name] = [numbers.get(label, -1) for label in column]
        return found


def read_treebank(path: Path) -> Treebank:
    treebank = Treebank([], {name: [] for name in _COLUMNS}, [])
    for document in read_documents(path):
        treebank.documents.append([[normalise(word["form"]) for word in words] for words in document])
        for words in document:
            treebank.heads += [word["head"] - word["id"] if word["head"] != 0 else 0 for word in words]
            for name, field in _COLUMNS.items():
                treebank.columns[name] += [word[field] or "_" for word in words]
    return treebank
