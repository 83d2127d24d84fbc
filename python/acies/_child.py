"""One Node process, and the frames that pass to and from it. scripts/bridge/frames.ts is the other end."""

import contextlib
import io
import json
import mmap
import os
import shutil
import signal
import struct
import subprocess
import weakref
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

PROTOCOL = 3
JSON, ARRAYS, BAD_INPUT, FAILURE, SHARED, RELEASE = range(6)
HEADER = struct.Struct("=II")


class InputError(ValueError):
    """The caller's mistake, such as an unknown battle or an illegal action."""


class EngineError(RuntimeError):
    """The Node process cannot be started, has failed or has ended."""


def find_command(on_path: bool = True) -> list[str]:
    """ACIES_BIN, or else the engine of this checkout, the nearest project's, this wheel's, or the one on the PATH."""
    named = os.environ.get("ACIES_BIN")
    if named and not Path(named).is_file():
        raise EngineError(f"ACIES_BIN is {named}, and there is no such file. Set it to the path of dist/acies.js.")
    here, client = Path.cwd(), Path(__file__).resolve().parent
    # A project's engine comes before the wheel's, because it is the one that the project's own modules import.
    projects = [here, *(up / "node_modules/acies" for up in (here, *here.parents))]
    packages = [client.parents[1], *projects, client / "_engine"]
    scripts = [Path(named)] if named else [package / "dist/acies.js" for package in packages]
    script = next((each for each in scripts if each.is_file()), None)
    program = shutil.which("node" if script else "acies") if script or on_path else None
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


_encode = json.JSONEncoder(default=_plain, allow_nan=False).encode


def frame(kind: int, body: bytes) -> bytes:
    return HEADER.pack(kind, len(body)) + body


def to_json(request: dict[str, Any]) -> bytes:
    try:
        return _encode(request).encode()
    except (TypeError, ValueError):
        for name, value in request.items():
            try:
                _encode(value)
            except (TypeError, ValueError) as error:
                raise InputError(f"{name}: {error}.") from None
        raise


def json_frame(request: dict[str, Any]) -> bytes:
    return frame(JSON, to_json({"protocol": PROTOCOL, **request}))


class Reply:
    """The body of one reply. It is good only until the child is asked again, so copy whatever is taken from it."""

    def __init__(self, kind: int, body: bytes | mmap.mmap) -> None:
        self.kind = kind
        self._body = body
        self._used = 0

    def json(self) -> Any:
        return json.loads(cast(bytes, self._body))

    def take(self, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
        """A view of the next array."""
        array: NDArray[Any] = np.ndarray(shape, dtype, self._body, self._used)
        self._used += array.nbytes
        return array


def _stop(process: "subprocess.Popen[bytes]", shared: list[int], owner: int) -> None:
    if os.getpid() == owner:
        process.kill()
        # This closes the pipes and waits.
        with contextlib.suppress(BrokenPipeError), process:
            for file in shared:
                os.close(file)


class Child:
    """One `acies bridge` process. It ends on `stop`, when this object is collected, and with this process."""

    def __init__(self) -> None:
        command = [*find_command(), "bridge"]
        # Where the system has files in memory, large replies come through one.
        self._shared = [os.memfd_create("acies")] if hasattr(os, "memfd_create") else []
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=self._shared,
            env={**os.environ, "ACIES_SHARED_FD": "".join(map(str, self._shared))},
            # In a session of its own it misses Ctrl-C, which is for the caller to handle.
            start_new_session=True,
        )
        self.stop = weakref.finalize(self, _stop, self.process, self._shared, os.getpid())
        self.released: list[int] = []
        """Ids that it is told to forget with the next request. The garbage collector may add one at any moment."""
        self._requests = cast(io.BufferedWriter, self.process.stdin)
        self._replies = cast(io.BufferedReader, self.process.stdout)
        self._mapping: bytes | mmap.mmap = b""

    def send(self, request: bytes) -> None:
        if self.released:
            ids = [self.released.pop() for _ in range(len(self.released))]
            request = frame(RELEASE, np.array(ids, np.float64).tobytes()) + request
        try:
            self._requests.write(request)
            self._requests.flush()
        except BrokenPipeError:
            raise self._death() from None

    def receive(self) -> Reply:
        kind, length = HEADER.unpack(self._read(HEADER.size))
        if kind in (JSON, ARRAYS, BAD_INPUT, FAILURE):
            return Reply(kind, self._read(length))
        if kind != SHARED:
            raise EngineError("The acies engine sent something that is not a reply. Does it print on starting?")
        if length > len(self._mapping):
            self._mapping = mmap.mmap(self._shared[0], 0, access=mmap.ACCESS_READ)
        return Reply(ARRAYS, self._mapping)

    def _read(self, length: int) -> bytes:
        data = self._replies.read(length)
        if len(data) < length:
            raise self._death()
        return data

    def _death(self) -> EngineError:
        code = self.process.wait()
        how = f"was ended by {signal.Signals(-code).name}" if code < 0 else f"ended with exit code {code}"
        return EngineError(
            f"The acies engine (Node process {self.process.pid}) {how}. Anything that it said is on stderr."
        )
