"""Any model on the public operations as a `torch.nn.Module`, which saves as an ordinary model file."""

from ._batch import Batch
from ._network import ILLEGAL, Network, load, new

__all__ = ["ILLEGAL", "Batch", "Network", "load", "new"]
