"""The Python half of `acies bench python`. It takes a battle and seconds, and prints each figure's rounds as JSON."""

import json
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._games import Games, random_actions
from ._observations import Encoding

GAMES = 256
ROUNDS = 5


def rates(step: Callable[[NDArray[np.int64]], Any], mask: NDArray[Any], seconds: float) -> list[float]:
    """Decisions a second of random self-play, in each round after one to warm up. `step` gives the next masks."""
    rng = np.random.default_rng(1)
    results = []
    # V8 takes a second or two to compile the engine.
    for length in [2 * seconds, *[seconds / ROUNDS] * ROUNDS]:
        start, done = time.perf_counter(), 0
        while not done or time.perf_counter() - start < length:
            mask = step(random_actions(mask, rng))
            done += GAMES
        results.append(done / (time.perf_counter() - start))
    return results[1:]


def with_numpy(scenario: str, encoding: Encoding, seconds: float) -> list[float]:
    with Games(scenario, GAMES, encoding=encoding) as games:
        return rates(lambda actions: games.step(actions).mask, games.reset(1).mask, seconds)


def with_gymnasium(scenario: str, encoding: Encoding, seconds: float) -> list[float]:
    from .gym import VectorEnv

    # Under same-step, every step of every game is a decision.
    env = VectorEnv(scenario, GAMES, encoding=encoding, autoreset_mode="SameStep")

    def step(actions: NDArray[np.int64]) -> Any:
        return env.step(actions)[4]["action_mask"]

    with env.games:
        return rates(step, env.reset(seed=1)[1]["action_mask"], seconds)


if __name__ == "__main__":
    clients = {"Games": with_numpy, **({"gym.VectorEnv": with_gymnasium} if find_spec("gymnasium") else {})}
    figures = {
        f"Python {name}, {encoding}, {GAMES} at once": measure(sys.argv[1], encoding, float(sys.argv[2]))
        for name, measure in clients.items()
        for encoding in ("planes", "candidates", "pieces")
    }
    print(json.dumps(figures))
