"""The kinds of piece that get feed-forward networks of their own. A piece's route never depends on its neighbours."""

from collections import Counter, defaultdict

import torch
from torch import Tensor

from polyseme.analysis.pieces import END, START
from training.device import DEVICE
from training.pieces import student_pieces
from training.treebank import Treebank

# Further routes for names, verbs and nouns would not pay: each of these needs most of the units.
MARK, FUNCTION_WORD, OTHER = ROUTES = range(3)
TAGS = {MARK: ("PUNCT", "SYM"), FUNCTION_WORD: ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")}
LEAST_USES, LEAST_SHARE = 5, 0.8


def routes_of(treebank: Treebank, vocabulary_size: int) -> Tensor:
    """Each piece's route, by the tags that the treebank gives it as a word of its own."""
    words = [word for document in treebank.documents for sentence in document for word in sentence]
    tags: dict[int, Counter[str]] = defaultdict(Counter)
    for pieces, tag in zip(student_pieces(words).by_word, treebank.columns["upos"], strict=True):
        if len(pieces) == 1:
            tags[pieces[0]][tag] += 1
    routes = torch.full([vocabulary_size], OTHER, device=DEVICE)
    routes[[START, END]] = MARK
    for piece, counts in tags.items():
        for route, own in TAGS.items():
            if sum(counts[tag] for tag in own) >= max(LEAST_USES, LEAST_SHARE * counts.total()):
                routes[piece] = route
    return routes
