"""How a sentence encoder makes one vector of its tokens' states.

A model says so in the files of the sentence-transformers library: `modules.json` lists a pooling
module, and perhaps dense layers after it. That library pools a model without them by the mean.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# Each takes states by text, token and dimension, with no padding. Several are joined in this order.
_MODES: dict[str, Callable[[Floats], Floats]] = {
    "cls": lambda states: states[:, 0],
    "max": lambda states: states.max(axis=1),
    "mean": lambda states: states.mean(axis=1),
    "mean_sqrt_len_tokens": lambda states: states.sum(axis=1) / states.shape[1] ** 0.5,
    "weightedmean": lambda states: np.average(states, 1, np.arange(states.shape[1]) + 1),
    "lasttoken": lambda states: states[:, -1],
}
_ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {"Tanh": np.tanh, "Identity": np.asarray}


@dataclass(frozen=True, eq=False)
class Dense:
    """A linear layer and its activation."""

    weight: Floats
    bias: Floats | float
    activation: Callable[[Floats], Floats]


@dataclass(frozen=True)
class Pooling:
    """
    >>> Pooling(("cls", "mean"))(np.array([[[1.0], [3.0]]])).tolist()
    [[1.0, 2.0]]
    """

    modes: tuple[str, ...] = ("mean",)
    layers: tuple[Dense, ...] = ()

    def __call__(self, states: Floats) -> Floats:
        vectors = np.hstack([_MODES[mode](states) for mode in self.modes])
        for layer in self.layers:
            vectors = layer.activation(vectors @ layer.weight.T + layer.bias)
        return vectors


def read_pooling(folder: Path) -> Pooling:
    """The pooling of the model in a folder. Raises ValueError for one that we cannot follow."""
    if not (listing := folder / "modules.json").is_file():
        return Pooling()
    modes, layers = Pooling.modes, []
    for module in json.loads(listing.read_bytes()):
        kind = module["type"].rpartition(".")[2]
        if kind == "Pooling":
            modes = _modes(folder / module["path"])
        elif kind == "Dense":
            layers.append(_dense(folder / module["path"]))
        elif kind not in ("Transformer", "Normalize"):
            raise ValueError(f"its module {kind} is not supported")
    return Pooling(modes, tuple(layers))


def _modes(folder: Path) -> tuple[str, ...]:
    """Older models have a flag for each mode, such as `pooling_mode_cls_token`."""
    config = json.loads((folder / "config.json").read_bytes())
    flags = {key.removeprefix("pooling_mode_") for key, value in config.items() if value is True}
    flagged = [mode for mode in _MODES if flags & {mode, f"{mode}_token", f"{mode}_tokens"}]
    named = config.get("pooling_mode") or flagged
    modes = (named,) if isinstance(named, str) else tuple(named)
    if not modes or not _MODES.keys() >= set(modes):
        raise ValueError(f"its pooling {named} is not supported")
    return modes


def _dense(folder: Path) -> Dense:
    from safetensors.numpy import load_file

    name = json.loads((folder / "config.json").read_bytes())["activation_function"]
    if not (activation := _ACTIVATIONS.get(name.rpartition(".")[2])):
        raise ValueError(f"its activation {name} is not supported")
    arrays = load_file(folder / "model.safetensors")
    return Dense(arrays["linear.weight"], arrays.get("linear.bias", 0.0), activation)
