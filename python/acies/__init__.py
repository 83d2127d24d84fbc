"""Commands & Colors: Ancients for reinforcement learning. The games run in a Node child process.

`Games` and `serve` need only numpy. `acies.gym` adapts them to Gymnasium, and `acies.aec` to PettingZoo.
"""

from ._child import EngineError, InputError
from ._games import SIDES, Games, Step, random_actions
from ._observations import Layout, Observation
from ._serve import serve

__all__ = [
    "SIDES",
    "EngineError",
    "Games",
    "InputError",
    "Layout",
    "Observation",
    "Step",
    "random_actions",
    "serve",
]
