"""What the Gymnasium and PettingZoo adapters have in common."""

from typing import Any, Literal

import numpy as np
from gymnasium import spaces

from ._child import InputError
from ._games import Games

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


def observation_space(games: Games) -> Any:
    layout = games.layout
    if games.encoding == "planes":
        return spaces.Box(0, 255, (layout.planes_size,), np.uint8)
    limit = layout.feature_limit
    return spaces.Dict(
        context=spaces.Box(-limit, limit, (len(layout.context),), np.float32),
        rows=spaces.Box(-limit, limit, (layout.max_rows, len(layout.row)), np.float32),
        actions=spaces.Box(-1, layout.action_count - 1, (layout.max_rows,), np.int16),
    )
