"""The calls that show one game, wherever it is held."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ._child import Reply
from ._engine import Handle
from ._observations import Observation, Space, pick, read_observations
from ._types import Side


def _read_pixels(replies: Sequence[Reply]) -> NDArray[np.uint8]:
    height, width = replies[0].take((2,), np.int32)
    return replies[0].take((height, width, 3), np.uint8).copy()


class Views:
    def __init__(self, handle: Handle, worker: int | None = None, slot: int = 0) -> None:
        self._handle = handle
        self._where: dict[str, Any] = {"worker": worker, "slot": slot}

    def observe(self, side: Side | None, space: Space, **request: Any) -> Observation:
        def parse(replies: Sequence[Reply]) -> Observation:
            return pick(read_observations(replies, [1], space), 0)

        return self._handle.fetch(parse, "observe", side=side, **self._where, **request)

    def view(self, side: Side | None) -> dict[str, Any]:
        return cast(dict[str, Any], self._handle.call("look", side=side, form="view", **self._where))

    def draw(self, side: Side | None, svg: bool) -> str:
        return cast(str, self._handle.call("look", side=side, form="svg" if svg else "text", **self._where))

    def picture(self, side: Side | None) -> NDArray[np.uint8]:
        return self._handle.fetch(_read_pixels, "look", side=side, form="pixels", **self._where)

    def legal_actions(self) -> dict[int, str]:
        return {each["action"]: each["text"] for each in self._handle.call("legal", **self._where)}
