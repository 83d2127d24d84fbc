"""Plays at random with the options given as JSON, and prints each step's actions and a hash of each of its arrays."""

import hashlib
import json
import sys

import numpy as np

import acies


def digest(value):
    arrays = value.values() if isinstance(value, dict) else [value]
    return hashlib.sha1(b"".join(array.tobytes() for array in arrays)).hexdigest()


def report(step, **request):
    hashes = {name: digest(value) for name, value in vars(step).items() if name != "restarted"}
    print(json.dumps({**request, "seen": {**hashes, "restarted": step.restarted.tolist()}}))


options, rng = json.loads(sys.argv[1]), np.random.default_rng(1)
with acies.Games(**options) as games:
    step = games.reset(seed=7)
    report(step)
    for _ in range(int(sys.argv[2])):
        ended = step.terminated | step.truncated
        if options["autoreset"] == "disabled" and ended.any():
            step = games.reset(only=ended)
            report(step, only=ended.tolist())
        else:
            actions = acies.random_actions(step.mask, rng)
            step = games.step(actions)
            report(step, actions=actions.tolist())
