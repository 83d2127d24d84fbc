"""What the Gymnasium and PettingZoo adapters have in common."""

from typing import Any, Literal

import numpy as np
from gymnasium import spaces

from ._child import InputError
from ._games import Games
from ._observations import dtype_of, is_bare, ragged_axes

RenderMode = Literal["ansi", "human"]
METADATA: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 2}


def check_choice(name: str, value: object, choices: list[Any]) -> None:
    if value not in choices:
        raise InputError(f"{name}: expected one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_render_mode(mode: RenderMode | None, metadata: dict[str, Any]) -> None:
    check_choice("render_mode", mode, [None, *metadata["render_modes"]])


def render(games: Games, mode: RenderMode | None) -> str | None:
    if mode == "human":
        print(games.draw())
    return games.draw() if mode == "ansi" else None


def _box(tensor: dict[str, Any]) -> Any:
    if tensor["per"] == "decision":
        return spaces.Box(tensor["low"], tensor["high"], tuple(tensor["shape"]), dtype_of(tensor))
    # The spare lines are 0.
    bounds = min(0, tensor["low"]), max(0, tensor["high"])
    return spaces.Box(*bounds, (tensor["most"], tensor["shape"][-1]), dtype_of(tensor))


def observation_space(games: Games) -> Any:
    space = games.layout.space
    boxes = {name: _box(tensor) for name, tensor in space.items()}
    if is_bare(space):
        return next(iter(boxes.values()))
    for axis, most in ragged_axes(space).items():
        if axis == "action":
            boxes["actions"] = spaces.Box(-1, games.layout.action_count - 1, (most,), np.int16)
        else:
            boxes[f"{axis}_mask"] = spaces.Box(0, 1, (most,), np.int8)
    return spaces.Dict(**boxes)
