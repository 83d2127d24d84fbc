"""The arrays that many games give at each step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ._child import Reply
from ._observations import Layout, Observation, join, pick, read_observations


@dataclass(frozen=True)
class Step:
    """What a reset or a step gave, with one entry for each game. The arrays are new, and the caller's to keep."""

    observation: Observation
    mask: NDArray[np.bool_]
    """True for each legal action. All false for a game that has ended."""
    seat: NDArray[np.int8]
    """Whose view the observation is: 0 for South, 1 for North. Unless the game has ended, that side is to act."""
    opponent: NDArray[np.int16]
    """The place in the list of the game's opponent, or -1 in self-play."""
    reward: NDArray[np.float32]
    """For the seat that took the action."""
    rewards: NDArray[np.float32]
    """South's and North's. A game can be won on the other side's turn."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    restarted: NDArray[np.intp]
    """Under `same-step`, the games that ended and began again. The next three have one entry for each of these."""
    final_observation: Observation
    final_seat: NDArray[np.int8]
    final_opponent: NDArray[np.int16]


def random_actions(mask: NDArray[Any], rng: np.random.Generator) -> NDArray[np.int64]:
    """A legal action for each row of `mask`, each as likely as another, or 0 where there is none."""
    (legal,) = mask.astype(np.bool_, copy=False).ravel().nonzero()
    if len(legal) == 0:
        return np.zeros(len(mask), np.int64)
    starts = np.arange(0, mask.size + 1, mask.shape[1])
    edges = legal.searchsorted(starts)
    counts = edges[1:] - edges[:-1]
    picks = edges[:-1] + (rng.random(len(mask)) * counts).astype(np.intp)
    return cast(NDArray[np.int64], (legal.take(picks, mode="clip") - starts[:-1]) * (counts > 0))


class Pending(NamedTuple):
    """What the next step needs of the last, in arrays that the caller cannot have changed."""

    mask: NDArray[np.bool_]
    seat: NDArray[np.int8]
    opponent: NDArray[np.int16]


def read_step(
    replies: Sequence[Reply], games: Sequence[int], layout: Layout, padded: bool, before: Pending | None
) -> tuple[Step, Pending]:
    """`games` says how many games each worker has."""
    rewards = join(replies, games, np.float32, 2)
    opponent = join(replies, games, np.int16)
    # Together, since each call into numpy costs as much as stepping several games.
    flags = [reply.take((4, count), np.int8) for reply, count in zip(replies, games, strict=True)]
    seat, final_seat, terminated, truncated = np.concatenate(flags, axis=1)
    mask = join(replies, games, np.bool_, layout.action_count)
    observation = read_observations(replies, games, layout.space, padded)
    # Most steps end no game.
    if before and 1 in terminated.tobytes() + truncated.tobytes():
        reward = np.where(before.seat, rewards[:, 1], rewards[:, 0])
        restarted = np.flatnonzero(final_seat >= 0)
        finals = read_observations(replies, [np.count_nonzero(each[1] >= 0) for each in flags], layout.space, padded)
        final = finals, final_seat[restarted], before.opponent[restarted]
    else:
        reward, restarted = np.zeros(len(seat), np.float32), np.zeros(0, np.intp)
        final = pick(observation, slice(0)), seat[:0], opponent[:0]
    ends = terminated.view(np.bool_), truncated.view(np.bool_)
    step = Step(observation, mask, seat, opponent, reward, rewards, *ends, restarted, *final)
    return step, Pending(mask.copy(), seat.copy(), opponent.copy())
