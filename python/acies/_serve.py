"""A Python function as a `cmd:` agent."""

import base64
import contextlib
import json
import operator
import os
import sys
from collections.abc import Callable
from typing import Any, TextIO

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._child import EngineError, InputError
from ._observations import Encoding, Observation, Space, pad, pick

AGENT_PROTOCOL = 1


def _take_stdout() -> TextIO:
    """Keeps the real stdout for answers. All that is printed, or waits in a buffer, goes to stderr."""
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return answers


def _decode(texts: list[str], dtype: DTypeLike, width: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The lines of several decisions one after another, and how many each has."""
    parts = [np.frombuffer(base64.b64decode(text), dtype).reshape(-1, width) for text in texts]
    return np.concatenate(parts), np.array([len(part) for part in parts])


def _observations(decisions: list[dict[str, Any]], encoding: Encoding, space: Space) -> Observation:
    tensors, counts = {}, {}
    for name, tensor in space.items():
        texts = [each[encoding][name] if len(space) > 1 else each[encoding] for each in decisions]
        tensors[name], counts[tensor["per"]] = _decode(texts, tensor["dtype"], tensor["shape"][-1])
    return pad(space, tensors, counts, np.array([legal["action"] for each in decisions for legal in each["legal"]]))


def _actions(answer: Any, count: int | None) -> list[int]:
    """`count` is the size of the batch, or None for a policy of one decision."""
    with contextlib.suppress(TypeError):
        actions = [operator.index(action) for action in ([answer] if count is None else answer)]
        if count in (None, len(actions)):
            return actions
    expected = "a whole number" if count is None else f"a whole number for each of its {count} decisions"
    raise InputError(f"The policy must return {expected}, and it returned {answer!r}.")


def serve(
    policy: Callable[[Observation, NDArray[np.bool_]], Any],
    *,
    encoding: Encoding = "planes",
    batched: bool = False,
    name: str | None = None,
    seed: Callable[[int], object] | None = None,
) -> None:
    """Plays `policy(observation, mask) -> action` in `acies eval "cmd:python3 this_file.py" ...`, until that ends.

    The arguments are those that the environments give: of one game, or with `batched` of up to 64 games at once.
    `name` is what tables call it. `seed`, such as `torch.manual_seed`, is called before each call of the policy, so
    that one that samples is repeatable.
    """
    if not callable(policy):
        raise InputError(f"policy: expected a function of an observation and a mask, not {type(policy).__name__}.")
    if sys.stdin.isatty():
        raise InputError(f'serve() is for a match to start: acies eval "cmd:python3 {sys.argv[0]}" random')
    with _take_stdout() as answers:
        for request in map(json.loads, sys.stdin):
            if request["type"] == "hello":
                if request["protocol"] != AGENT_PROTOCOL:
                    raise EngineError(f"The match speaks protocol {request['protocol']}, not {AGENT_PROTOCOL}.")
                if encoding not in request["spaces"]:
                    raise InputError(f"encoding: expected one of {', '.join(request['spaces'])}, not {encoding!r}.")
                space, action_count = request["spaces"][encoding], request["actionCount"]
                greeting = {"wants": [encoding, "mask"], "arrays": "base64", "batches": bool(batched)}
                print(json.dumps({**greeting, "name": name} if name else greeting), file=answers)
                continue
            decisions = request["decisions"] if batched else [request]
            if seed:
                seed(decisions[0]["seed"])
            observation = _observations(decisions, encoding, space)
            mask, _ = _decode([each["mask"] for each in decisions], np.bool_, action_count)
            if batched:
                print(json.dumps({"actions": _actions(policy(observation, mask), len(mask))}), file=answers)
            else:
                print(json.dumps({"action": _actions(policy(pick(observation, 0), mask[0]), None)[0]}), file=answers)
