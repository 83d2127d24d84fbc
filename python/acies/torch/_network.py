"""A model as a torch module. The engine reads and writes its file, and lists the kernel calls that it is made of."""

import base64
import os
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from .._child import InputError
from .._engine import Handle, common_engine, new_engine
from .._observations import Encoding, Observation
from .._types import Path, Paths, seed_or_any
from ._batch import Batch, axes_of, batch_of
from ._kernels import Kernels, Value

ILLEGAL = -1e8
"""The logit of an illegal action. It is finite, so that an entropy is never NaN."""


class Network(nn.Module):
    """Get one from `load` or `new`. Its parameters are those of `layers`, which are plain `nn.Linear`."""

    def __init__(self, model: dict[str, Any]) -> None:
        super().__init__()
        self.encoding: Encoding = model["encoding"]
        """What to ask `Games` for."""
        self.layer_names: list[str] = [layer["name"] for layer in model["layers"]]
        self._model = {key: value for key, value in model.items() if key not in ("weights", "tables")}
        weights = torch.from_numpy(np.frombuffer(base64.b64decode(model["weights"]), np.float32).copy())
        self.layers = nn.ModuleList(_linear(weights, layer) for layer in model["layers"])
        for name, table in model["tables"].items():
            self.register_buffer(
                name, torch.tensor(table, dtype=torch.long if name == "places" else torch.float32), False
            )

    def layer(self, name: str) -> nn.Module:
        """The layer that has this name in the model's file."""
        if name not in self.layer_names:
            raise InputError(f"There is no layer {name!r}. They are: {', '.join(self.layer_names)}.")
        return cast(nn.Module, self.layers[self.layer_names.index(name)])

    def batch(self, observation: Observation, mask: Any = None) -> Batch:
        """An observation of one decision or of many, on the network's device. Only `planes` needs its `mask`."""
        device = next(self.parameters()).device
        try:
            if isinstance(observation, Batch):
                return observation.to(device)
            if isinstance(observation, Mapping):
                return batch_of(observation, self._model["space"]).to(device)
            return self._scaled_planes(observation, mask, device)
        except InputError as error:
            features = self._model["architecture"].get("features")
            extra = f' with the features "{features["name"]}"' if features else ""
            raise InputError(f'The network reads the encoding "{self.encoding}"{extra}, and {error}.') from None

    def forward(self, observation: Observation, mask: Any = None) -> tuple[Tensor, Tensor]:
        """The logit of every action, `(n, 288)`, and the result that each acting side expects, `(n,)`."""
        batch = self.batch(observation, mask)
        kernels = Kernels(batch, self.layer, self.get_buffer)
        dtype = next(self.parameters()).dtype
        values = [
            Value(batch.tensors[name].to(dtype), 1 if tensor["per"] == "decision" else tensor["per"])
            for name, tensor in self._model["space"].items()
        ]
        for call in self._model["calls"]:
            values.append(getattr(kernels, call["kernel"])(*(values[each] for each in call["from"]), *call["with"]))
        # Half precision, as under autocast, could not hold ILLEGAL.
        wide = torch.promote_types(dtype, torch.float32)
        rows, expected = (values[self._model[output]].lines[:, 0].to(wide) for output in ("logits", "values"))
        logits = rows.new_full((len(batch), self._model["action_count"]), ILLEGAL)
        logits[kernels.along("action").owners, batch.tensors["actions"].long()] = rows
        return logits, expected

    def act(self, observation: Observation, mask: Any = None, temperature: float = 0.25) -> NDArray[np.int64] | int:
        """An action for each decision, or for the one, from torch's generator. A temperature of 0 takes the best."""
        if not temperature >= 0:
            raise InputError(f"temperature: expected a number from 0 up, not {temperature!r}.")
        with torch.no_grad():
            logits, _ = self(observation, mask)
        if temperature == 0:
            actions = logits.argmax(1)
        else:
            shares = ((logits - logits.amax(1, keepdim=True)) / temperature).masked_fill(logits == ILLEGAL, ILLEGAL)
            actions = torch.multinomial(shares.softmax(1), 1)[:, 0]
        context = observation["context"] if isinstance(observation, Mapping) else observation
        is_one = not isinstance(context, Batch) and context.ndim == 1
        return int(actions) if is_one else cast(NDArray[np.int64], actions.cpu().numpy())

    def save(self, file: Path, notes: Mapping[str, object] | None = None) -> None:
        """Writes a `.safetensors` file that every command takes. It replaces an earlier model, and no other file."""
        parts = []
        for name, layer in zip(self.layer_names, self.layers, strict=True):
            if not isinstance(layer, nn.Linear) or layer.bias is None:
                raise InputError(
                    f"The layer {name!r} is no longer an nn.Linear with a bias, so no model file can hold it."
                )
            parts += [layer.weight.t().flatten(), layer.bias]
        weights = torch.cat([part.detach().to("cpu", torch.float32) for part in parts]).numpy()
        if len(weights) != self._model["layers"][-1]["end"]:
            raise InputError("A layer has changed its size, so the model's file cannot hold it.")
        with Handle(common_engine()) as engine:
            engine.call(
                "save_model",
                folder=os.getcwd(),
                file=file,
                architecture=self._model["architecture"],
                weights=base64.b64encode(weights.tobytes()).decode(),
                notes={"learner": "torch", **{key: str(value) for key, value in (notes or {}).items()}},
            )

    def _scaled_planes(self, observation: Any, mask: Any, device: torch.device) -> Batch:
        size = self._model["planes_size"]
        if tuple(getattr(observation, "shape", ()))[-1:] != (size,):
            raise InputError("this is no such observation")
        if mask is None:
            raise InputError("needs the mask beside it, since its rows are the legal actions")
        # The bytes are moved before they are scaled, as they are a quarter of the size.
        planes = torch.as_tensor(observation).to(device).reshape(-1, size)
        is_legal = torch.as_tensor(mask).to(device).reshape(len(planes), self._model["action_count"]) > 0
        actions = is_legal.nonzero()[:, 1]
        context = self.get_buffer("floats")[planes.index_select(1, self.get_buffer("places")).long()]
        tensors = {"context": context, "rows": self.get_buffer("rows")[actions], "actions": actions}
        return Batch(tensors, axes_of(self._model["space"]), {"action": is_legal.sum(1)})


def _linear(weights: Tensor, layer: dict[str, Any]) -> nn.Module:
    # On the meta device it draws no starting weights, and so leaves torch's generator as it was.
    linear = nn.Linear(layer["inputs"], layer["units"], device="meta")
    matrix = weights[layer["weightAt"] : layer["biasAt"]].view(layer["inputs"], layer["units"])
    linear.weight = nn.Parameter(matrix.t().clone(memory_format=torch.contiguous_format))
    linear.bias = nn.Parameter(weights[layer["biasAt"] : layer["end"]].clone())
    return linear


def load(model: Path = "general") -> Network:
    """Reads `general`, a `.safetensors` file or a run's folder."""
    with Handle(common_engine()) as engine:
        return Network(engine.call("load_model", folder=os.getcwd(), model=model))


def new(
    encoding: Encoding | None = None,
    *,
    network: Path | None = None,
    features: Path | None = None,
    width: int = 32,
    depth: int = 2,
    critic: int = 0,
    plugins: Paths = (),
    seed: int | None = None,
) -> Network:
    """A network with random weights: the built-in one, or the module `network`. The keywords are training's settings.

    Without a `seed` the weights come from torch's generator, so `torch.manual_seed` fixes them.
    """
    seed = int(torch.randint(2**53, ())) if seed is None else seed
    sizes = {"width": width, "depth": depth, "critic": critic, "seed": seed_or_any(seed)}
    with new_engine(plugins) as engine:
        request = {"folder": os.getcwd(), "encoding": encoding, "network": network, "features": features, **sizes}
        return Network(engine.call("new_model", None, **request))
