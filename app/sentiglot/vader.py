"""VADER's interface on Sentiglot's lexicons, so that a program for VADER changes one import."""

import sentiglot
from sentiglot.analyser import Analyser
from sentiglot.errors import SentiglotError
from sentiglot.text.tokens import words

# VADER rates words from -4 to 4, and its users call a text neutral between -0.05 and 0.05.
_SCALE = 4
_THRESHOLD = 0.05
# Our results add up the words' scores and do not count them. A polar word has about this score.
_TYPICAL_SCORE = 0.5


class SentimentIntensityAnalyzer:
    """Without a `language`, that of each text is detected.

    `lexicon` starts empty. As in VADER, a word that is put there has that rating, from -4 to 4.
    """

    def __init__(self, *, language: str | None = None, analyser: Analyser | None = None) -> None:
        self.language = language
        self.lexicon: dict[str, float] = {}
        self._score = analyser.score if analyser else sentiglot.score

    def polarity_scores(self, text: str) -> dict[str, float]:
        """`compound` runs from -1 to 1. `neg`, `neu` and `pos` are shares of the text."""
        overrides: dict[str, float | None] = {
            term: max(-1.0, min(rating / _SCALE, 1.0)) for term, rating in self.lexicon.items()
        }
        if not isinstance(text, str):
            raise SentiglotError(f"The text is of the type {type(text).__name__}. Pass a string.")
        result = self._score(text, language=self.language, overrides=overrides)
        # VADER weighs a polar word by its rating plus one, and any other word by one.
        weight = _SCALE + 1 / _TYPICAL_SCORE
        positive, negative = weight * result.positive, weight * result.negative
        polar_words = (result.positive + result.negative) / _TYPICAL_SCORE
        neutral = max(len(words(text, result.language)) - polar_words, 0)
        total = positive + negative + neutral or 1
        return {
            "neg": round(negative / total, 3),
            "neu": round(neutral / total, 3),
            "pos": round(positive / total, 3),
            "compound": _compound(result.label, result.score),
        }


def _compound(label: str, score: float) -> float:
    """The score, moved so that VADER's usual thresholds give our label.

    >>> _compound("neutral", 0.2), _compound("negative", -0.01), _compound("positive", 0.6)
    (0.0098, -0.051, 0.6)
    """
    if label == "neutral":
        return round(score * (_THRESHOLD - 0.001), 4)
    strength = round(max(abs(score), _THRESHOLD + 0.001), 4)
    return strength if label == "positive" else -strength
