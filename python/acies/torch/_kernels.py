"""The kernels of models/ops.ts in torch. A value is a matrix with the lines of all decisions along one axis."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ._batch import Batch, owners_of, places_of, starts_of

Axis = str | int
"""The name of a ragged axis, or the number of lines that every decision has."""


class Value(NamedTuple):
    lines: Tensor
    axis: Axis


class Segments:
    """Where each decision's lines lie along one axis."""

    def __init__(self, counts: Tensor) -> None:
        self.counts = counts
        self.owners = owners_of(counts)

    @cached_property
    def most(self) -> int:
        return max(1, int(self.counts.max())) if len(self.counts) else 1

    @cached_property
    def padded_places(self) -> Tensor:
        return self.owners * self.most + places_of(self.counts, self.owners)

    def pad(self, lines: Tensor) -> Tensor:
        """As [decision, place, column], with zeros where there is no line."""
        padded = lines.new_zeros(len(self.counts) * self.most, lines.shape[1])
        return padded.index_copy(0, self.padded_places, lines).view(len(self.counts), self.most, lines.shape[1])

    def unpad(self, padded: Tensor) -> Tensor:
        return padded.flatten(0, 1).index_select(0, self.padded_places)

    def softmax(self, scores: Tensor) -> Tensor:
        """Along the last dimension, which is this axis, padded."""
        is_spare = torch.arange(self.most, device=scores.device) >= self.counts[:, None, None]
        return scores.masked_fill(is_spare, torch.finfo(scores.dtype).min).softmax(2)


class Kernels:
    """For one pass over one batch. `learned` gives the layer of a name, and `tables` the constant of a name."""

    def __init__(
        self, batch: Batch, learned: Callable[[str], torch.nn.Module], tables: Callable[[str], Tensor]
    ) -> None:
        self._batch = batch
        self._learned = learned
        self._tables = tables
        self._segments: dict[Axis, Segments] = {}

    def along(self, axis: Axis) -> Segments:
        if axis not in self._segments:
            counts = self._batch.counts
            own = counts[axis] if isinstance(axis, str) else torch.full_like(counts["action"], axis)
            self._segments[axis] = Segments(own)
        return self._segments[axis]

    def dense(self, x: Value, name: str) -> Value:
        return Value(self._learned(name)(x.lines), x.axis)

    def add(self, a: Value, b: Value) -> Value:
        return Value(a.lines + b.lines, a.axis)

    def multiply(self, a: Value, b: Value) -> Value:
        return Value(a.lines * b.lines, a.axis)

    def dot(self, a: Value, b: Value) -> Value:
        return Value((a.lines * b.lines).sum(1, keepdim=True), a.axis)

    def scale(self, x: Value, factor: float, offset: float = 0) -> Value:
        return Value(factor * x.lines + offset, x.axis)

    def relu(self, x: Value) -> Value:
        return Value(x.lines.relu(), x.axis)

    def normalise(self, x: Value, epsilon: float) -> Value:
        return Value(functional.layer_norm(x.lines, x.lines.shape[1:], eps=epsilon), x.axis)

    def columns(self, x: Value, start: int, end: int) -> Value:
        return Value(x.lines[:, start:end], x.axis)

    def concat(self, a: Value, b: Value) -> Value:
        return Value(torch.cat([a.lines, b.lines], 1), a.axis)

    def repeat(self, x: Value, axis: Axis) -> Value:
        return Value(x.lines.index_select(0, self.along(axis).owners), axis)

    def sum(self, x: Value) -> Value:
        zeros = x.lines.new_zeros(len(self._batch), x.lines.shape[1])
        return Value(zeros.index_add(0, self.along(x.axis).owners, x.lines), 1)

    def mean(self, x: Value) -> Value:
        return Value(self.sum(x).lines / self.along(x.axis).counts.clamp(min=1)[:, None], 1)

    def softmax(self, x: Value) -> Value:
        segments = self.along(x.axis)
        return Value(segments.unpad(segments.softmax(segments.pad(x.lines).transpose(1, 2)).transpose(1, 2)), x.axis)

    def gather(self, x: Value, places: Value) -> Value:
        counts, owners = self.along(x.axis).counts, self.along(places.axis).owners
        place = (places.lines + 0.5).floor().long()
        is_there = (place >= 0) & (place < counts[owners, None])
        with_zeros = functional.pad(x.lines, (0, 0, 1, 0))
        picked = with_zeros.index_select(0, (is_there * (1 + starts_of(counts)[owners, None] + place)).flatten())
        return Value(picked.view(len(place), place.shape[1] * x.lines.shape[1]), places.axis)

    def attend(self, queries: Value, keys: Value, values: Value) -> Value:
        asking, asked = self.along(queries.axis), self.along(keys.axis)
        scores = asking.pad(queries.lines) @ asked.pad(keys.lines).transpose(1, 2) / keys.lines.shape[1] ** 0.5
        return Value(asking.unpad(asked.softmax(scores) @ asked.pad(values.lines)), queries.axis)

    def unfold(self, x: Value, lines: int) -> Value:
        return Value(x.lines.reshape(len(x.lines) * lines, x.lines.shape[1] // lines), lines)

    def constant(self, name: str) -> Value:
        table = self._tables(name)
        return Value(table.repeat(len(self._batch), 1), len(table))
