"""Recorded games as arrays, for learning offline."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._child import Reply
from ._engine import new_engine
from ._observations import Encoding, Layout, Observation, join, read_observations
from ._types import Path, Paths

Source = Path | dict[str, Any]


@dataclass(frozen=True)
class Decisions:
    """One entry for each decision, as the side that made it saw things."""

    observation: Observation
    mask: NDArray[np.bool_]
    action: NDArray[np.int64]
    seat: NDArray[np.int8]
    outcome: NDArray[np.int8]
    """How the game ended for that seat: 1 won, -1 lost, 0 drawn or unfinished."""
    truncated: NDArray[np.bool_]
    """True where the game was cut off, so that its 0 is no result."""
    game: NDArray[np.int32]
    """The record's place among those that were read."""
    layout: Layout

    def __len__(self) -> int:
        return len(self.action)


def read_records(
    records: Source | Iterable[Source],
    *,
    encoding: Encoding = "planes",
    features: Path | None = None,
    padded: bool = True,
    plugins: Paths = (),
) -> Decisions:
    """Plays records again and encodes every decision. Give a `--record` folder, a file, a record or a list of those."""
    sources = [records] if isinstance(records, str | dict) or not isinstance(records, Iterable) else [*records]
    request: dict[str, Any] = {"folder": os.getcwd(), "encoding": encoding, "features": features}

    def parse(replies: Sequence[Reply]) -> Decisions:
        count = replies[0].take((1,), np.int32).tolist()
        dtypes = (np.int32, np.int16, np.int8, np.bool_, np.int8)
        game, action, outcome, truncated, seat = (join(replies, count, dtype) for dtype in dtypes)
        mask = join(replies, count, np.bool_, layout.action_count)
        observation = read_observations(replies, count, layout.space, padded)
        return Decisions(observation, mask, action.astype(np.int64), seat, outcome, truncated, game, layout)

    with new_engine(plugins) as engine:
        layout = Layout(**engine.call("layout", **request))
        return engine.fetch(parse, "records", records=sources, **request)
