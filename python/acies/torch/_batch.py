"""What a network reads, as tensors with no padding."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from .._child import InputError
from .._observations import Space, ragged_axes


def owners_of(counts: Tensor) -> Tensor:
    """The decision that each line belongs to."""
    return torch.repeat_interleave(counts)


def starts_of(counts: Tensor) -> Tensor:
    return counts.cumsum(0) - counts


def places_of(counts: Tensor, owners: Tensor) -> Tensor:
    """The place of each line within its decision."""
    return torch.arange(len(owners), device=owners.device) - starts_of(counts)[owners]


@dataclass(frozen=True)
class Batch:
    """Some decisions. Index it to take a minibatch, and join several with `Batch.cat`."""

    tensors: dict[str, Tensor]
    """Each has the lines of all decisions, one after another. `actions` is the action of each row."""
    axes: dict[str, str]
    """By tensor: `decision`, `action`, or the other axis that it has a line for each entry of."""
    counts: dict[str, Tensor]
    """By ragged axis: how many lines each decision has."""

    def __len__(self) -> int:
        return len(self.counts["action"])

    def __getitem__(self, decisions: Any) -> "Batch":
        """Takes what would index a tensor of one dimension: numbers, a slice or booleans."""
        chosen = torch.arange(len(self), device=self.counts["action"].device)[decisions].reshape(-1)
        counts = {axis: each[chosen] for axis, each in self.counts.items()}
        lines = {"decision": chosen}
        for axis, each in counts.items():
            owners = owners_of(each)
            lines[axis] = starts_of(self.counts[axis])[chosen][owners] + places_of(each, owners)
        tensors = {name: tensor.index_select(0, lines[self.axes[name]]) for name, tensor in self.tensors.items()}
        return Batch(tensors, self.axes, counts)

    def to(self, device: torch.device | str) -> "Batch":
        tensors, counts = ({key: each.to(device) for key, each in part.items()} for part in (self.tensors, self.counts))
        return Batch(tensors, self.axes, counts)

    @staticmethod
    def cat(batches: Sequence["Batch"]) -> "Batch":
        first = batches[0]
        return Batch(
            {name: torch.cat([batch.tensors[name] for batch in batches]) for name in first.tensors},
            first.axes,
            {axis: torch.cat([batch.counts[axis] for batch in batches]) for axis in first.counts},
        )


def axes_of(space: Space) -> dict[str, str]:
    return {**{name: tensor["per"] for name, tensor in space.items()}, "actions": "action"}


def batch_of(observation: Mapping[str, Any], space: Space) -> Batch:
    """From the dict of one decision or of many, padded or not, of arrays or of tensors."""
    axes = axes_of(space)
    found = {name: tuple(observation[name].shape[-1:]) for name in space if name in observation}
    if found != {name: (tensor["shape"][-1],) for name, tensor in space.items()} or "actions" not in observation:
        raise InputError("this observation has other tensors")
    given = {name: torch.as_tensor(value) for name, value in observation.items()}
    if "action_counts" in given:
        counts = {axis: given[f"{axis}_counts"].long() for axis in ragged_axes(space)}
        return Batch({name: given[name] for name in axes}, axes, counts)
    if given["context"].dim() == 1:
        given = {name: tensor[None] for name, tensor in given.items()}
    used = {
        axis: given["actions"] >= 0 if axis == "action" else given[f"{axis}_mask"] > 0 for axis in ragged_axes(space)
    }
    # Whole lines are copied, which is many times quicker than indexing with the booleans.
    lines = {axis: each.flatten().nonzero()[:, 0] for axis, each in used.items()}
    tensors = {
        name: given[name].flatten(0, 1).index_select(0, lines[axis]) if axis in lines else given[name]
        for name, axis in axes.items()
    }
    return Batch(tensors, axes, {axis: each.sum(1) for axis, each in used.items()})
