"""As much of Gymnasium's interface as the adapters and their tests use, for a machine that cannot get the library."""

import importlib

import numpy as np

from . import spaces

__all__ = ["Env", "make", "make_vec", "register", "spaces"]

_entry_points = {}


class Seeded:
    _seed = None

    def reset(self, *, seed=None, options=None):
        if seed is not None:
            assert isinstance(seed, int) and seed >= 0
            self._seed, self._generator = seed, np.random.default_rng(seed)

    @property
    def np_random_seed(self):
        if self._seed is None:
            Seeded.reset(self, seed=np.random.SeedSequence().entropy)
        return self._seed

    @property
    def np_random(self):
        assert self.np_random_seed is not None
        return self._generator

    @property
    def unwrapped(self):
        return self


class Env(Seeded):
    pass


def register(name, **entry_points):
    _entry_points[name] = entry_points


def _maker(name, kind):
    module, name = name.split(":")
    importlib.import_module(module)
    module, attribute = _entry_points[name][kind].split(":")
    return getattr(importlib.import_module(module), attribute)


def make(name, **options):
    return _maker(name, "entry_point")(**options)


def make_vec(name, num_envs=1, **options):
    return _maker(name, "vector_entry_point")(num_envs=num_envs, **options)
