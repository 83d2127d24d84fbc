"""The Python half of `acies bench python`. It takes a battle and seconds, and prints each figure's rounds as JSON."""

import copy
import json
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import Game, Games, random_actions, read_records, replay

if TYPE_CHECKING:
    from .torch import Network

GAMES = 256
ROUNDS = 5
# A checkout and the npm package have the examples. The wheel does not.
ATTENTION = Path(__file__).parents[2] / "examples/attention-network.mjs"

Figure = tuple[str, str, Callable[[], object], int]
"""A name, a unit, some work, and how many of that unit the work does."""


def rates(work: Callable[[], object], amount: int, seconds: float, warm_up: float) -> list[float]:
    """In each round after one to warm up."""
    results = []
    for length in [warm_up, *[seconds / ROUNDS] * ROUNDS]:
        start, done = time.perf_counter(), 0
        while not done or time.perf_counter() - start < length:
            work()
            done += amount
        results.append(done / (time.perf_counter() - start))
    return results[1:]


def self_play(step: Callable[[NDArray[np.int64]], Any], mask: NDArray[Any]) -> Callable[[], None]:
    """One random action in every game. `step` gives the next masks."""
    rng = np.random.default_rng(1)

    def work() -> None:
        nonlocal mask
        mask = step(random_actions(mask, rng))

    return work


def random_steps(games: Games) -> Callable[[], None]:
    return self_play(lambda actions: games.step(actions).mask, games.reset(1).mask)


def stepping(scenario: str) -> Iterator[Figure]:
    for encoding, count, workers, padded in [
        ("planes", GAMES, 1, True),
        ("planes", GAMES, 2, True),
        ("planes", 4 * GAMES, 2, True),
        ("candidates", GAMES, 2, True),
        ("candidates", GAMES, 2, False),
        ("pieces", GAMES, 2, False),
    ]:
        with Games(scenario, count, encoding=encoding, workers=workers, padded=padded) as games:
            name = f"Games(workers={workers}{'' if padded else ', padded=False'}), {encoding}, {count} at once"
            yield name, "decisions/s", random_steps(games), count
    if find_spec("gymnasium"):
        from .gym import VectorEnv

        # Under same-step, every step of every game is a decision.
        env = VectorEnv(scenario, GAMES, workers=2, autoreset_mode="SameStep")
        with env.games:
            work = self_play(lambda actions: env.step(actions)[4]["action_mask"], env.reset(seed=1)[1]["action_mask"])
            yield f"gym.VectorEnv(workers=2), planes, {GAMES} at once", "decisions/s", work, GAMES


def many_games(scenario: str) -> Iterator[Figure]:
    with Games(scenario, GAMES, workers=2) as games:

        def play(agent: str) -> Figure:
            return f"Games.ask({agent}) and step", "decisions/s", lambda: games.step(games.ask(agent)), GAMES

        games.reset(1)
        yield from map(play, ("aggressor", "general"))
        saved, game = games.save(), games.game()
        calls: dict[str, Callable[[], object]] = {
            "copy.copy(Games)": lambda: copy.copy(games),
            "Games.save": games.save,
            "Games.restore": lambda: games.restore(saved),
            "Games.resample": games.resample,
            "Games.put": lambda: games.put(game),
        }
        yield from ((name, "games/s", call, GAMES) for name, call in calls.items())
        yield "Games pickled and opened again", "calls/s", lambda: pickle.loads(pickle.dumps(games)).current(), 1
        yield "Games.game", "calls/s", games.game, 1
        yield "Games.picture", "frames/s", games.picture, 1


def one_game(scenario: str) -> Iterator[Figure]:
    start = Game(scenario, seed=1)
    game = start.clone()
    while not game.roll:
        game.step_until_roll(game.ask("aggressor"))
    rolling = game.clone()
    while game.roll:
        game.roll_dice()
    while game.to_act and game.turn <= 200:
        game.step(game.ask("aggressor"))
    record, outcome, saved = game.record(), rolling.outcomes()[0], rolling.save()

    def play_again() -> None:
        again = start.clone()
        for action in record["actions"]:
            again.step(action)

    yield "Game.step", "decisions/s", play_again, len(record["actions"])
    calls: dict[str, Callable[[], object]] = {
        "Game.clone": start.clone,
        "Game.fork": start.fork,
        "Game.resample": start.resample,
        "Game.observe": start.observe,
        "Game.outcomes": rolling.outcomes,
        "Game.clone and take_outcome": lambda: rolling.clone().take_outcome(outcome),
        "Game.save": rolling.save,
        "Game.restore": lambda: Game.restore(saved),
        "replay": lambda: replay(record),
    }
    yield from ((name, "calls/s", call, 1) for name, call in calls.items())
    yield "read_records, 50 games", "decisions/s", lambda: read_records([record] * 50), 50 * len(record["actions"])


def passes(name: str, network: "Network", scenario: str) -> Iterator[Figure]:
    """Acting starts from the engine's arrays, and learning from a batch that is on the device, as in a trainer."""
    import torch

    with Games(scenario, GAMES, encoding=network.encoding, padded=False) as games:
        games.reset(1)
        for _ in range(50):
            step = games.step(games.ask("aggressor"))

    def gradient(count: int) -> Callable[[], object]:
        batch = network.batch(step.observation)[torch.arange(count) % GAMES]

        def work() -> float:
            logits, values = network(batch)
            loss = logits.sum() + values.sum()
            loss.backward()
            # Reading a number back waits for the GPU to finish.
            return float(loss.detach())

        return work

    for device, counts in {"cpu": [GAMES], "cuda": [GAMES, 64 * GAMES]}.items():
        if device == "cpu" or torch.cuda.is_available():
            network.to(device)
            title = f"torch on {device}: {name}"
            yield f"{title}, act, {GAMES} at once", "decisions/s", lambda: network.act(step.observation), GAMES
            for count in counts:
                yield f"{title}, gradient, {count} at once", "decisions/s", gradient(count), count


def networks(scenario: str) -> Iterator[Figure]:
    if not find_spec("torch"):
        return
    from .torch import load, new

    yield from passes("general", load("general"), scenario)
    if ATTENTION.is_file():
        yield from passes("attention", new(network=ATTENTION, width=64, seed=1), scenario)
    yield "torch: load", "calls/s", load, 1


if __name__ == "__main__":
    battle, seconds = sys.argv[1], float(sys.argv[2])
    # V8 takes a second or two to compile the engine in each new process.
    warm_ups = {stepping: 3 * seconds, many_games: seconds, one_game: seconds / 2, networks: seconds / 2}
    figures = [
        {"name": f"Python {name}", "unit": unit, "rounds": rates(work, amount, seconds, warm_up)}
        for group, warm_up in warm_ups.items()
        for name, unit, work, amount in group(battle)
    ]
    print(json.dumps(figures))
