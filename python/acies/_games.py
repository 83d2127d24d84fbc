"""Many games stepped together, with numpy alone. The adapters are built on this."""

import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._child import PROTOCOL, Child, InputError, Read
from ._observations import Encoding, Layout, Observation, pick, read_observations

Side = Literal["south", "north"]
Autoreset = Literal["same-step", "next-step", "disabled"]
Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
Seed = int | Sequence[int | None] | None

SIDES: tuple[Side, Side] = ("south", "north")
"""The name of each seat."""


@dataclass(frozen=True)
class Step:
    """What a reset or a step gave, with one entry for each game. The arrays are new, and the caller's to keep."""

    observation: Observation
    mask: NDArray[np.bool_]
    """True for each legal action. All false for a game that has ended."""
    seat: NDArray[np.int8]
    """Whose view the observation is: 0 for South, 1 for North. Unless the game has ended, that side is to act."""
    reward: NDArray[np.float32]
    """For the seat that took the action."""
    rewards: NDArray[np.float32]
    """South's and North's. A game can be won on the other side's turn."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    restarted: NDArray[np.intp]
    """Under `same-step`, the games that ended and began again. The next two have one entry for each of these."""
    final_observation: Observation
    final_seat: NDArray[np.int8]


def random_actions(mask: NDArray[Any], rng: np.random.Generator) -> NDArray[np.int64]:
    """A legal action for each row of `mask`, each as likely as another, or 0 where there is none."""
    games, legal = np.divmod(np.flatnonzero(mask != 0), mask.shape[1])
    counts = np.bincount(games, minlength=len(mask))
    live = counts > 0
    actions = np.zeros(len(mask), np.int64)
    actions[live] = legal[(np.cumsum(counts) - counts)[live] + rng.integers(counts[live])]
    return actions


class Games:
    """`num_envs` games in one Node process: self-play, or one side against `opponent`.

    `scenario` is a built-in name, a file, a set ("all", "seen-v1", "unseen-v1"), "generated", or a list of those.
    `opponent` is any agent of the command line but a `cmd:` one. `with_rules`, `without_rules` and `plugins` are its
    --with, --without and --plugin.
    """

    def __init__(
        self,
        scenario: Paths = "akragas",
        num_envs: int = 1,
        *,
        encoding: Encoding = "planes",
        opponent: str | os.PathLike[str] | None = None,
        side: Side | Literal["alternate"] | None = None,
        autoreset: Autoreset = "same-step",
        with_rules: str | Sequence[str] = (),
        without_rules: str | Sequence[str] = (),
        plugins: Paths = (),
        max_turns: int | None = None,
        hide_forced_moves: bool = False,
    ) -> None:
        self._child = Child()
        try:
            layout = self._child.call(
                protocol=PROTOCOL,
                scenario=scenario,
                num_envs=num_envs,
                encoding=encoding,
                opponent=opponent,
                side=side,
                autoreset=autoreset,
                with_rules=with_rules,
                without_rules=without_rules,
                plugins=plugins,
                max_turns=max_turns,
                hide_forced_moves=hide_forced_moves,
                # Environments that are never given a seed must not all play the same games.
                seed=secrets.randbits(53),
            )
        except Exception:
            self.close()
            raise
        self.layout = Layout(**layout)
        self.num_envs = int(num_envs)
        self.encoding = encoding
        self._actors = np.zeros(self.num_envs, np.int8)

    @property
    def pid(self) -> int:
        """The id of the Node process."""
        return self._child.process.pid

    def reset(self, seed: Seed = None, only: ArrayLike | None = None) -> Step:
        """Begins a new game everywhere, or where `only` is true. A seed, or one each, starts the series afresh."""
        return self._child.fetch({"call": "reset", "seed": seed, "only": only}, self._read_step)

    def step(self, actions: ArrayLike) -> Step:
        """Takes one action in each game. If any is illegal it raises, and no game changes."""
        # As doubles, so that a number out of range is not wrapped into a legal one.
        return self._child.fetch(self.as_actions(actions).astype(np.float64), self._read_step)

    def as_actions(self, actions: ArrayLike) -> NDArray[np.integer[Any]]:
        """Checks that there is one whole number for each game."""
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise InputError(f"An action is a whole number, and these are of type {array.dtype.name}.")
        if array.shape != (self.num_envs,):
            raise InputError(f"A step takes one action for each game: shape ({self.num_envs},), not {array.shape}.")
        return array

    def observe(self, slot: int = 0, side: Side | None = None) -> Observation:
        """One game's observation, for either side. By default it is for the seat that `Step` names."""
        request = {"call": "observe", "slot": slot, "side": side}
        return pick(self._child.fetch(request, self._read_observations), 0)

    def view(self, slot: int = 0, side: Side | None = None) -> dict[str, Any]:
        """All that a side may know, as plain data."""
        return cast(dict[str, Any], self._child.call(call="view", slot=slot, side=side))

    def draw(self, slot: int = 0, side: Side | None = None, *, svg: bool = False) -> str:
        """A side's view as text, or as a picture."""
        return cast(str, self._child.call(call="svg" if svg else "text", slot=slot, side=side))

    def legal_actions(self, slot: int = 0) -> dict[int, str]:
        """Each legal action with its text, such as `move D7`."""
        return dict(self._child.call(call="legal", slot=slot))

    def game_seed(self, slot: int = 0) -> int:
        """The seed with which `createGame`, in JavaScript, deals and rolls as this game does."""
        return cast(int, self._child.call(call="seed", slot=slot))

    def close(self) -> None:
        self._child.close()

    def __enter__(self) -> "Games":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read_observations(self, read: Read, count: int = 1) -> Observation:
        return read_observations(read, self.layout.space, count)

    def _read_step(self, read: Read) -> Step:
        count = self.num_envs
        rewards = read((count, 2), np.float32)
        seat, final_seat = read((2, count), np.int8)
        terminated, truncated = read((2, count), np.bool_)
        mask = read((count, self.layout.action_count), np.bool_)
        observation = self._read_observations(read, count)
        restarted = np.flatnonzero(final_seat >= 0)
        reward = np.where(self._actors, rewards[:, 1], rewards[:, 0])
        self._actors = seat.copy()
        return Step(
            observation=observation,
            mask=mask,
            seat=seat,
            reward=reward,
            rewards=rewards,
            terminated=terminated,
            truncated=truncated,
            restarted=restarted,
            final_observation=self._read_observations(read, len(restarted)),
            final_seat=final_seat[restarted],
        )
