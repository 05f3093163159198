"""The student with a copy of each feed-forward network for each kind of piece.

A comma or a preposition wakes few of the units that a noun does, so its copy can be cut to a fraction.
"""

from copy import deepcopy

import torch.nn.functional as F
from torch import Tensor, nn

from training.batches import Batch
from training.encoder import word_states
from training.heads import Annotation
from training.slimming.routes import ROUTES
from training.student.model import Student


class Feed(nn.Module):
    """A feed-forward network for each route."""

    def __init__(self, up: nn.Linear, down: nn.Linear) -> None:
        super().__init__()
        self.up, self.down = (nn.ModuleList(deepcopy(layer) for _ in ROUTES) for layer in (up, down))
        self.width = down.out_features

    def forward(self, x: Tensor, routes: Tensor) -> Tensor:
        result = x.new_zeros(*routes.shape, self.width)
        for route, up, down in zip(ROUTES, self.up, self.down, strict=True):
            result[routes == route] = down(F.gelu(up(x[routes == route])))
        return result


class RoutedStudent(nn.Module):
    """Until it is cut, it says what the student says."""

    routes: Tensor

    def __init__(self, student: Student, routes: Tensor) -> None:
        super().__init__()
        student = deepcopy(student)
        self.encoder, self.direct, self.syntax = student.encoder, student.sense.direct, student.syntax
        self.feeds = nn.ModuleList(Feed(layer.up, layer.down) for layer in self.encoder.each_layer())
        self.sense_feed = Feed(student.sense.up, student.sense.down)
        self.syntax_feed = Feed(self.syntax.up, self.syntax.down)
        self.register_buffer("routes", routes)
        for layer in self.encoder.each_layer():
            del layer.up, layer.down
        self.syntax.body = nn.Sequential()  # `syntax_feed` does its work

    def each_feed(self) -> list[Feed]:
        return [feed for feed in self.modules() if isinstance(feed, Feed)]

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each word's sense vector, and what the syntax head reads of it."""
        routes = self.routes[batch.pieces].masked_fill(~batch.mask, -1)
        (x,) = self.encoder(batch.pieces, batch.mask, batch.shapes, depth=0)
        for layer, feed in zip(self.encoder.each_layer(), self.feeds, strict=True):
            x = layer.attend(x, batch.mask)
            x = layer.norm2(x + feed(x, routes))
        words = word_states(x, batch)
        routes = routes.gather(1, batch.last)  # a word of several pieces ends in an OTHER
        routes[:, 1:].masked_fill_(~batch.real[:, 1:], -1)
        return F.normalize(self.direct(words) + self.sense_feed(words, routes), dim=-1), self.syntax_feed(words, routes)

    def predict(self, batch: Batch) -> Annotation:
        vectors, syntax = self(batch)
        return {"vector": vectors} | self.syntax.predict(syntax, batch.real)
