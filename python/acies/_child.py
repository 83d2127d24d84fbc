"""The Node process, and the frames that pass to and from it. scripts/bridge/frames.ts is the other end."""

import contextlib
import io
import json
import os
import shutil
import signal
import struct
import subprocess
import sys
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

PROTOCOL = 2
JSON, ARRAYS, BAD_INPUT, FAILURE = range(4)
HEADER = struct.Struct("=II")
PIPE_BYTES = 1 << 20

Result = TypeVar("Result")
Read = Callable[[tuple[int, ...], DTypeLike], NDArray[Any]]
"""Gives the next array of a reply, by its shape and type."""


class InputError(ValueError):
    """The caller's mistake, such as an unknown battle or an illegal action."""


class EngineError(RuntimeError):
    """The Node process cannot be started, has failed or has ended."""


def find_command() -> list[str]:
    """ACIES_BIN, or else the package that this client is part of, the nearest project's, or the one on the PATH."""
    named = os.environ.get("ACIES_BIN")
    if named and not Path(named).is_file():
        raise EngineError(f"ACIES_BIN is {named}, and there is no such file. Set it to the path of dist/acies.js.")
    here = Path.cwd()
    packages = [Path(__file__).resolve().parents[2], here, *(up / "node_modules/acies" for up in (here, *here.parents))]
    scripts = [Path(named)] if named else [package / "dist/acies.js" for package in packages]
    script = next((each for each in scripts if each.is_file()), None)
    program = shutil.which("node" if script else "acies")
    if program:
        return [program, str(script)] if script else [program]
    raise EngineError(
        "acies needs Node 20.19 or later, and there is no `node` on the PATH."
        if script
        else "The acies engine was not found. Run `npm ci` in its checkout or install its npm package, "
        "and if it lies outside this project, set ACIES_BIN to the path of its dist/acies.js."
    )


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"expected a number, a name, a path or a list, not {type(value).__name__}")


def to_json(request: dict[str, Any]) -> bytes:
    fields = []
    for name, value in request.items():
        try:
            fields.append(f'"{name}":{json.dumps(value, default=_plain, allow_nan=False)}')
        except (TypeError, ValueError) as error:
            raise InputError(f"{name}: {error}.") from None
    return f"{{{','.join(fields)}}}".encode()


def _stop(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:
        process.kill()
        # This closes the pipes and waits.
        with contextlib.suppress(BrokenPipeError), process:
            pass


class Child:
    """One `acies bridge` process. It ends on `close`, when this object is collected, and with this process."""

    def __init__(self) -> None:
        # In a session of its own it misses Ctrl-C, which is for the caller to handle.
        self.process = subprocess.Popen(
            [*find_command(), "bridge"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._owner = os.getpid()
        self._stop = weakref.finalize(self, _stop, self.process, self._owner)
        self._requests = cast(io.BufferedWriter, self.process.stdin)
        self._replies = cast(io.BufferedReader, self.process.stdout)
        self._why_ended: str | None = None
        if sys.platform == "linux":
            import fcntl

            # A batch then crosses in one or two turns instead of twenty. The system may refuse.
            with contextlib.suppress(PermissionError):
                fcntl.fcntl(self._replies, fcntl.F_SETPIPE_SZ, PIPE_BYTES)

    def close(self, why: str = "The environment is closed.") -> None:
        self._why_ended = self._why_ended or why
        self._stop()

    def call(self, **request: Any) -> Any:
        """Sends JSON, and gives the JSON that answers it."""
        return self._exchange(JSON, to_json(request), self._read_json)

    def fetch(self, request: dict[str, Any] | NDArray[np.float64], parse: Callable[[Read], Result]) -> Result:
        """Sends JSON or actions, and lets `parse` read the arrays that answer them."""
        kind, body = (JSON, to_json(request)) if isinstance(request, dict) else (ARRAYS, request.tobytes())
        return self._exchange(kind, body, lambda _: parse(self._read))

    def _exchange(self, kind: int, body: bytes, parse: Callable[[int], Result]) -> Result:
        if self._why_ended:
            raise EngineError(self._why_ended)
        if os.getpid() != self._owner:
            raise EngineError("This environment was made before a fork. Make one in each process.")
        try:
            self._requests.write(HEADER.pack(kind, len(body)) + body)
            self._requests.flush()
            answer, length = self._read((2,), np.uint32).tolist()
            if answer in (JSON, ARRAYS):
                return parse(length)
            if answer not in (BAD_INPUT, FAILURE):
                raise EngineError("The acies engine sent something that is not a reply. Does it print on starting?")
            message = self._read_json(length)
        except (EOFError, BrokenPipeError):
            self.close(self._death())
            raise EngineError(self._why_ended) from None
        except BaseException:
            # Half a reply is left in the pipe, and would be taken for the next.
            self.close("An earlier call was interrupted, which closed the environment. Make a new one.")
            raise
        raise InputError(message) if answer == BAD_INPUT else EngineError(f"The acies engine failed: {message}")

    def _read(self, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
        # Straight from the pipe into an array that the caller may keep.
        array = np.empty(shape, dtype)
        if array.size and self._replies.readinto(array.data) < array.nbytes:
            raise EOFError
        return array

    def _read_json(self, length: int) -> Any:
        return json.loads(self._read((length,), np.uint8).tobytes())

    def _death(self) -> str:
        code = self.process.wait()
        how = f"was ended by {signal.Signals(-code).name}" if code < 0 else f"ended with exit code {code}"
        return f"The acies engine (Node process {self.process.pid}) {how}. Anything that it said is on stderr."
