"""Telling a text's language, by naive Bayes over words and character n-grams.

Each language has a profile: its common words and n-grams, each with a weight of evidence. A text
goes to the language with the greatest sum of weights and prior. See docs/detection.md.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot.lexicons import SHARED_LANGUAGE, Model
from sentiglot.text.detect.features import Words, ngram_features, word_features, words_of
from sentiglot.text.detect.profiles import WEIGHT_STEP, Profiles

BUNDLED_FILE = Path(__file__).parents[2] / "data" / "detector.npz"
# A language that the bundled file lacks keeps its profile among its lexicon's models, as this.
PROFILE = "detection"

# Below this confidence, the answer is "und".
LEAST_CONFIDENCE = 0.1
_LEAST_FOR_RUNNER_UP = 0.001
# The start of a long text says enough.
_CHARACTERS_READ = 500
# One word settles a text's language if it makes it this likely. If not, the n-grams are added.
# They change little in a longer text, so each further word lowers the bar by the same factor.
_SETTLED = 0.96
# A word has many n-grams, which all say much the same. So each counts for this part of a word.
_NGRAM_SHARE = 0.2
# Naive Bayes takes the words as independent, and so grows too sure of itself as a text grows.
# Dividing the log odds by this power of the number of words keeps the confidence calibrated.
_DAMPING = 0.35
# The evidence for this many texts fits in the processor's cache.
_CHUNK = 64

Floats = NDArray[np.float32]


class Guess(NamedTuple):
    """A language, and the probability that a text is written in it."""

    language: str
    confidence: float


_UNKNOWN = Guess(SHARED_LANGUAGE, 0.0)


class _Posterior(NamedTuple):
    """For each text: every profile's odds against the best, the best one, and its probability."""

    odds: Floats
    best: NDArray[np.intp]
    confidences: Floats


@cache
def bundled_profiles() -> Profiles:
    """The profiles that are installed with Sentiglot. A process reads them once."""
    return Profiles.read(BUNDLED_FILE)


class Detector:
    """Chooses among the served languages. It is deterministic, and safe to share among threads.

    `profile_of` is asked for the profile of each served language that the bundled file lacks.

    >>> Detector(["deu", "eng", "ltz"]).detect(["Nicht schlecht!"])[0].language
    'deu'
    """

    def __init__(
        self, served: Collection[str], profile_of: Callable[[str], Model | None] | None = None
    ) -> None:
        profiles = bundled_profiles()
        added = [
            Profiles.from_model(language, model)
            for language in sorted(set(served) - set(profiles.languages))
            if profile_of and (model := profile_of(language))
        ]
        self._profiles = Profiles.merged([profiles, *added]) if added else profiles
        self.languages = frozenset(served).intersection(self._profiles.languages)
        self._priors = self._priors_of(self.languages)
        self._allowances = self._profiles.allowances / WEIGHT_STEP

    def detect(self, texts: Sequence[str], among: Collection[str] | None = None) -> list[Guess]:
        """Each text's likeliest language, or "und" where the text does not tell.

        `among` narrows the choice to some of the languages.
        """
        guesses: list[Guess] = []
        for chunk in self._chunks(texts, among):
            guesses += self._best_guesses(chunk)
        return guesses

    def rank(
        self, texts: Sequence[str], among: Collection[str] | None = None, limit: int = 4
    ) -> list[list[Guess]]:
        """For each text, what `detect` gives and then the runners-up: `limit` guesses at most."""
        return [
            self._with_runners_up(best, probabilities)[:limit]
            for chunk in self._chunks(texts, among)
            for best, probabilities in zip(
                self._best_guesses(chunk), chunk.odds * chunk.confidences[:, None], strict=True
            )
        ]

    def _best_guesses(self, chunk: _Posterior) -> list[Guess]:
        languages, confidences = self._profiles.languages, chunk.confidences.tolist()
        return [
            Guess(languages[best], round(sure, 3)) if sure >= LEAST_CONFIDENCE else _UNKNOWN
            for best, sure in zip(chunk.best.tolist(), confidences, strict=True)
        ]

    def _with_runners_up(self, best: Guess, probabilities: Floats) -> list[Guess]:
        likely = np.flatnonzero(probabilities >= _LEAST_FOR_RUNNER_UP)
        # A language has a profile for each of its scripts, and is listed with the likeliest.
        guesses = {best.language: best}
        for profile in likely[np.argsort(-probabilities[likely], kind="stable")].tolist():
            language = self._profiles.languages[profile]
            guesses.setdefault(language, Guess(language, round(float(probabilities[profile]), 3)))
        return list(guesses.values())

    def _priors_of(self, candidates: Collection[str]) -> Floats:
        """The profiles' priors, in the steps of the weights. Only the candidates have a chance."""
        allowed = [language in candidates for language in self._profiles.languages]
        return np.where(allowed, self._profiles.priors / WEIGHT_STEP, -np.inf).astype(np.float32)

    def _chunks(self, texts: Sequence[str], among: Collection[str] | None) -> Iterator[_Posterior]:
        candidates = self.languages if among is None else self.languages.intersection(among)
        priors = self._priors if among is None else self._priors_of(candidates)
        for start in range(0, len(texts), _CHUNK):
            chunk = [words_of(text[:_CHARACTERS_READ]) for text in texts[start : start + _CHUNK]]
            yield self._weigh(chunk, priors) if candidates else _without_candidates(len(chunk))

    def _weigh(self, texts: Sequence[Words], priors: Floats) -> _Posterior:
        """Weighs the words of every text, and then the n-grams of those that are still in doubt."""
        lengths = np.array([[len(words) or 1] for words in texts], np.float32)
        scales = WEIGHT_STEP * lengths**-_DAMPING
        priors = priors + lengths * self._allowances
        evidence = self._profiles.evidence(word_features(texts), len(texts))
        posterior = _posterior(evidence, priors, scales)
        doubtful = (posterior.confidences < _SETTLED ** lengths[:, 0]).nonzero()[0]
        if len(doubtful):
            ngrams = ngram_features([texts[row] for row in doubtful.tolist()])
            more = _NGRAM_SHARE * self._profiles.evidence(ngrams, len(doubtful))
            revised = _posterior(evidence[doubtful] + more, priors[doubtful], scales[doubtful])
            posterior.odds[doubtful] = revised.odds
            posterior.best[doubtful] = revised.best
            posterior.confidences[doubtful] = revised.confidences
        return posterior


def _posterior(evidence: Floats, priors: Floats, scales: Floats) -> _Posterior:
    """Bayes' rule, on a table with a row for each text and a column for each profile."""
    odds = evidence + priors
    rows, best = np.arange(len(odds)), odds.argmax(axis=1)
    odds -= odds[rows, best, None]
    odds *= scales
    np.exp(odds, out=odds)
    # A language that wins by its prior alone is no answer.
    return _Posterior(odds, best, np.sign(evidence[rows, best]) / odds.sum(axis=1))


def _without_candidates(texts: int) -> _Posterior:
    return _Posterior(np.zeros((texts, 0), "f4"), np.zeros(texts, np.intp), np.zeros(texts, "f4"))
