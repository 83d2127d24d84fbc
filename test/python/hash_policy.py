"""An agent whose every move depends on every byte that it is given. It prints, as people's policies do."""

import hashlib
import sys

import numpy as np

import acies

encoding, batched = sys.argv[1], "batched" in sys.argv
print("loading")


def policy(observation, mask):
    print(end=" ")
    assert mask.dtype == bool and mask.ndim == 1
    arrays = [observation] if encoding == "planes" else observation.values()
    assert all(array.flags.writeable for array in arrays)
    legal = np.flatnonzero(mask)
    return legal[hashlib.sha1(b"".join(array.tobytes() for array in arrays)).digest()[0] % len(legal)]


def batched_policy(observations, masks):
    each = ({name: array[place] for name, array in observations.items()} for place in range(len(masks)))
    return np.array(list(map(policy, each, masks)))


acies.serve(batched_policy if batched else policy, encoding=encoding, batched=batched, name="hash")
