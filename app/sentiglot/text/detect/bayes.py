"""Naive Bayes over the profiles: from a text's words to the probability of each profile."""

import math
from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i16, i64, u8

from sentiglot.text.detect.hashes import ngram_hashes, word_hashes
from sentiglot.text.detect.profiles import WEIGHT_STEP, Profiles

# One word settles a text's language if it makes it this likely. If not, the n-grams are added.
# They change little in a longer text, so each further word lowers the bar by the same factor.
_SETTLED: Final = 0.96
# A word has many n-grams, which all say much the same. So each counts for this part of a word.
_NGRAM_SHARE: Final = 0.2
# Naive Bayes takes the words as independent, and so grows too sure of itself as a text grows.
# Dividing the log odds by this power of the number of words keeps the confidence calibrated.
_DAMPING: Final = 0.35
# A profile with lower log odds against the best one changes no confidence that we report.
_NEGLIGIBLE: Final = -14.0
_LEAST_FOR_RUNNER_UP: Final = 0.001
# Hashes that differ only in so many of their lowest bits are in one bucket.
_BUCKET_BITS: Final = 13
_IN_BUCKET: Final = (1 << _BUCKET_BITS) - 1


class Evidence:
    """The table of `Profiles`, in a form in which a hash's rows are quick to find."""

    def __init__(self, profiles: Profiles) -> None:
        self.languages: Final[tuple[str, ...]] = profiles.languages
        self.priors: Final[Any] = profiles.priors.astype(float) / WEIGHT_STEP
        self.allowances: Final[Any] = profiles.allowances.astype(float) / WEIGHT_STEP
        least_hashes = np.arange(1 << (32 - _BUCKET_BITS), dtype=np.uint32) << _BUCKET_BITS
        starts: Any = profiles.hashes.searchsorted(least_hashes)
        self._bucket_starts: Final = vec[i64](np.append(starts, len(profiles.hashes)))
        self._low_bits: Final = vec[i16](profiles.hashes.astype(np.int16) & _IN_BUCKET)
        self._numbers: Final = vec[i16](profiles.numbers.view(np.int16))
        self._weights: Final = vec[u8](profiles.weights)

    def add(self, sums: vec[float], hashes: vec[i64], share: float) -> None:
        """Adds that share of each feature's weight to the sum of each profile that has it."""
        for hash_ in hashes:
            bucket, low_bits = hash_ >> _BUCKET_BITS, hash_ & _IN_BUCKET
            for row in range(self._bucket_starts[bucket], self._bucket_starts[bucket + 1]):
                if i64(self._low_bits[row]) == low_bits:
                    number = i64(self._numbers[row])
                    sums[number] = sums[number] + share * float(self._weights[row])


class NaiveBayes:
    """Chooses among the profiles for which `is_candidate` is true."""

    def __init__(self, evidence: Evidence, is_candidate: list[bool]) -> None:
        self._evidence: Final = evidence
        self._priors: Final[Any] = np.where(is_candidate, evidence.priors, -np.inf)
        self._by_length: Final[dict[int, vec[float]]] = {}

    def likely(self, words: Sequence[bytes]) -> list[tuple[float, str]]:
        """The probability and language of the likeliest profile, and then of the runners-up.

        A profile that would win by its prior alone is no answer, and the list is then empty.
        """
        length = len(words)
        if not length:
            return []
        priors = self._priors_for(length)
        sums = priors[:]
        self._evidence.add(sums, word_hashes(words), 1.0)
        found = self._posterior(sums, priors, length)
        if not found or found[0][0] < math.pow(_SETTLED, length):
            self._evidence.add(sums, ngram_hashes(words), _NGRAM_SHARE)
            found = self._posterior(sums, priors, length)
        return found

    def _priors_for(self, length: int) -> vec[float]:
        """The priors with the allowances for so many words, in the steps of the weights."""
        if length not in self._by_length:
            self._by_length[length] = vec[float](self._priors + length * self._evidence.allowances)
        return self._by_length[length]

    def _posterior(
        self, sums: vec[float], priors: vec[float], length: int
    ) -> list[tuple[float, str]]:
        """Bayes' rule."""
        most, best = -math.inf, i64(0)
        for number in range(len(sums)):
            if sums[number] > most:
                most, best = sums[number], number
        if not most > priors[best]:
            return []
        scale: float = WEIGHT_STEP * math.pow(length, -_DAMPING)
        least, total = most + _NEGLIGIBLE / scale, 0.0
        found: list[tuple[float, str]] = []
        for number in range(len(sums)):
            if sums[number] > least:
                odds = math.exp((sums[number] - most) * scale)
                total += odds
                if odds >= _LEAST_FOR_RUNNER_UP:
                    found.append((odds, self._evidence.languages[number]))
        found.sort(reverse=True)
        return [
            (odds / total, language)
            for odds, language in found
            if odds >= _LEAST_FOR_RUNNER_UP * total or odds == 1
        ]
