"""A BERT or XLM-R network's published weights, written for CTranslate2 in 8-bit integers.

CTranslate2's own converter needs PyTorch. This fills in the same public specification from NumPy.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors import safe_open


def convert(config_file: Path, weights_file: Path, folder: Path) -> int:
    """Writes the network into the folder, and returns the length of its vectors."""
    config = json.loads(config_file.read_bytes())
    network = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    with safe_open(weights_file, "numpy") as weights:
        _set_embeddings(network, weights, config)
        for number, layer in enumerate(network.layer):
            _set_layer(layer, weights, f"encoder.layer.{number}")
    model = specs.TransformerEncoderModelSpec(network)
    # We pass pieces by number, so their names do not matter.
    model.register_vocabulary(list(map(str, range(config["vocab_size"]))))
    model.config.unk_token = "0"
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.validate()
    model.optimize("int8")
    model.save(str(folder))
    return int(config["hidden_size"])


def _set_embeddings(network: Any, weights: Any, config: dict[str, Any]) -> None:
    words, positions, segments = (
        weights.get_tensor(f"embeddings.{kind}_embeddings.weight")
        for kind in ("word", "position", "token_type")
    )
    # XLM-R counts positions from just after its padding mark.
    first = config["pad_token_id"] + 1 if config["model_type"] == "xlm-roberta" else 0
    network.scale_embeddings = False
    network.embeddings[0].weight = words
    # Every piece is in the first segment, so that segment's vector joins those of the positions.
    network.position_encodings.encodings = positions[first:] + segments[0]
    _set_norm(network.layernorm_embedding, weights, "embeddings")


def _set_layer(layer: Any, weights: Any, name: str) -> None:
    attention, feed_forward = layer.self_attention, layer.ffn
    projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
    _set_linear(attention.linear[0], weights, *projections)
    _set_linear(attention.linear[1], weights, f"{name}.attention.output.dense")
    _set_norm(attention.layer_norm, weights, f"{name}.attention.output")
    _set_linear(feed_forward.linear_0, weights, f"{name}.intermediate.dense")
    _set_linear(feed_forward.linear_1, weights, f"{name}.output.dense")
    _set_norm(feed_forward.layer_norm, weights, f"{name}.output")


def _set_linear(linear: Any, weights: Any, *names: str) -> None:
    linear.weight = np.concatenate([weights.get_tensor(f"{name}.weight") for name in names])
    linear.bias = np.concatenate([weights.get_tensor(f"{name}.bias") for name in names])


def _set_norm(norm: Any, weights: Any, name: str) -> None:
    norm.gamma = weights.get_tensor(f"{name}.LayerNorm.weight")
    norm.beta = weights.get_tensor(f"{name}.LayerNorm.bias")
