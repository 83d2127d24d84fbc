"""The arguments that several calls take."""

import hashlib
import os
import secrets
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from ._child import InputError

Side = Literal["south", "north"]
Autoreset = Literal["same-step", "next-step", "disabled"]
Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Sequence[Path]
Seed: TypeAlias = int | Sequence[int | None] | None

SIDES: tuple[Side, Side] = ("south", "north")
"""The name of each seat."""

SEED_BITS = 53


def engine_seed(seed: Any) -> Any:
    """Hashes a seed that is too large for the engine, such as the 128 bits that numpy picks, or each one of a list."""
    seed = seed.tolist() if isinstance(seed, np.ndarray | np.generic) else seed
    if isinstance(seed, list | tuple | range):
        return [engine_seed(each) for each in seed]
    if not isinstance(seed, int) or seed < 2**SEED_BITS:
        return seed
    return int.from_bytes(hashlib.sha256(hex(seed).encode()).digest(), "big") % 2**SEED_BITS


def seed_or_any(seed: int | None) -> Any:
    return secrets.randbits(SEED_BITS) if seed is None else engine_seed(seed)


def saved_text(saved: bytes) -> str:
    if not isinstance(saved, bytes | bytearray | memoryview):
        raise InputError(f"saved: expected the bytes that save() gave, not {type(saved).__name__}.")
    return bytes(saved).decode(errors="replace")
