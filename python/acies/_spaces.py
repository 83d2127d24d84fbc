"""What the Gymnasium and PettingZoo adapters have in common."""

from copy import deepcopy
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._child import InputError
from ._games import Games
from ._observations import dtype_of, is_bare, ragged_axes

RenderMode = Literal["ansi", "human", "rgb_array"]
Frame: TypeAlias = str | NDArray[np.uint8] | None
METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}

Self = TypeVar("Self")


class Unshared:
    """A shallow copy would step the games of its original."""

    def __copy__(self: Self) -> Self:
        return deepcopy(self)


def check_choice(name: str, value: object, choices: list[Any]) -> None:
    if value not in choices:
        raise InputError(f"{name}: expected one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_options(mode: RenderMode | None, metadata: dict[str, Any], options: dict[str, Any]) -> None:
    check_choice("render_mode", mode, [None, *metadata["render_modes"]])
    if not options.get("padded", True):
        raise InputError("padded: a space has a fixed shape, so only acies.Games can leave the padding out.")


def render(games: Games, mode: RenderMode | None, slot: int = 0) -> Frame:
    if mode == "rgb_array":
        return games.picture(slot)
    if mode == "human":
        print(games.draw(slot))
    return games.draw(slot) if mode == "ansi" else None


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
