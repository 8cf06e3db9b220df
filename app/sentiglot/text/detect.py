"""Telling a text's language, among those that we serve.

The model is py3langid's naive Bayes over byte n-grams. Its own loop takes ten times as long as
scoring a tweet, so we read its tables with a compiled one.
"""

import math
import threading
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from cachetools import cached
from numpy.typing import NDArray

from sentiglot.errors import UnknownLanguageError
from sentiglot.lexicon import SHARED_LANGUAGE
from sentiglot.text import patterns as p
from sentiglot.text.alphabet import Points, Table, alphabet_of
from sentiglot.text.compiled import entry_point
from sentiglot.text.languages import resolve
from sentiglot.text.normalise import compose
from sentiglot.text.scanner import SPACE, next_token
from sentiglot.text.tokens import text_of

# Below this, an answer is more often wrong than right on tweets.
LEAST_CONFIDENCE = 0.15
# The start of a long text says enough.
_SAMPLE = 1000
# The weights are 16-bit floats, which Numba lacks. In these steps they are whole numbers.
_STEP = 1 / 1024

Array = NDArray[Any]


class _Model(NamedTuple):
    """An automaton finds the n-grams. `weights` has a row for each, and a column for each class."""

    moves: Array
    rows: Array
    ngrams: Array
    weights: Array
    priors: Array


_loaded: dict[Any, Any] = {}


def is_loaded() -> bool:
    """Loading the model takes a second, which the first `Detector` spends."""
    return bool(_loaded)


@cached(_loaded, condition=threading.Condition())
def _model() -> tuple[_Model, list[str]]:
    """The model, and each class's language."""
    from py3langid import langid, modelio

    weights, priors, labels, *automaton = modelio.load_model(langid.MODEL_DIR / langid.MODEL_FILE)
    weights /= _STEP
    moves, rows, ngrams = map(np.asarray, automaton)
    model = _Model(moves, rows, ngrams, weights.astype(np.int16), priors)
    _evidence(model, _words([""]))
    return model, list(map(_code, labels))


class Detector:
    """It is deterministic, and reads the words of a text without links or emoji."""

    def __init__(self, served: Collection[str]) -> None:
        self._model, codes = _model()
        # A language may have several classes, such as scripts. Side by side, they can be added up.
        self._columns = [at for at in np.argsort(codes).tolist() if codes[at] in served]
        kept = [codes[at] for at in self._columns]
        self._firsts = [at for at, code in enumerate(kept) if not at or code != kept[at - 1]]
        self._codes = [kept[at] for at in self._firsts]

    def detect(self, texts: Sequence[str]) -> list[tuple[str, float]]:
        """Each language and the confidence in it, or "und" where the text does not tell."""
        if not (self._codes and texts):
            return [(SHARED_LANGUAGE, 0.0)] * len(texts)
        words = _words(texts)
        logits = _evidence(self._model, words)[:, self._columns]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        odds = np.add.reduceat(odds, self._firsts, axis=1)
        confidences = odds.max(axis=1) / odds.sum(axis=1) * list(map(bool, words))
        return [
            (self._codes[best] if sure >= LEAST_CONFIDENCE else SHARED_LANGUAGE, round(sure, 3))
            for best, sure in zip(odds.argmax(axis=1).tolist(), confidences.tolist(), strict=True)
        ]


def _code(label: str) -> str:
    try:
        return resolve(label)
    except UnknownLanguageError:
        return SHARED_LANGUAGE


def _words(texts: Sequence[str]) -> list[bytes]:
    """Each text's words as the model was trained on them, or nothing if they have no letter."""
    samples = [compose(text[:_SAMPLE]) for text in texts]
    alphabet, ends = alphabet_of(SHARED_LANGUAGE), _ends(samples, 1)
    kept = np.empty(2 * ends[-1], np.uint32)
    size = _keep_words(alphabet.points("\0".join(samples)), alphabet.table, ends, kept)
    return [
        (one.lower() if one.isupper() else one).encode() if any(map(str.isalpha, one)) else b""
        for one in text_of(kept[: size - 1]).split("\0")
    ]


def _evidence(model: _Model, words: Sequence[bytes]) -> Array:
    logits = np.zeros((len(words), len(model.priors)), np.float32)
    counts = np.zeros(len(model.weights), np.uint16)
    found = np.empty(max(map(len, words)), np.int64)
    _add_up(model, np.frombuffer(b"".join(words), np.uint8), _ends(words), counts, found, logits)
    return logits


def _ends(parts: Sequence[str | bytes], gap: int = 0) -> Array:
    return np.array(list(accumulate(len(part) + gap for part in parts)), np.int64)


@entry_point
def _keep_words(text: Points, table: Table, ends: Array, kept: Points) -> int:
    size, at = 0, 0
    for end in ends:
        first = size
        while True:
            kind, start, at, _ = next_token(text, table, at, end - 1, False)
            if kind == p.NOTHING:
                break
            if kind in (p.WORD, p.RUN):
                for place in range(start, at):
                    kept[size + place - start] = text[place]
                size += at - start + 1
                kept[size - 1] = SPACE
        size, at = max(size, first + 1), end
        kept[size - 1] = 0
    return size


@entry_point
def _add_up(
    model: _Model, text: Array, ends: Array, counts: Array, found: Array, logits: Array
) -> None:
    start = 0
    for row, end in enumerate(ends):
        state, size, sums = np.int64(0), 0, logits[row]
        for at in range(start, end):
            state = np.int64(model.moves[np.int64(model.rows[state]) * 256 + text[at]])
            ngram = model.ngrams[state]
            if ngram >= 0:
                found[size] = ngram
                size += counts[ngram] == 0
                counts[ngram] += 1
        for ngram in found[:size]:
            weights, factor = model.weights[ngram], np.float32(math.log1p(counts[ngram]) * _STEP)
            counts[ngram] = 0
            for column in range(len(sums)):
                sums[column] += factor * np.float32(weights[column])
        # The root of the length keeps the confidence calibrated.
        for column in range(len(sums) if size else 0):
            sums[column] = (sums[column] + model.priors[column]) / math.sqrt(end - start)
        start = end
