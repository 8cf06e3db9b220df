"""From word frequencies to the weights of a language's profile."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot.text.detect.features import Features, ngram_features, word_features
from sentiglot.text.detect.profiles import WEIGHT_STEP, Profiles
from sentiglot_pipeline.detection.frequencies import Frequencies, frequencies
from sentiglot_pipeline.detection.priors import log_prior
from sentiglot_pipeline.detection.samples import Kind, Sources, from_wordfreq, sample

# A word or n-gram that a profile lacks is taken to have this share of a text.
_UNSEEN_WORD, _UNSEEN_NGRAM = 5e-7, 3e-6
# Texts in any language mix in English. An English word is weak evidence, if this share is assumed.
_ENGLISH_SHARE = 0.1
# What each word of a text adds for a profile whose broadest source is of this kind.
_ALLOWANCES: dict[Kind, float] = {
    "wordfreq": 0, "posts": 0.1, "romanised": 0.2, "parallel": 0.3, "bible": 0.7, "wordlist": 0.7,
}  # fmt: skip
# Parallel text of the first number of words is as narrow as a Bible, and of the second is not.
_NARROW_AND_BROAD = (5000, 20_000)
# The sizes of a profile, by its prior: from the smallest languages to the largest.
_LOG_PRIORS = (10, 15, 18, 22)
_WORDS_KEPT, _NGRAMS_KEPT = (3500, 6000, 12_000, 30_000), (1100, 3000, 5000, 7000)
_WORDS_FOR_NGRAMS = 10_000


class _Shares(NamedTuple):
    """Sorted hashes of words or of n-grams, each with its share of a text."""

    hashes: NDArray[np.uint32]
    shares: NDArray[np.float64]


def profiles_of(sources: Sources) -> list[Profiles]:
    """A profile for each script in which the language has enough text."""
    return [_profile(sources.language, one) for one in frequencies(sample(sources))]


def _profile(language: str, found: Frequencies) -> Profiles:
    prior = log_prior(language) + 2 * math.log(found.script_share)
    words, ngrams = _shares(found)
    english_words, english_ngrams = _english()
    most_words = np.interp(prior, _LOG_PRIORS, _WORDS_KEPT)
    most_ngrams = np.interp(prior, _LOG_PRIORS, _NGRAMS_KEPT)
    word_hashes, word_weights = _weights(words, english_words, _UNSEEN_WORD, most_words)
    ngram_hashes, ngram_weights = _weights(ngrams, english_ngrams, _UNSEEN_NGRAM, most_ngrams)
    hashes = np.concatenate([word_hashes, ngram_hashes])
    weights = np.concatenate([word_weights, ngram_weights])
    order = hashes.argsort(kind="stable")
    numbers = np.zeros(len(hashes), np.uint16)
    priors, allowances = np.array([[prior], [_allowance(found)]], np.float32)
    return Profiles((language,), priors, allowances, hashes[order], numbers, weights[order])


def _allowance(found: Frequencies) -> float:
    # Even a narrow source has the common Chinese characters, each of which counts as a word.
    if found.script == "CJK":
        return 0
    if found.kinds == {"parallel"}:
        ends = _ALLOWANCES["bible"], _ALLOWANCES["parallel"]
        return float(np.interp(found.size, _NARROW_AND_BROAD, ends))
    return min(_ALLOWANCES[kind] for kind in found.kinds)


def _shares(found: Frequencies) -> tuple[_Shares, _Shares]:
    """The shares of the words, and those of their n-grams."""
    texts = [[word] for word in found.words]
    shares = np.array(list(found.words.values()))
    # N-grams are for the words that a profile lacks, which are like its rarer words.
    flattened = np.sqrt(shares)
    ngrams = _added_up(ngram_features(texts[:_WORDS_FOR_NGRAMS]), flattened)
    ngrams = ngrams._replace(shares=ngrams.shares / ngrams.shares.sum())
    return _added_up(word_features(texts), shares), ngrams


def _added_up(features: Features, shares: NDArray[np.float64]) -> _Shares:
    hashes, places = np.unique(features.hashes, return_inverse=True)
    return _Shares(hashes, np.bincount(places, shares[features.texts]).astype(np.float64))


@cache
def _english() -> tuple[_Shares, _Shares]:
    return _shares(frequencies(list(from_wordfreq("eng")))[0])


def _weights(
    own: _Shares, english: _Shares, unseen: float, size: float
) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    """The commonest features, with how much likelier each is here than in any other language."""
    commonest = np.argsort(-own.shares, kind="stable")[: int(size)]
    hashes, shares = own.hashes[commonest], own.shares[commonest]
    places = english.hashes.searchsorted(hashes).clip(max=len(english.hashes) - 1)
    in_english = english.shares[places] * (english.hashes[places] == hashes)
    elsewhere = unseen + _ENGLISH_SHARE * in_english
    weights = np.round(np.log1p(shares / elsewhere) / WEIGHT_STEP).astype(np.uint8)
    return hashes[weights > 0], weights[weights > 0]
