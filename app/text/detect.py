"""Telling a text's language, among those that we serve."""

import copy
from collections.abc import Collection
from functools import cache
from typing import Any

from app.errors import UnknownLanguageError
from app.lexicon import SHARED_LANGUAGE
from app.text.languages import resolve
from app.text.tokens import scan

# Below this, an answer is more often wrong than right on tweets.
LEAST_CONFIDENCE = 0.15
# The start of a long text says enough.
_SAMPLE = 1000


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


class Detector:
    """py3langid, which is deterministic, reading the words of a text without links or emoji."""

    def __init__(self, served: Collection[str]) -> None:
        self._identifier = copy.copy(_model())
        codes = {label: _code(label) for label in self._identifier.labels}
        self._codes = {label: code for label, code in codes.items() if code in served}
        if self._codes:
            self._identifier.set_languages(self._codes)

    def detect(self, text: str) -> tuple[str, float]:
        """The language and the confidence in it, or "und" where the text does not tell."""
        tokens = scan(text[:_SAMPLE], SHARED_LANGUAGE)
        words = " ".join([token.text for token in tokens if token.kind in ("word", "run")])
        if not self._codes or not any(map(str.isalpha, words)):
            return SHARED_LANGUAGE, 0.0
        label, confidence = self._identifier.classify(words)
        code = self._codes[label] if confidence >= LEAST_CONFIDENCE else SHARED_LANGUAGE
        return code, round(confidence, 3)


def _code(label: str) -> str:
    try:
        return resolve(label)
    except UnknownLanguageError:
        return SHARED_LANGUAGE
