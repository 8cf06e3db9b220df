"""Training the detector: on every language of a corpus, or on one that a user adds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Model
from sentiglot.text.detect import PROFILE, bundled_profiles
from sentiglot.text.detect.hashes import NGRAM_BIT
from sentiglot.text.detect.profiles import Profiles
from sentiglot_pipeline.detection.profiles import profiles_of
from sentiglot_pipeline.detection.samples import Sources
from sentiglot_pipeline.workers import Workers

# An n-gram in more profiles than this says little and takes long to add up, so it is left out.
_MOST_PROFILES = 200


def train(languages: Sequence[Sources], workers: Workers) -> Profiles:
    """The profiles of all the languages that have enough text."""
    found = workers.each(_task, languages, None, len(languages), "Profiles")
    if not (parts := [profile for profiles in found for profile in profiles]):
        raise SentiglotError("No language has enough text. A profile takes 200 words or more.")
    return _without_widespread_ngrams(Profiles.merged(parts))


def for_new_language(sources: Sources) -> dict[str, Model]:
    """The model that lets a language be detected, or none if the bundled detector knows it."""
    bundled = bundled_profiles()
    if sources.language in bundled.languages or not (parts := profiles_of(sources)):
        return {}
    own = Profiles.merged(parts)
    # An n-gram that counts for no other language must not count for this one.
    widespread = bundled.hashes[bundled.weights == 0]
    return {PROFILE: _select(own, ~np.isin(own.hashes, widespread)).to_model()}


def _task(sources: Sources, _: None) -> list[Profiles]:
    return profiles_of(sources)


def _without_widespread_ngrams(whole: Profiles) -> Profiles:
    """Each keeps one row of no weight, by which `for_new_language` knows it."""
    _, firsts, sizes = np.unique(whole.hashes, return_index=True, return_counts=True)
    is_widespread = (sizes > _MOST_PROFILES).repeat(sizes) & (whole.hashes >= NGRAM_BIT)
    keep = ~is_widespread
    keep[firsts] = True
    return _select(replace(whole, weights=whole.weights * ~is_widespread), keep)


def _select(profiles: Profiles, rows: NDArray[np.bool_]) -> Profiles:
    return replace(
        profiles,
        hashes=profiles.hashes[rows],
        numbers=profiles.numbers[rows],
        weights=profiles.weights[rows],
    )
