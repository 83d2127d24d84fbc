"""A PettingZoo environment, in which the caller plays both sides."""

from copy import deepcopy
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces

from . import _spaces
from ._child import InputError
from ._games import Games
from ._observations import Observation, pick
from ._step import Step
from ._types import SIDES, Paths, Side

__all__ = ["AECEnv"]

AEC_METADATA = {**_spaces.METADATA, "name": "acies_v1", "is_parallelizable": False}


class AECEnv(_spaces.Unshared, pettingzoo.AECEnv):
    """The agents are `south` and `north`, and one often acts many times running. Keywords are those of `acies.Games`.

    An observation is a dict of `observation` and `action_mask`. The mask is all 0 for an agent that is not to act.
    """

    metadata = AEC_METADATA

    def __init__(
        self, scenario: Paths = "akragas", *, render_mode: _spaces.RenderMode | None = None, **options: Any
    ) -> None:
        super().__init__()
        _spaces.check_options(render_mode, self.metadata, options)
        if "opponent" in options:
            raise InputError("opponent: here both sides are the caller's. acies.gym.Env plays against an opponent.")
        # A waiting agent can see who is selected, so being asked must say nothing of a hand.
        options = {"hide_forced_moves": True, **options}
        self.games = Games(scenario, 1, autoreset="disabled", **options)
        self.render_mode = render_mode
        self.possible_agents = list(SIDES)
        actions = self.games.layout.action_count
        self.action_spaces = {side: spaces.Discrete(actions) for side in SIDES}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=_spaces.observation_space(self.games), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for side in SIDES
        }
        self._latest: Step | None = None

    def observation_space(self, agent: Side) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: Side) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        step = self.games.reset(seed)
        self.agents = list(SIDES)
        self._cumulative_rewards = dict.fromkeys(SIDES, 0.0)
        self._skip_agent_selection = None
        self.infos: dict[Side, dict[str, Any]] = {side: {} for side in SIDES}
        self._publish(step)

    def step(self, action: int | np.integer[Any] | None) -> None:
        if self._latest is None or not self.agents:
            raise InputError("There is no game in play. Call reset() first.")
        if self._latest.terminated[0] or self._latest.truncated[0]:
            self._was_dead_step(action)
        elif action is None:
            raise InputError(f"None is only for an agent that has finished, and {self.agent_selection} is to act.")
        else:
            step = self.games.step(np.ravel(action))
            self._cumulative_rewards[self.agent_selection] = 0.0
            self._publish(step)

    def observe(self, agent: Side) -> Observation:
        step = self._latest
        if step is not None and agent == SIDES[step.seat[0]]:
            return {"observation": deepcopy(pick(step.observation, 0)), "action_mask": step.mask[0].astype(np.int8)}
        mask = np.zeros(self.games.layout.action_count, np.int8)
        return {"observation": self.games.observe(side=agent), "action_mask": mask}

    def render(self) -> _spaces.Frame:
        return _spaces.render(self.games, self.render_mode)

    def close(self) -> None:
        self.games.close()

    def _publish(self, step: Step) -> None:
        self._latest = step
        self.agent_selection: Side = SIDES[step.seat[0]]
        self.rewards = dict(zip(SIDES, step.rewards[0].tolist(), strict=True))
        self.terminations = dict.fromkeys(SIDES, bool(step.terminated[0]))
        self.truncations = dict.fromkeys(SIDES, bool(step.truncated[0]))
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
