"""Gymnasium environments. Importing this module registers `Acies-v1`, for `make` and `make_vec`."""

import os
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _spaces
from ._child import InputError
from ._games import Games
from ._observations import Observation, pick
from ._step import Step, random_actions
from ._types import Autoreset, Paths, Seed

__all__ = ["Env", "VectorEnv"]

Info = dict[str, Any]
OnIllegal = Literal["raise", "random"]
AUTORESET: dict[str, Autoreset] = {"NextStep": "next-step", "SameStep": "same-step", "Disabled": "disabled"}
VECTOR_METADATA = {**_spaces.METADATA, "render_modes": ["ansi", "rgb_array"], "autoreset_mode": AutoresetMode.NEXT_STEP}


class _Adapter(_spaces.Unshared):
    """The mask, and the handling of illegal actions, for one game or many."""

    metadata: dict[str, Any]
    np_random: np.random.Generator
    np_random_seed: int

    def _open(self, on_illegal: OnIllegal, render_mode: _spaces.RenderMode | None, **options: Any) -> None:
        _spaces.check_choice("on_illegal", on_illegal, ["raise", "random"])
        _spaces.check_options(render_mode, self.metadata, options)
        self.games = Games(**options)
        self.render_mode = render_mode
        self._on_illegal = on_illegal
        self._mask: NDArray[np.bool_] | None = None
        self._names_opponent = not isinstance(options.get("opponent"), str | os.PathLike | None)

    def _reset(self, seed: Seed, only: ArrayLike | None = None) -> tuple[Step, Info]:
        if seed is None and self._mask is None:
            # So that `reset(seed=env.np_random_seed)` plays these games again. It is -1 if `np_random` was assigned.
            seed = self.np_random_seed if self.np_random_seed >= 0 else int(self.np_random.integers(2**53))
        return self._publish(self.games.reset(seed, only))

    def _masks(self) -> NDArray[np.bool_]:
        if self._mask is None:
            raise InputError("Call reset() before anything else.")
        return self._mask

    def _step(self, actions: ArrayLike) -> tuple[Step, Info]:
        if self._on_illegal == "raise":
            return self._publish(self.games.step(actions))
        mask, actions = self._masks(), self.games.as_actions(actions)
        illegal = mask.any(1) & ~(mask & (np.arange(mask.shape[1]) == actions[:, None])).any(1)
        played = actions.astype(np.int64)
        played[illegal] = random_actions(mask[illegal], self.np_random)
        step, info = self._publish(self.games.step(played))
        return step, {**info, "illegal": illegal}

    def _publish(self, step: Step) -> tuple[Step, Info]:
        self._mask = step.mask.copy()
        if self.render_mode == "human":
            _spaces.render(self.games, "human")
        info = {"action_mask": step.mask.view(np.int8), "seat": step.seat, "rewards": step.rewards}
        return step, {**info, "opponent": step.opponent} if self._names_opponent else info


class Env(_Adapter, gymnasium.Env):
    """One side against an opponent, which moves inside `step`. Other keywords are those of `acies.Games`.

    An illegal action raises, or with `on_illegal="random"` gives way to a legal one and sets `info["illegal"]`.
    """

    metadata = _spaces.METADATA

    def __init__(
        self,
        scenario: Paths = "akragas",
        *,
        opponent: Paths | None = "aggressor",
        on_illegal: OnIllegal = "raise",
        render_mode: _spaces.RenderMode | None = None,
        **options: Any,
    ) -> None:
        self._open(
            on_illegal, render_mode, scenario=scenario, num_envs=1, opponent=opponent, autoreset="disabled", **options
        )
        self.observation_space = _spaces.observation_space(self.games)
        self.action_space = gymnasium.spaces.Discrete(self.games.layout.action_count)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        step, info = self._reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return pick(step.observation, 0), pick(info, 0)

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        step, info = self._step(np.ravel(action))
        ends = bool(step.terminated[0]), bool(step.truncated[0])
        return pick(step.observation, 0), float(step.reward[0]), *ends, pick(info, 0)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action, as MaskablePPO asks."""
        return self._masks().flatten()

    def render(self) -> _spaces.Frame:
        return _spaces.render(self.games, self.render_mode)

    def close(self) -> None:
        self.games.close()


def _marked(info: Info, present: NDArray[np.bool_]) -> Info:
    """Gymnasium gives each key a twin that says which games hold it."""
    return {**info, **{f"_{key}": present.copy() for key in info}}


class VectorEnv(_Adapter, gymnasium.vector.VectorEnv):
    """`num_envs` games in one process: self-play, unless an `opponent` is given. Other keywords are those of `Env`.

    A reward is for the seat that acted. `infos["rewards"]` has both seats', and `infos["seat"]` says who is to act.
    """

    metadata = VECTOR_METADATA

    def __init__(
        self,
        scenario: Paths = "akragas",
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        on_illegal: OnIllegal = "raise",
        render_mode: Literal["ansi", "rgb_array"] | None = None,
        **options: Any,
    ) -> None:
        mode = getattr(autoreset_mode, "value", autoreset_mode)
        _spaces.check_choice("autoreset_mode", mode, list(AUTORESET))
        if "autoreset" in options:
            raise InputError("autoreset: Gymnasium calls it autoreset_mode.")
        self._open(on_illegal, render_mode, scenario=scenario, num_envs=num_envs, autoreset=AUTORESET[mode], **options)
        self.metadata = {**self.metadata, "autoreset_mode": AutoresetMode(mode)}
        self.num_envs = self.games.num_envs
        self.single_observation_space = _spaces.observation_space(self.games)
        self.single_action_space = gymnasium.spaces.Discrete(self.games.layout.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: Seed = None, options: Info | None = None) -> tuple[Observation, Info]:
        step, info = self._reset(seed, (options or {}).get("reset_mask"))
        seeds = [int(each) for each in np.ravel(np.array(seed, object)) if each is not None]
        super().reset(seed=seeds[0] if seeds else None)
        return step.observation, _marked(info, np.ones(self.num_envs, np.bool_))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]:
        step, info = self._step(actions)
        infos = _marked(info, np.ones(self.num_envs, np.bool_))
        if len(step.restarted):
            infos |= self._final_infos(step)
        return step.observation, step.reward, step.terminated, step.truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action of each game. All false for a game that has ended."""
        return self._masks().copy()

    def render(self) -> tuple[_spaces.Frame, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(_spaces.render(self.games, self.render_mode, slot) for slot in range(self.num_envs))

    def close_extras(self, **_: Any) -> None:
        self.games.close()

    def _final_infos(self, step: Step) -> Info:
        ended = step.terminated | step.truncated
        observations, seats = np.full(self.num_envs, None, object), np.zeros_like(step.seat)
        seats[step.restarted] = step.final_seat
        for index, slot in enumerate(step.restarted):
            observations[slot] = pick(step.final_observation, index)
        final_info: Info = {"seat": seats, "rewards": step.rewards.copy()}
        if self._names_opponent:
            final_info["opponent"] = np.zeros_like(step.opponent)
            final_info["opponent"][step.restarted] = step.final_opponent
        return _marked({"final_obs": observations, "final_info": _marked(final_info, ended)}, ended)


gymnasium.register("Acies-v1", entry_point="acies.gym:Env", vector_entry_point="acies.gym:VectorEnv")
