"""A Python function as a `cmd:` agent."""

import base64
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


def _decode(text: str, dtype: DTypeLike) -> NDArray[Any]:
    """A batch of one."""
    return np.frombuffer(bytearray(base64.b64decode(text)), dtype)[None]


def _observation(request: dict[str, Any], encoding: Encoding, space: Space) -> Observation:
    sent = request[encoding] if len(space) > 1 else dict.fromkeys(space, request[encoding])
    tensors = {name: _decode(sent[name], each["dtype"]).reshape(-1, each["shape"][-1]) for name, each in space.items()}
    counts = {each["per"]: np.array([len(tensors[name])]) for name, each in space.items()}
    return pad(space, tensors, counts, np.array([each["action"] for each in request["legal"]]))


def _action(answer: Any, batched: bool) -> int:
    try:
        (action,) = answer if batched else (answer,)
        return operator.index(action)
    except (TypeError, ValueError):
        expected = "a batch of one whole number" if batched else "a whole number"
        raise InputError(f"The policy must return {expected}, and it returned {answer!r}.") from None


def serve(
    policy: Callable[[Observation, NDArray[np.bool_]], Any],
    *,
    encoding: Encoding = "planes",
    batched: bool = False,
    name: str | None = None,
    seed: Callable[[int], object] | None = None,
) -> None:
    """Plays `policy(observation, mask) -> action` in `acies eval "cmd:python3 this_file.py" ...`, until that ends.

    The arguments are those that the environments give: of one game, or with `batched` a batch of one.
    `seed`, such as `torch.manual_seed`, is called before each decision, so that a policy that samples is repeatable.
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
                space = request["spaces"][encoding]
                greeting = {"wants": [encoding, "mask"], "arrays": "base64"}
                print(json.dumps({**greeting, "name": name} if name else greeting), file=answers)
                continue
            if seed:
                seed(request["seed"])
            observation, mask = _observation(request, encoding, space), _decode(request["mask"], np.bool_)
            answer = policy(observation, mask) if batched else policy(pick(observation, 0), mask[0])
            print(json.dumps({"action": _action(answer, batched)}), file=answers)
