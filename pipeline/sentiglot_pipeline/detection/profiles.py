"""From word frequencies to the weights of a language's profile."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot.lexicon import Model
from sentiglot.text.detect import PROFILE, bundled_profiles
from sentiglot.text.detect.features import NGRAM_BIT, Features, ngram_features, word_features
from sentiglot.text.detect.profiles import WEIGHT_STEP, Profiles
from sentiglot_pipeline.corpora.bibles import EditionFile
from sentiglot_pipeline.corpora.model import Bitext
from sentiglot_pipeline.detection.frequencies import Frequencies, frequencies
from sentiglot_pipeline.detection.priors import log_prior
from sentiglot_pipeline.detection.samples import Sample, from_wordfreq, sample

# A word or n-gram that a profile lacks is taken to have this share of a text.
_UNSEEN_WORD, _UNSEEN_NGRAM = 5e-7, 3e-6
# Texts in any language mix in English. An English word is weak evidence, if this share is assumed.
_ENGLISH_SHARE = 0.2
# The sizes of a profile, by its prior: from the smallest languages to the largest.
_LOG_PRIORS = (10, 15, 18, 22)
_WORDS_KEPT, _NGRAMS_KEPT = (1500, 5000, 10_000, 30_000), (2000, 3500, 5000, 8000)
_WORDS_FOR_NGRAMS = 10_000
# An n-gram in more profiles than this says little and takes long to add up, so it is left out.
_MOST_PROFILES = 200


class _Shares(NamedTuple):
    """Sorted hashes of words or of n-grams, each with its share of a text."""

    hashes: NDArray[np.uint32]
    shares: NDArray[np.float64]


def for_new_language(
    language: str, editions: Sequence[EditionFile], bitexts: Sequence[Bitext]
) -> dict[str, Model]:
    """The model that lets a language be detected, or none if the bundled detector knows it."""
    bundled = bundled_profiles()
    if language in bundled.languages:
        return {}
    if not (parts := profiles_of(language, sample(language, editions, bitexts))):
        return {}
    own = Profiles.merged(parts)
    # What counts for no other language must not count for this one.
    left_out = bundled.hashes[bundled.weights == 0]
    return {PROFILE: _rows(own, ~np.isin(own.hashes, left_out)).to_model()}


def profiles_of(language: str, samples: Sequence[Sample]) -> list[Profiles]:
    """A profile for each script in which the samples are written."""
    return [_profile(language, one) for one in frequencies(samples)]


def combine(parts: Sequence[Profiles]) -> Profiles:
    """All profiles in one index. An n-gram that is too widespread keeps one row, of no weight."""
    whole = Profiles.merged(parts)
    _, firsts, sizes = np.unique(whole.hashes, return_index=True, return_counts=True)
    is_widespread = (sizes > _MOST_PROFILES).repeat(sizes) & (whole.hashes >= NGRAM_BIT)
    keep = ~is_widespread
    keep[firsts] = True
    return _rows(replace(whole, weights=whole.weights * ~is_widespread), keep)


def _rows(profiles: Profiles, keep: NDArray[np.bool_]) -> Profiles:
    return replace(
        profiles,
        hashes=profiles.hashes[keep],
        numbers=profiles.numbers[keep],
        weights=profiles.weights[keep],
    )


def _profile(language: str, found: Frequencies) -> Profiles:
    prior = log_prior(language) + 2 * math.log(found.script_share)
    words, ngrams = _shares(found)
    english_words, english_ngrams = _english()
    columns = (
        _weights(words, english_words, _UNSEEN_WORD, np.interp(prior, _LOG_PRIORS, _WORDS_KEPT)),
        _weights(
            ngrams, english_ngrams, _UNSEEN_NGRAM, np.interp(prior, _LOG_PRIORS, _NGRAMS_KEPT)
        ),
    )
    hashes, weights = map(np.concatenate, zip(*columns, strict=True))
    order = hashes.argsort(kind="stable")
    numbers = np.zeros(len(hashes), np.uint16)
    return Profiles((language,), np.float32([prior]), hashes[order], numbers, weights[order])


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
