"""Telling a text's language, by naive Bayes over words and character n-grams.

Each language has a profile: its common words and n-grams, each with a weight of evidence. A text
goes to the language with the greatest sum of weights and prior. See docs/detection.md.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from sentiglot.lexicons import SHARED_LANGUAGE, Model
from sentiglot.text.detect.bayes import Evidence, NaiveBayes
from sentiglot.text.detect.features import words_of
from sentiglot.text.detect.profiles import Profiles

BUNDLED_FILE = Path(__file__).parents[2] / "data" / "detector.npz"
# A language that the bundled file lacks keeps its profile among its lexicon's models, as this.
PROFILE = "detection"

# Below this confidence, the answer is "und".
LEAST_CONFIDENCE = 0.1
# The start of a long text says enough.
_CHARACTERS_READ = 500


class Guess(NamedTuple):
    """A language, and the probability that a text is written in it."""

    language: str
    confidence: float


_UNKNOWN = Guess(SHARED_LANGUAGE, 0.0)
# Probabilities, each with the language of its profile, the highest first.
_Likely = list[tuple[float, str]]


@cache
def bundled_profiles() -> Profiles:
    """The profiles that are installed with Sentiglot."""
    return Profiles.read(BUNDLED_FILE)


@cache
def _evidence_in(file: Path) -> Evidence:
    """A process that only detects keeps this, and not the profiles beside it."""
    return Evidence(Profiles.read(file))


class Detector:
    """Chooses among the served languages. It is deterministic, and safe to share among threads.

    `profile_of` is asked for the profile of each served language that the bundled file lacks.

    >>> Detector(["deu", "eng", "ltz"]).detect(["Nicht schlecht!"])[0].language
    'deu'
    """

    def __init__(
        self, served: Collection[str], profile_of: Callable[[str], Model | None] | None = None
    ) -> None:
        evidence = _evidence_in(BUNDLED_FILE)
        added = [
            Profiles.from_model(language, model)
            for language in sorted(set(served) - set(evidence.languages))
            if profile_of and (model := profile_of(language))
        ]
        if added:
            evidence = Evidence(Profiles.merged([Profiles.read(BUNDLED_FILE), *added]))
        self.languages = frozenset(served).intersection(evidence.languages)
        self._choosing_among = lru_cache(4)(partial(_choosing_among, evidence))

    def detect(self, texts: Sequence[str], among: Collection[str] | None = None) -> list[Guess]:
        """Each text's likeliest language, or "und" where the text does not tell.

        `among` narrows the choice to some of the languages.
        """
        return list(map(_best, self._likely(texts, among)))

    def rank(
        self, texts: Sequence[str], among: Collection[str] | None = None, limit: int = 4
    ) -> list[list[Guess]]:
        """For each text, what `detect` gives and then the runners-up: `limit` guesses at most."""
        return [_ranked(likely, limit) for likely in self._likely(texts, among)]

    def _likely(self, texts: Sequence[str], among: Collection[str] | None) -> Iterator[_Likely]:
        candidates = self.languages if among is None else self.languages.intersection(among)
        bayes = self._choosing_among(candidates)
        return (bayes.likely(words_of(text[:_CHARACTERS_READ])) for text in texts)


def _choosing_among(evidence: Evidence, candidates: frozenset[str]) -> NaiveBayes:
    return NaiveBayes(evidence, [language in candidates for language in evidence.languages])


def _best(likely: _Likely) -> Guess:
    if not likely or likely[0][0] < LEAST_CONFIDENCE:
        return _UNKNOWN
    return Guess(likely[0][1], round(likely[0][0], 3))


def _ranked(likely: _Likely, limit: int) -> list[Guess]:
    # A language has a profile for each of its scripts, and is listed with the likeliest.
    best = _best(likely)
    guesses = {best.language: best}
    for probability, language in likely:
        if len(guesses) < limit and language not in guesses:
            guesses[language] = Guess(language, round(probability, 3))
    return list(guesses.values())
