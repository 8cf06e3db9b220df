"""Training the detector on every language of a corpus."""

from collections.abc import Sequence
from typing import NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.text.detect.profiles import Profiles
from sentiglot_pipeline.corpora.bibles import EditionFile
from sentiglot_pipeline.corpora.model import Bitext
from sentiglot_pipeline.detection.profiles import combine, profiles_of
from sentiglot_pipeline.detection.samples import sample
from sentiglot_pipeline.workers import each


class Sources(NamedTuple):
    """What there is in one language. `posts` has the texts of each labelled set and each pool."""

    language: str
    editions: Sequence[EditionFile]
    bitexts: Sequence[Bitext]
    posts: Sequence[Sequence[str]] = ()


def train(languages: Sequence[Sources]) -> Profiles:
    """The profiles of all the languages that have enough text."""
    found = each(_profiles, languages, None, len(languages), "Profiles")
    if not (parts := [profile for profiles in found for profile in profiles]):
        raise SentiglotError("No language has enough text. A profile takes some hundreds of words.")
    return combine(parts)


def _profiles(sources: Sources, _: None) -> list[Profiles]:
    return profiles_of(sources.language, sample(*sources))
