"""Node processes that work side by side, and the objects that Python holds in them."""

import itertools
import os
import threading
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from ._child import ARRAYS, BAD_INPUT, JSON, Child, EngineError, InputError, Reply, json_frame, to_json
from ._observations import Layout
from ._types import Paths

Result = TypeVar("Result")
Parse = Callable[[Sequence[Reply]], Result]

CLOSED = "The environment is closed."


def as_json(replies: Sequence[Reply]) -> list[Any]:
    return [reply.json() for reply in replies]


class Engine:
    """One child for each worker. They end when the last `Handle` on them is closed or collected."""

    def __init__(self, workers: int = 1) -> None:
        self.children = [Child() for _ in range(workers)]
        self.plugins: list[str] = []
        """The absolute paths of those that it has loaded."""
        self.layouts: dict[str, Layout] = {}
        """Those that it has been asked for, by encoding."""
        self._owner = os.getpid()
        self._lock = threading.Lock()
        self._ids = itertools.count()
        self._held: set[int] = set()
        self._why_ended: str | None = None

    @property
    def is_usable(self) -> bool:
        return self._why_ended is None and self._owner == os.getpid()

    def hold(self) -> int:
        number = next(self._ids)
        self._held.add(number)
        return number

    def release(self, number: int, workers: Iterable[int]) -> None:
        self._held.discard(number)
        for worker in workers:
            self.children[worker].released.append(number)
        if not self._held:
            self._end(CLOSED)

    def exchange(self, requests: dict[int, bytes], parse: Parse[Result]) -> Result:
        """Sends each worker its frame before it waits for any."""
        if os.getpid() != self._owner:
            raise EngineError("This environment was made before a fork. Make one in each process, or pickle it.")
        with self._lock:
            if self._why_ended:
                raise EngineError(self._why_ended)
            try:
                for worker, request in requests.items():
                    self.children[worker].send(request)
                replies = [self.children[worker].receive() for worker in requests]
            except EngineError as error:
                self._end(str(error))
                raise
            except BaseException:
                # Half a reply is left in the pipe, and would be taken for the next.
                self._end("An earlier call was interrupted, which closed the environment. Make a new one.")
                raise
            for reply in replies:
                if reply.kind == BAD_INPUT:
                    raise InputError(reply.json())
                if reply.kind not in (JSON, ARRAYS):
                    raise EngineError(f"The acies engine failed: {reply.json()}")
            return parse(replies)

    def _end(self, why: str) -> None:
        self._why_ended = self._why_ended or why
        for child in self.children:
            child.stop()


class Handle:
    """An object in some or all of an engine's workers. It is forgotten there on `close`, or when collected."""

    def __init__(self, engine: Engine, workers: Sequence[int] | None = None) -> None:
        self.engine = engine
        self.workers = range(len(engine.children)) if workers is None else workers
        self.id = engine.hold()
        self.close = weakref.finalize(self, engine.release, self.id, self.workers)

    def exchange(self, requests: dict[int, bytes], parse: Parse[Result]) -> Result:
        if not self.close.alive:
            raise EngineError(CLOSED)
        return self.engine.exchange(requests, parse)

    def fetch(self, parse: Parse[Result], call: str, worker: int | None = None, **request: Any) -> Result:
        """Makes the same call in each of its workers, or in one."""
        workers = self.workers if worker is None else [worker]
        return self.exchange(dict.fromkeys(workers, json_frame({"call": call, "id": self.id, **request})), parse)

    def call(self, call: str, worker: int | None = None, **request: Any) -> Any:
        """The JSON that the first of those workers answers with."""
        return self.fetch(as_json, call, worker, **request)[0]

    def __enter__(self) -> "Handle":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def new_engine(plugins: Paths = ()) -> Handle:
    """A process of its own, which reads the user's modules as they are now."""
    handle = Handle(Engine())
    try:
        handle.engine.plugins = handle.call("plugins", folder=os.getcwd(), plugins=plugins)
    except Exception:
        handle.close()
        raise
    return handle


_common: dict[bytes, Handle] = {}


def common_engine(plugins: Paths = ()) -> Engine:
    """The process for single games with these plug-ins, and for model files. It lasts as long as Python does."""
    key = to_json({"plugins": plugins or [], "folder": os.getcwd() if plugins else None})
    if key not in _common or not _common[key].engine.is_usable:
        _common[key] = new_engine(plugins)
    return _common[key].engine
