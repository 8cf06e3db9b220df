"""Words run through a multilingual sentence encoder, as general embeddings (BPE paper, 3.4).

A single word needs little of a deep model. We run LaBSE's first four layers in 8-bit integers and
map their output to the whole model's vector with a linear head. That is six times as fast as the
whole model in floats, and ranks the words of gold lexicons as well. Any other model is run whole,
and pooled as its own files say.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import wordfreq
from numpy.typing import NDArray
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from sentiglot.errors import UnavailableError
from sentiglot.formats.packed import naming_faults
from sentiglot.text.languages import resolve
from sentiglot_pipeline.cache import cache_folder, cached_vectors
from sentiglot_pipeline.corpora.download import matches
from sentiglot_pipeline.corpora.manifest import origins, pins
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.embedding.pooling import Pooling, read_pooling

Vectors = NDArray[np.float32]

DEFAULT_MODEL = "sentence-transformers/LaBSE"
_LABSE = """af am ar as az be bg bn bo bs ca ceb co cs cy da de el en eo es et eu fa fi fr fy ga gd
    gl gu ha haw he hi hmn hr ht hu hy id ig is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi
    mk ml mn mr ms mt my ne nl no ny or pa pl pt ro ru rw si sk sl sm sn so sq sr st su sv sw ta te
    tg th tk tl tr tt ug uk ur uz vi wo xh yi yo zh zu"""
LANGUAGES = frozenset(map(resolve, _LABSE.split()))

_LAYERS = 4
_HEAD_WORDS_PER_LANGUAGE = 600
_BATCH = 128
_MOST_PIECES = 16
_POOLING_FILES = ["modules.json", "*/config.json", "*Dense*/model.safetensors"]


class Encoder:
    """Unit vectors for words, from a BERT model on Hugging Face or in a folder, cached on disk."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self.model = model
        pinned = origins()["labse"]
        self._is_labse = model == DEFAULT_MODEL or _holds_labse(Path(model))
        # A source's name is published, so a folder's is only the last part of its path.
        name = Path(model).resolve().name if Path(model).is_dir() else model
        self.source = pinned.source if self._is_labse else Source(name, "encoder")
        revision = pinned.commit if model == DEFAULT_MODEL else None
        # Left unsaid, the library offers to run the code that comes with a model.
        self._options = {"revision": revision, "trust_remote_code": False}
        key = DEFAULT_MODEL if self._is_labse else f"whole/{model.strip('/')}"
        self._folder = cache_folder() / "encoder" / key.replace("/", "--")
        self._folder.mkdir(parents=True, exist_ok=True)

    def vectors(self, words: Sequence[str]) -> Vectors:
        """One row for each word."""
        file = self._folder / "vectors.sqlite"
        return cached_vectors(file, words, lambda batch: normalize(self._encode(batch)))

    def own_words(self) -> list[str]:
        """The word beginnings and whole words in the model's vocabulary, the commonest first."""
        vocabulary = self._tokenizer.get_vocab()
        return [piece for piece in sorted(vocabulary, key=vocabulary.get) if piece[0].isalpha()]

    def _encode(self, words: Sequence[str]) -> Vectors:
        if not self._is_labse:
            return self._run(self._pooled, words)
        vectors: Vectors = self._features(words) @ self._head[:-1] + self._head[-1]
        return vectors

    def _pooled(self, batch: Sequence[list[int]]) -> Vectors:
        import torch

        with torch.inference_mode():
            states = self._whole(torch.tensor(batch)).last_hidden_state
        return self._pooling(states.float().numpy())

    @cached_property
    def _whole(self) -> Any:
        return self._load(_libraries()[1].AutoModel)

    @cached_property
    def _pooling(self) -> Pooling:
        from huggingface_hub import snapshot_download

        with self._naming_faults():
            if Path(self.model).is_dir():
                return read_pooling(Path(self.model))
            return read_pooling(Path(snapshot_download(self.model, allow_patterns=_POOLING_FILES)))

    def _naming_faults(self) -> AbstractContextManager[None]:
        return naming_faults(f"The encoder {self.model!r}", "Name a BERT model, or its folder.")

    @cached_property
    def _tokenizer(self) -> Any:
        return self._load(_libraries()[1].AutoTokenizer)

    def _load(self, kind: Any, **changes: int) -> Any:
        with self._naming_faults():
            return kind.from_pretrained(self.model, **self._options, **changes)

    @cached_property
    def _head(self) -> Vectors:
        """The map from `_features` to the whole model's vector; its last row is the intercept."""
        path = self._folder / "head.npy"
        if not path.exists():
            sample = [
                word
                for language in sorted(wordfreq.available_languages())
                for word in wordfreq.top_n_list(language, 30_000)[
                    :: 30_000 // _HEAD_WORDS_PER_LANGUAGE
                ]
            ]
            features = self._features(sample)
            # LaBSE's pooling, a dense layer on its first state, is that of its BERT network.
            whole = self._network(None).forward_batch
            target = normalize(
                self._run(lambda batch: np.array(whole(batch).pooler_output), sample)
            )
            spread = features.std(axis=0) + 1e-3
            fit = Ridge(alpha=2000).fit(features / spread, target)
            np.save(path.with_suffix(".part"), np.vstack([(fit.coef_ / spread).T, fit.intercept_]))
            path.with_suffix(".part.npy").replace(path)
        head: Vectors = np.load(path)
        return head

    @cached_property
    def _shallow(self) -> Any:
        return self._network(_LAYERS)

    def _features(self, words: Sequence[str]) -> Vectors:
        """The first state of the shallow network, beside the mean state of the word's pieces."""

        def encode(batch: Sequence[list[int]]) -> Vectors:
            states = np.array(self._shallow.forward_batch(batch).last_hidden_state)
            inner = states[:, 1:-1] if states.shape[1] > 2 else states
            return np.hstack([states[:, 0], inner.mean(axis=1)])

        return self._run(encode, words)

    def _network(self, layers: int | None) -> Any:
        ctranslate2, transformers = _libraries()
        folder = self._folder / f"layers-{layers or 'all'}"
        if not folder.exists():
            with TemporaryDirectory(dir=self._folder) as scratch:
                depth = {"num_hidden_layers": layers} if layers else {}
                self._load(transformers.AutoModel, **depth).save_pretrained(scratch)
                self._tokenizer.save_pretrained(scratch)
                converted = Path(scratch) / "converted"
                converter = ctranslate2.converters.TransformersConverter(scratch)
                converter.convert(str(converted), quantization="int8")
                converted.replace(folder)
        return ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1)

    def _run(
        self, encode: Callable[[Sequence[list[int]]], Vectors], words: Sequence[str]
    ) -> Vectors:
        """One row for each word. `encode` is given batches of the words' piece numbers."""
        pieces = self._tokenizer(list(words), truncation=True, max_length=_MOST_PIECES)["input_ids"]
        order = sorted(range(len(words)), key=lambda row: len(pieces[row]))
        rows: list[Vectors] = []
        # Batches of one length need no padding.
        for _, group in itertools.groupby((pieces[row] for row in order), len):
            rows += map(encode, _batches(list(group), _BATCH))
        stacked: Vectors = np.vstack(rows)[np.argsort(order)]
        return stacked


@cache
def _holds_labse(folder: Path) -> bool:
    """Whether a folder has the pinned files of LaBSE, as `fetch --encoder` writes them."""
    return all(matches(folder / pin.path, pin) for pin in pins() if pin.origin.name == "labse")


def _libraries() -> tuple[Any, Any]:
    try:
        import ctranslate2
        import transformers
    except ImportError:
        raise UnavailableError(
            "The encoder needs its extra: run pip install '.[encoder]' in the project's folder."
        ) from None
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return ctranslate2, transformers


def _batches(items: Sequence[Any], size: int) -> Iterator[Sequence[Any]]:
    return (items[start : start + size] for start in range(0, len(items), size))
