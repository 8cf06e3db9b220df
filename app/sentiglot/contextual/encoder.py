"""The sentence encoder, run in 8-bit integers from the folder that `download-model` prepared."""

import json
import math
import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Protocol

import numpy as np
from cachetools import cached
from numpy.typing import NDArray

from sentiglot.contextual import INSTALL
from sentiglot.contextual.passages import cleaned, passages
from sentiglot.errors import UnavailableError

Vectors = NDArray[np.float32]

# The files that a prepared folder holds beside CTranslate2's own.
DESCRIPTION = "encoder.json"
PIECES = "sentencepiece.bpe.model"

_LIBRARIES = ("ctranslate2", "huggingface_hub", "safetensors", "sentencepiece")

# XLM-R numbers its pieces one higher than SentencePiece does, after these marks of its own.
_START, _END, _UNKNOWN = 0, 2, 3
# Larger batches are no faster, and need more memory.
_BATCH_PIECES = 512
_WIDTH_STEP = 16


class VectorSource(Protocol):
    """An encoder, or one with a cache before it."""

    def vectors(self, texts: Sequence[str]) -> Vectors: ...


class Encoder:
    """Turns texts into unit vectors. Threads may share it.

    `name` is the model's repository and revision. A head works only with the encoder it names.
    """

    def __init__(self, folder: Path, threads: int) -> None:
        import ctranslate2
        import sentencepiece

        description = json.loads((folder / DESCRIPTION).read_bytes())
        self.name: str = description["name"]
        self.dimensions: int = description["dimensions"]
        self._threads = threads
        self._tokeniser = sentencepiece.SentencePieceProcessor(model_file=str(folder / PIECES))
        # A batch for each thread scales better than all threads on one. They share the weights.
        self._network = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=threads, intra_threads=1
        )

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """A row for each text: the direction of the mean state of all its pieces."""
        read = [passages(cleaned(text), self._to_pieces) for text in texts]
        distinct = {tuple(passage) for of_text in read for passage in of_text}
        batches = list(_batches(distinct))
        with ThreadPoolExecutor(self._threads) as pool:
            sums = {
                passage: row
                for batch, rows in zip(batches, pool.map(self._sum_states, batches), strict=True)
                for passage, row in zip(batch, rows, strict=True)
            }
        vectors = np.zeros((len(texts), self.dimensions), np.float32)
        for vector, of_text in zip(vectors, read, strict=True):
            vector += sum(sums[tuple(passage)] for passage in of_text)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _to_pieces(self, text: str) -> list[int]:
        return [piece + 1 if piece else _UNKNOWN for piece in self._tokeniser.encode(text)]

    def _sum_states(self, batch: list[tuple[int, ...]]) -> list[Vectors]:
        from ctranslate2 import StorageView

        lengths = np.array([len(passage) + 2 for passage in batch], np.int32)
        pieces = np.zeros((len(batch), _width(batch[0])), np.int32)
        for row, length, passage in zip(pieces, lengths, batch, strict=True):
            row[:length] = _START, *passage, _END
        output = self._network.forward_batch(*map(StorageView.from_array, (pieces, lengths)))
        padded = zip(np.asarray(output.last_hidden_state), lengths, strict=True)
        return [states[:length].sum(axis=0) for states, length in padded]


def _width(passage: tuple[int, ...]) -> int:
    """Its length with the two marks and the padding.

    Padding changes the rounding. Were passages padded to the longest in their batch, a text's
    answer would depend on its neighbours.
    """
    return math.ceil((len(passage) + 2) / _WIDTH_STEP) * _WIDTH_STEP


def _batches(distinct: set[tuple[int, ...]]) -> Iterator[list[tuple[int, ...]]]:
    for width, group in groupby(sorted(distinct, key=len), _width):
        alike, size = list(group), _BATCH_PIECES // width
        for start in range(0, len(alike), size):
            yield alike[start : start + size]


def has_libraries() -> bool:
    """Whether the extra is installed."""
    return all(map(find_spec, _LIBRARIES))


def prepared_in(folder: Path) -> str | None:
    """The name of the encoder that the folder holds, if it holds one."""
    try:
        return str(json.loads((folder / DESCRIPTION).read_bytes())["name"])
    except (OSError, ValueError, KeyError):
        return None


def require_encoder(folder: Path) -> str:
    """The name of the installed encoder, which this does not load."""
    if not ((name := prepared_in(folder)) and has_libraries()):
        raise UnavailableError(
            f"The sentence encoder is not installed. Run `{INSTALL}` and then "
            "`sentiglot download-model`, or set SENTIGLOT_MODEL_DIR to a folder that it prepared."
        )
    return name


# A forked process lacks the threads of its parent's encoder, and so loads one of its own.
@cached(
    {},
    lambda folder, threads: (os.getpid(), folder, threads, prepared_in(folder)),
    condition=threading.Condition(),
)
def open_encoder(folder: Path, threads: int) -> Encoder:
    """The encoder in a folder, loaded once for each process."""
    require_encoder(folder)
    try:
        return Encoder(folder, threads)
    except (OSError, RuntimeError, ValueError) as error:
        raise UnavailableError(
            "The sentence encoder's files are damaged. Run `sentiglot download-model --force`."
        ) from error
