import numpy as np


class Box:
    def __init__(self, low, high, shape, dtype):
        self.low, self.high, self.shape, self.dtype = low, high, shape, np.dtype(dtype)

    def __contains__(self, array):
        fits = array.shape == self.shape and array.dtype == self.dtype
        return fits and self.low <= array.min() and array.max() <= self.high


class Discrete:
    def __init__(self, n):
        self.n = n

    def sample(self, mask):
        assert mask.dtype == np.int8 and mask.shape == (self.n,)
        return np.random.choice(np.flatnonzero(mask))


class Dict(dict):
    def __contains__(self, value):
        return value.keys() == self.keys() and all(value[key] in space for key, space in self.items())
