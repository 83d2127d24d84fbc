"""The two encodings as numpy arrays. Their sizes and names come from the engine."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._child import Read

Encoding = Literal["planes", "candidates"]
Observation: TypeAlias = Any
"""For `planes`, an array of bytes. For `candidates`, a dict of the arrays `context`, `rows` and `actions`."""


@dataclass(frozen=True)
class Layout:
    """The shapes of the encodings, and the name of every number in them."""

    version: int
    """The environment's version. Keep it with what you train."""
    action_count: int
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


def pad(
    context: NDArray[Any], counts: NDArray[Any], actions: NDArray[Any], rows: NDArray[Any], max_rows: int
) -> Observation:
    """Spreads ragged candidates over `max_rows` for each game. A spare row is all 0, and its action is -1."""
    used = np.nonzero(np.arange(max_rows) < counts[:, None])
    padded_rows = np.zeros((len(counts), max_rows, rows.shape[1]), np.float32)
    padded_actions = np.full((len(counts), max_rows), -1, np.int16)
    padded_rows[used] = rows
    padded_actions[used] = actions
    return {"context": context, "rows": padded_rows, "actions": padded_actions}


def read_observations(read: Read, layout: Layout, encoding: Encoding, count: int) -> Observation:
    if encoding == "planes":
        return read((count, layout.planes_size), np.uint8)
    context = read((count, len(layout.context)), np.float32)
    counts = read((count,), np.int32)
    actions = read((int(counts.sum()),), np.int16)
    return pad(context, counts, actions, read((len(actions), len(layout.row)), np.float32), layout.max_rows)


def pick(batch: Observation, index: int) -> Observation:
    """One observation of a batch."""
    return {name: array[index] for name, array in batch.items()} if isinstance(batch, dict) else batch[index]
