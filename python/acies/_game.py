"""One game as the referee sees it, for looking ahead."""

import json
import os
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ._child import InputError
from ._engine import Handle, common_engine
from ._observations import Encoding, Layout, Observation
from ._types import SIDES, Path, Paths, Side, engine_seed, saved_text, seed_or_any
from ._views import Views

Die = str | int


class Outcome(NamedTuple):
    """All the throws of a roll that have one effect."""

    probability: float
    dice: list[Die]
    """One such throw."""


class Game:
    """A game with both hands and all chance to come. It has no turn limit, and needs no closing.

    `dice` are results to use before the seeded ones. With `ask_always` it stops at decisions with one option too.
    """

    _handle: Handle
    _summary: dict[str, Any]

    def __init__(
        self,
        scenario: Path = "akragas",
        seed: int | None = None,
        *,
        with_rules: str | Sequence[str] = (),
        without_rules: str | Sequence[str] = (),
        plugins: Paths = (),
        dice: Sequence[Die] = (),
        ask_always: bool = False,
    ) -> None:
        switches = {"with_rules": with_rules, "without_rules": without_rules, "plugins": plugins, "folder": os.getcwd()}
        start = {"scenario": scenario, "seed": seed_or_any(seed), "dice": dice, "ask_always": ask_always}
        self._open(plugins, "new_game", **start, **switches)

    @classmethod
    def restore(cls, saved: bytes, plugins: Paths = ()) -> "Game":
        """Carries on from `save()`. A save names no code, so a battle with rules of your own needs their `plugins`."""
        return cls.__new__(cls)._open(plugins, "restore_game", saved=saved_text(saved))

    @classmethod
    def _made_by(cls, source: Handle, call: str, worker: int | None = None, **request: Any) -> "Game":
        game = cls.__new__(cls)
        game._handle = Handle(source.engine, source.workers if worker is None else [worker])
        game._summary = source.call(call, worker, into=game._handle.id, **request)
        return game

    def _open(self, with_plugins: Paths, call: str, /, **request: Any) -> "Game":
        self._handle = Handle(common_engine(with_plugins))
        self._summary = self._handle.call(call, into=self._handle.id, **request)
        return self

    @property
    def to_act(self) -> Side | None:
        """None once the game is over, and while it is stopped before a roll."""
        return cast(Side | None, self._summary["to_act"])

    @property
    def turn(self) -> int:
        """Player-turns begun."""
        return cast(int, self._summary["turn"])

    @property
    def result(self) -> str | None:
        """`south`, `north` or `draw`, or None while the game goes on."""
        return cast(str | None, self._summary["result"])

    @property
    def roll(self) -> dict[str, Any] | None:
        """The roll that the game is stopped before: its `purpose`, its `count` of dice, and more where it applies."""
        return cast(dict[str, Any] | None, self._summary["roll"])

    @property
    def actions(self) -> list[int]:
        """The legal actions. Unlike `legal_actions()`, this does not wait for the engine."""
        return list(self._summary["actions"])

    @property
    def mask(self) -> NDArray[np.bool_]:
        mask = np.zeros(self._layout("planes").action_count, np.bool_)
        mask[self.actions] = True
        return mask

    def reward(self, side: Side) -> int:
        """1 for a win, -1 for a loss, and otherwise 0."""
        if side not in SIDES:
            raise InputError(f'A side is "south" or "north", not {side!r}.')
        return 0 if self.result not in SIDES else 1 if self.result == side else -1

    def step(self, action: int | np.integer[Any] | str) -> None:
        """Takes an action by its number or its text. An illegal one raises and changes nothing."""
        self._move("step", action=action)

    def step_until_roll(self, action: int | np.integer[Any] | str) -> None:
        """Like `step`, but stops before any roll that follows."""
        self._move("step_until_roll", action=action)

    def outcomes(self) -> list[Outcome]:
        """The distinct outcomes of the roll that the game is stopped before."""
        return [Outcome(each["probability"], each["dice"]) for each in self._handle.call("outcomes")]

    def take_outcome(self, outcome: Outcome | Sequence[Die]) -> None:
        """Settles that roll with one of its outcomes, or any dice that it could show, and stops before the next too."""
        self._move("take_outcome", dice=outcome.dice if isinstance(outcome, Outcome) else outcome)

    def roll_dice(self) -> None:
        """Settles that roll with the game's own dice, and stops before the next too."""
        self._move("roll_dice")

    def clone(self) -> "Game":
        """A copy with the same dice and draws to come, so looking ahead in it sees the future."""
        return self._made_by(self._handle, "copy")

    def fork(self, seed: int | None = None) -> "Game":
        """A copy with both hands as they are, and fresh dice and draws."""
        return self._made_by(self._handle, "move", move={"call": "fork", "seed": seed_or_any(seed)})

    def resample(self, seed: int | None = None, side: Side | None = None) -> "Game":
        """A game that the side's view could be of: a guess at the other hand, and fresh dice and draws."""
        return self._made_by(self._handle, "guess", side=side, seed=seed_or_any(seed))

    def save(self) -> bytes:
        """The game with its battle, its past, its secrets and its chance to come."""
        return json.dumps(self._handle.call("save")).encode()

    def record(self) -> dict[str, Any]:
        """The game as the JSON that `acies replay` reads. Only one that began from a seed has a record."""
        return cast(dict[str, Any], self._handle.call("record"))

    def ask(self, agent: Path, seed: int | None = None) -> int:
        """What an agent would play, from the view of the side to act."""
        return cast(int, self._handle.call("ask", folder=os.getcwd(), agent=agent, seed=engine_seed(seed))[0])

    def observe(self, side: Side | None = None, *, encoding: Encoding = "planes") -> Observation:
        """An observation, by default for the side to act."""
        return Views(self._handle).observe(side, self._layout(encoding).space, encoding=encoding)

    def view(self, side: Side | None = None) -> dict[str, Any]:
        """All that a side may know, as plain data."""
        return Views(self._handle).view(side)

    def history(self, side: Side | None = None) -> list[dict[str, Any]]:
        """The events that a side has seen."""
        return cast(list[dict[str, Any]], self._handle.call("history", side=side))

    def draw(self, *, svg: bool = False) -> str:
        """All that is public, as text or as SVG."""
        return Views(self._handle).draw("south", svg)

    def picture(self) -> NDArray[np.uint8]:
        """The same picture as pixels: [row, column, red, green and blue]."""
        return Views(self._handle).picture("south")

    def legal_actions(self) -> dict[int, str]:
        """Each legal action with its text, such as `move D7`."""
        return Views(self._handle).legal_actions()

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, _: object) -> "Game":
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).restore, (self.save(), self._handle.engine.plugins)

    def _move(self, call: str, **arguments: Any) -> None:
        self._summary = self._handle.call("move", move={"call": call, **arguments})

    def _layout(self, encoding: Encoding) -> Layout:
        known = self._handle.engine.layouts
        if not isinstance(encoding, str) or encoding not in known:
            known[encoding] = Layout(
                **self._handle.call("layout", folder=os.getcwd(), encoding=encoding, features=None)
            )
        return known[encoding]


def replay(record: Path | dict[str, Any], steps: int | None = None, *, plugins: Paths = ()) -> Game:
    """Plays a record, or its file, again: all of it, or its first `steps` actions."""
    return Game.__new__(Game)._open(plugins, "replay", folder=os.getcwd(), record=record, steps=steps)
