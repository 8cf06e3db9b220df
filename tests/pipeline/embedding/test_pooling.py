import hashlib
import json
from dataclasses import replace

import numpy as np
import pytest

from sentiglot_pipeline.corpora.manifest import pins
from sentiglot_pipeline.embedding import encoder
from sentiglot_pipeline.embedding.pooling import read_pooling

STATES = np.array([[[1, 8], [5, 0], [3, 1]]], np.float32)


def write_model(folder, **modules):
    listing = [{"path": kind, "type": f"sentence_transformers.models.{kind}"} for kind in modules]
    (folder / "modules.json").write_text(json.dumps(listing))
    for kind, config in modules.items():
        (folder / kind).mkdir()
        (folder / kind / "config.json").write_text(json.dumps(config))
    return folder


@pytest.mark.parametrize(
    ("config", "vector"),
    [
        ({"pooling_mode_cls_token": False, "pooling_mode_mean_tokens": True}, [3, 3]),
        ({"pooling_mode_cls_token": True, "include_prompt": True}, [1, 8]),
        ({"pooling_mode_mean_tokens": True, "pooling_mode_max_tokens": True}, [5, 8, 3, 3]),
        ({"pooling_mode": "lasttoken"}, [3, 1]),
    ],
)
def test_a_model_is_pooled_as_its_files_say(tmp_path, config, vector):
    assert read_pooling(write_model(tmp_path, Pooling=config))(STATES).tolist() == [vector]


def test_a_model_that_does_not_say_is_pooled_by_the_mean(tmp_path):
    assert read_pooling(tmp_path)(STATES).tolist() == [[3, 3]]


def test_a_dense_layer_follows_the_pooling(tmp_path):
    safetensors = pytest.importorskip("safetensors.numpy")
    dense = {"activation_function": "torch.nn.modules.activation.Tanh"}
    write_model(tmp_path, Pooling={"pooling_mode": "cls"}, Dense=dense)
    arrays = {"linear.weight": np.array([[1.0, -0.25]]), "linear.bias": np.array([0.5])}
    safetensors.save_file(arrays, tmp_path / "Dense/model.safetensors")
    assert np.allclose(read_pooling(tmp_path)(STATES), np.tanh(-0.5))


def test_a_module_that_we_cannot_follow_is_named(tmp_path):
    with pytest.raises(ValueError, match="LSTM"):
        read_pooling(write_model(tmp_path, LSTM={}))


def test_a_folder_is_open_only_if_it_holds_the_pinned_labse(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTIGLOT_CACHE_DIR", str(tmp_path))
    checksum = f"sha256:{hashlib.sha256(b'pinned').hexdigest()}"
    small = [replace(pin, checksum=checksum) for pin in pins() if pin.role == "encoder"]
    monkeypatch.setattr(encoder, "pins", lambda: small)
    for name, content in (("copy", "pinned"), ("LaBSE", "changed")):
        (tmp_path / name).mkdir()
        for pin in small:
            (tmp_path / name / pin.path).write_text(content)
    assert encoder.Encoder(str(tmp_path / "copy")).source == encoder.Encoder().source
    assert encoder.Encoder().source.open
    assert encoder.Encoder(str(tmp_path / "LaBSE")).source[::4] == ("LaBSE", False)
