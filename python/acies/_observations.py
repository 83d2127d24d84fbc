"""Observations as numpy arrays. Their tensors, sizes and names come from the engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._child import Reply

Encoding: TypeAlias = str
"""The name of an observation: `planes`, `candidates`, `tactics`, `pieces`, or one from a plug-in."""
Observation: TypeAlias = Any
"""A dict of arrays by tensor. An observation of one tensor per decision, such as `planes`, is that array alone."""
Space: TypeAlias = dict[str, dict[str, Any]]
"""By tensor: its `shape`, `dtype`, `low` and `high`, the axis that it is `per`, and the `most` lines of that axis."""


@dataclass(frozen=True)
class Layout:
    """The shapes of the encodings, and the name of every number in them."""

    version: int
    """The environment's version. Keep it with what you train."""
    action_count: int
    space: Space
    columns: dict[str, list[Any]]
    """By tensor, the name of each column."""
    board: list[int]
    """Rows and columns."""
    channels: list[str]
    scalars: list[str]
    context: list[str]
    row: list[str]
    max_rows: int
    feature_limit: float

    @property
    def planes_size(self) -> int:
        return self.board[0] * self.board[1] * len(self.channels) + len(self.scalars)

    def split(self, planes: Any) -> tuple[Any, Any]:
        """Views of `planes`, an array or a tensor: the board as [..., row, column, channel], and the scalars."""
        edge = -len(self.scalars)
        return planes[..., :edge].reshape(*planes.shape[:-1], *self.board, len(self.channels)), planes[..., edge:]


def ragged_axes(space: Space) -> dict[str, int]:
    """The axes whose length varies, each with the most lines that one decision can have."""
    return {tensor["per"]: tensor["most"] for tensor in space.values() if tensor["per"] != "decision"}


def is_bare(space: Space) -> bool:
    return len(space) == 1 and not ragged_axes(space)


def dtype_of(tensor: dict[str, Any]) -> Any:
    """Places along an axis come as whole numbers, ready to index with."""
    return np.int64 if "indexes" in tensor else np.dtype(tensor["dtype"])


def pad(
    space: Space, tensors: dict[str, NDArray[Any]], counts: dict[str, NDArray[Any]], actions: NDArray[Any]
) -> Observation:
    """Spreads each ragged tensor over the most lines for each game. A spare line is 0, or -1 where it would be a place.

    `actions` has each row's action, or -1. For any other axis, `AXIS_mask` is 1 for each line that is not spare.
    """
    if is_bare(space):
        return next(iter(tensors.values()))
    used = {axis: np.arange(most) < counts[axis][:, None] for axis, most in ragged_axes(space).items()}
    places = {axis: np.nonzero(lines) for axis, lines in used.items()}

    def spread(lines: NDArray[Any], axis: str, spare: int, dtype: Any) -> NDArray[Any]:
        shape = used[axis].shape + lines.shape[1:]
        padded = np.full(shape, spare, dtype) if spare else np.zeros(shape, dtype)
        padded[places[axis]] = lines
        return padded

    batch = {
        name: spread(tensors[name], tensor["per"], -("indexes" in tensor), dtype_of(tensor))
        if tensor["per"] in used
        else tensors[name].astype(dtype_of(tensor), copy=False)
        for name, tensor in space.items()
    }
    if "action" in used:
        batch["actions"] = spread(actions, "action", -1, np.int16)
    return batch | {f"{axis}_mask": lines.astype(np.int8) for axis, lines in used.items() if axis != "action"}


def unpadded(
    space: Space, tensors: dict[str, NDArray[Any]], counts: dict[str, NDArray[Any]], actions: NDArray[Any]
) -> Observation:
    """The lines of all games one after another. For each ragged axis, `AXIS_counts` says how many each game has."""
    if is_bare(space):
        return next(iter(tensors.values()))
    batch = {name: tensors[name].astype(dtype_of(tensor), copy=False) for name, tensor in space.items()}
    if "action" in counts:
        batch["actions"] = actions
    return batch | {f"{axis}_counts": each for axis, each in counts.items()}


def join(replies: Sequence[Reply], lines: Sequence[int], dtype: DTypeLike, *width: int) -> NDArray[Any]:
    """A new array of the next one in each worker's reply, where each has so many lines."""
    return np.concatenate([reply.take((count, *width), dtype) for reply, count in zip(replies, lines, strict=True)])


def read_observations(replies: Sequence[Reply], games: Sequence[int], space: Space, padded: bool = True) -> Observation:
    """`games` says how many observations each reply has."""
    lines: dict[str, Sequence[int]] = {"decision": games, "action": [0] * len(games)}
    counts = {}
    for axis in ragged_axes(space):
        parts = [reply.take((count,), np.int32) for reply, count in zip(replies, games, strict=True)]
        lines[axis], counts[axis] = [int(part.sum()) for part in parts], np.concatenate(parts)
    actions = join(replies, lines["action"], np.int16)
    tensors = {
        name: join(replies, lines[each["per"]], each["dtype"], each["shape"][-1]) for name, each in space.items()
    }
    return (pad if padded else unpadded)(space, tensors, counts, actions)


def pick(batch: Observation, index: int | slice) -> Observation:
    """One observation of a batch, or some."""
    return {name: array[index] for name, array in batch.items()} if isinstance(batch, dict) else batch[index]
