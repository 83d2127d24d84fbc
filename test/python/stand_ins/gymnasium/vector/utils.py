import numpy as np

from ..spaces import Box, Dict, Discrete


def batch_space(space, n):
    if isinstance(space, Dict):
        return Dict({key: batch_space(each, n) for key, each in space.items()})
    if isinstance(space, Discrete):
        return Box(0, space.n - 1, (n,), np.int64)
    return Box(space.low, space.high, (n, *space.shape), space.dtype)
