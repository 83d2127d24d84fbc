"""Commands & Colors: Ancients for reinforcement learning. The games run in Node child processes.

This module needs only numpy. `acies.gym` adapts it to Gymnasium, `acies.aec` to PettingZoo, and `acies.torch` gives the
models as torch modules.
"""

from ._child import EngineError, InputError
from ._command import run
from ._game import Game, Outcome, replay
from ._games import Games
from ._observations import Layout, Observation
from ._records import Decisions, read_records
from ._serve import serve
from ._step import Step, random_actions
from ._types import SIDES

__version__ = "0.1.0"

__all__ = [
    "SIDES",
    "Decisions",
    "EngineError",
    "Game",
    "Games",
    "InputError",
    "Layout",
    "Observation",
    "Outcome",
    "Step",
    "random_actions",
    "read_records",
    "replay",
    "run",
    "serve",
]
