"""Many games stepped together, with numpy alone. The adapters are built on this."""

import bisect
import itertools
import json
import os
from collections.abc import Sequence
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._child import ARRAYS, EngineError, InputError, Reply, frame, json_frame, to_json
from ._engine import CLOSED, Engine, Handle, as_json
from ._game import Game
from ._observations import Encoding, Layout, Observation
from ._step import Pending, Step, read_step
from ._types import Autoreset, Path, Paths, Seed, Side, engine_seed, saved_text, seed_or_any
from ._views import Views

MOST_WORKERS = 256


def _check_workers(workers: object, num_envs: object) -> None:
    if not isinstance(workers, int | np.integer) or not 1 <= workers <= MOST_WORKERS:
        raise InputError(f"workers: expected a whole number from 1 to {MOST_WORKERS}, not {workers!r}.")
    if isinstance(num_envs, int | np.integer) and 1 <= num_envs < workers:
        raise InputError(f"workers: each of the {workers} needs a game of its own, and num_envs is {num_envs}.")


class Games:
    """`num_envs` games, shared among `workers` Node processes: self-play, or one side against `opponent`.

    `scenario` is a built-in name, a file, a set ("all", "seen-v1", "unseen-v1"), "generated", or a list of those.
    `opponent` is any agent of the command line but a `cmd:` one, or a list from which each game draws one.
    `with_rules`, `without_rules` and `plugins` are its --with, --without and --plugin.
    """

    def __init__(
        self,
        scenario: Paths = "akragas",
        num_envs: int = 1,
        *,
        workers: int = 1,
        encoding: Encoding = "planes",
        features: Path | None = None,
        padded: bool = True,
        opponent: Paths | None = None,
        side: Side | Literal["alternate"] | None = None,
        autoreset: Autoreset = "same-step",
        with_rules: str | Sequence[str] = (),
        without_rules: str | Sequence[str] = (),
        plugins: Paths = (),
        max_turns: int | None = None,
        max_episode_steps: int | None = None,
        hide_forced_moves: bool = False,
    ) -> None:
        _check_workers(workers, num_envs)
        options = {
            "folder": os.getcwd(),
            "scenario": scenario,
            "num_envs": num_envs,
            "workers": workers,
            "encoding": encoding,
            "features": features,
            "opponent": opponent,
            "side": side,
            "autoreset": autoreset,
            "with_rules": with_rules,
            "without_rules": without_rules,
            "plugins": plugins,
            "max_turns": max_turns,
            "max_episode_steps": max_episode_steps,
            "hide_forced_moves": hide_forced_moves,
            # Environments that are never given a seed must not all play the same games.
            "seed": seed_or_any(None),
        }
        # As plain data, so that a later change to a list of the caller's does not reach a pickle.
        self._options: dict[str, Any] = json.loads(to_json(options))
        self._held: Handle | None = None
        self._unopened: bytes | None = None
        """The save of games that came out of a pickle, until they are first used."""
        self._pending: Pending | None = None
        self._padded = padded
        replies = self._open()
        self._counts: list[int] = [reply["count"] for reply in replies]
        self._ends = list(itertools.accumulate(self._counts))
        self.layout = Layout(**replies[0]["layout"])
        self.num_envs = int(num_envs)
        self.encoding = encoding

    @property
    def pid(self) -> int:
        """The id of the first worker's Node process."""
        return self.pids[0]

    @property
    def pids(self) -> list[int]:
        return [child.process.pid for child in self._handle.engine.children]

    def reset(self, seed: Seed = None, only: ArrayLike | None = None) -> Step:
        """Begins a new game everywhere, or where `only` is true. A seed, or one each, starts the series afresh."""
        return self._handle.fetch(self._read_step, "reset", seed=engine_seed(seed), only=only)

    def step(self, actions: ArrayLike) -> Step:
        """Takes one action in each game. If any is illegal it raises, and no game changes."""
        handle, array = self._handle, self.as_actions(actions)
        # As doubles, so that a number out of range is not wrapped into a legal one.
        doubles, head = array.astype(np.float64), np.float64(handle.id).tobytes()
        shares = [doubles[end - count : end] for count, end in zip(self._counts, self._ends, strict=True)]
        if len(shares) > 1 and not self._seem_legal(array):
            # A worker knows only its own games, so each must agree before any moves.
            for worker, share in enumerate(shares):
                handle.call("check", worker, actions=share)
        requests = {worker: frame(ARRAYS, head + share.tobytes()) for worker, share in enumerate(shares)}
        return handle.exchange(requests, self._read_step)

    def current(self) -> Step:
        """The games as they stand, with no reward and no flag."""
        return self._handle.fetch(self._read_step, "current")

    def ask(self, agent: Path, seed: int | None = None) -> NDArray[np.int64]:
        """What an agent would play in each game, from the view of `seat`, or 0 where the game has ended.

        No game changes. The agent's chance comes from `seed`, or else from a stream that each game keeps for this.
        """
        shares = self._handle.fetch(as_json, "ask", folder=os.getcwd(), agent=agent, seed=engine_seed(seed))
        return np.concatenate(shares, dtype=np.int64)

    def save(self) -> bytes:
        """Every game with its battle, its secrets, its chance to come and its place in its series."""
        if self._pending is None:
            raise InputError("Call reset() before anything else.")
        return self._save()

    def restore(self, saved: bytes) -> Step:
        """Goes back to a `save()` of as many games, with any number of workers."""
        return self._handle.fetch(self._read_step, "restore", saved=saved_text(saved))

    def resample(self, seed: int | None = None) -> Step:
        """Gives every game a guess at the hand that its `seat` cannot see, and fresh dice and draws."""
        return self._handle.fetch(self._read_step, "resample", seed=seed_or_any(seed))

    def game(self, slot: int = 0) -> Game:
        """A copy of one game, with the same dice and draws to come."""
        return Game._made_by(self._handle, "game", self._worker_of(slot), slot=slot)

    def put(self, games: Game | Sequence[Game | None]) -> Step:
        """Copies a game into every slot, or a list's games into theirs, where not None. You take the side to act."""
        given = [games] * self.num_envs if isinstance(games, Game) else games
        if not isinstance(given, Sequence) or not all(each is None or isinstance(each, Game) for each in given):
            raise InputError("games: expected a Game, or a list with a Game or None for each slot.")
        places = {game: place for place, game in enumerate(dict.fromkeys(filter(None, given)))}
        request: dict[str, Any] = {"saves": [game.save().decode() for game in places]}
        request["games"] = [each and places[each] for each in given]
        if len(self._counts) > 1:
            self._handle.fetch(len, "put", is_trial=True, **request)
        return self._handle.fetch(self._read_step, "put", is_trial=False, **request)

    def as_actions(self, actions: ArrayLike) -> NDArray[np.integer[Any]]:
        """Checks that there is one whole number for each game."""
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise InputError(f"An action is a whole number, and these are of type {array.dtype.name}.")
        if array.shape != (self.num_envs,):
            raise InputError(f"A step takes one action for each game: shape ({self.num_envs},), not {array.shape}.")
        return array

    def observe(self, slot: int = 0, side: Side | None = None) -> Observation:
        """One game's observation, padded, for either side. By default it is for the seat that `Step` names."""
        return self._views(slot).observe(side, self.layout.space)

    def view(self, slot: int = 0, side: Side | None = None) -> dict[str, Any]:
        """All that a side may know, as plain data."""
        return self._views(slot).view(side)

    def draw(self, slot: int = 0, side: Side | None = None, *, svg: bool = False) -> str:
        """A side's view as text, or as a picture."""
        return self._views(slot).draw(side, svg)

    def picture(self, slot: int = 0) -> NDArray[np.uint8]:
        """That picture as pixels: [row, column, red, green and blue], always of the same size."""
        return self._views(slot).picture(None)

    def legal_actions(self, slot: int = 0) -> dict[int, str]:
        """Each legal action with its text, such as `move D7`."""
        return self._views(slot).legal_actions()

    def game_seed(self, slot: int = 0) -> int:
        """The seed with which `Game`, or `createGame` in JavaScript, deals and rolls as this game does."""
        return cast(int, self._handle.call("seed", self._worker_of(slot), slot=slot))

    def close(self) -> None:
        self._unopened = None
        if self._held:
            self._held.close()

    def __enter__(self) -> "Games":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __copy__(self) -> "Games":
        """Independent games with the same future, in the same Node processes."""
        original, copy = self._handle, object.__new__(type(self))
        vars(copy).update(vars(self), _held=Handle(original.engine))
        original.call("copy", into=copy._handle.id)
        return copy

    def __deepcopy__(self, _: object) -> "Games":
        return self.__copy__()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_held": None, "_unopened": self._unopened or self._save()}

    @property
    def _handle(self) -> Handle:
        if self._unopened:
            self._open(self._unopened)
            self._unopened = None
        if self._held is None:
            raise EngineError(CLOSED)
        return self._held

    def _open(self, saved: bytes | None = None) -> list[Any]:
        handle = Handle(Engine(self._options["workers"]))
        request = {"call": "open", "into": handle.id, **self._options}
        try:
            replies = handle.exchange(
                {each: json_frame({**request, "worker": each}) for each in handle.workers}, as_json
            )
            if saved:
                handle.fetch(len, "restore", saved=saved_text(saved))
        except Exception:
            handle.close()
            raise
        handle.engine.plugins = replies[0]["plugins"]
        self._held = handle
        return replies

    def _save(self) -> bytes:
        return json.dumps(self._handle.fetch(as_json, "save")).encode()

    def _seem_legal(self, actions: NDArray[np.integer[Any]]) -> bool:
        if self._pending is None:
            return False
        mask = self._pending.mask
        try:
            is_legal = mask.take(np.ravel_multi_index((np.arange(len(mask)), actions), mask.shape))
        except (TypeError, ValueError):
            return False
        # Under next-step, a game that has ended ignores its action.
        return bool(is_legal.all() or (self._options["autoreset"] == "next-step" and not mask[~is_legal].any()))

    def _worker_of(self, slot: int) -> int:
        """Any worker can refuse a slot that there is not."""
        return bisect.bisect(self._ends[:-1], slot) if isinstance(slot, int | np.integer) else 0

    def _views(self, slot: int) -> Views:
        return Views(self._handle, self._worker_of(slot), slot)

    def _read_step(self, replies: Sequence[Reply]) -> Step:
        step, self._pending = read_step(replies, self._counts, self.layout, self._padded, self._pending)
        return step
