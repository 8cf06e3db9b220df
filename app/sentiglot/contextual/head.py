"""The head: two logistic regressions, one for a text's sign and one for whether it is neutral.

Both read the sentence vector and a few clues, chiefly what the lexicon made of the text. A model's
table has a row for each dimension of the vector and then for each clue.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import regex

from sentiglot.contextual.encoder import Vectors
from sentiglot.contextual.passages import cleaned
from sentiglot.lexicons import Model
from sentiglot.scoring.results import Result

CLUES = ("lexicon's sign", "lexicon's neutral", "question", "bias")

_QUESTION = regex.compile(r"[^\p{Sentence_Terminal},，]*+[?？؟]")
# Probabilities are rounded, and so may be 0.
_SMOOTHING = 0.01
# The familiarity of a language that the encoder cannot read, and of one that it reads well.
_UNKNOWN, _FAMILIAR = 0.3, 0.85


def features(texts: Sequence[str], vectors: Vectors, lexical: Sequence[Result]) -> Vectors:
    """A row for each text: its vector and its clues. `lexical` has the lexicon's results."""
    shares = [result.probabilities for result in lexical]
    negative, neutral, positive = _SMOOTHING + np.array([[*one.values()] for one in shares]).T
    clues = [
        np.log(positive / negative),
        np.log(neutral / (positive + negative)),
        [bool(_QUESTION.fullmatch(cleaned(text))) for text in texts],
        np.ones(len(texts)),
    ]
    return np.hstack([vectors, np.array(clues, np.float32).T])


def trust_in_encoder(familiarity: float) -> float:
    """From 0 to 1. The less the encoder knows of a language, the more the lexicon counts."""
    return float(np.interp(familiarity, (_UNKNOWN, _FAMILIAR), (0, 1)))


@dataclass(frozen=True, eq=False)
class Head:
    """The head for one language. `weights` has a column for the sign and one for neutral."""

    weights: Vectors
    # The repository and revision of the encoder whose vectors it reads.
    encoder: str
    # What each unit of the sign's log odds, either way, adds to the log odds of neutral.
    clarity: float
    # `cascade` keeps an answer of `auto` that is this likely, among two classes and among three.
    sure_of_two: float
    sure_of_three: float
    # False for a language that the encoder knows only in a script other than Latin.
    reads_latin: bool = True

    @classmethod
    def of(cls, model: Model) -> Self:
        """A head that was fitted for one language."""
        return cls(model.weights, **model.parameters)

    @classmethod
    def for_language(cls, shared: Model, familiarity: float, reads_latin: bool = True) -> Self:
        """The shared model has two columns for full trust in the encoder, and two for none."""
        trust = trust_in_encoder(familiarity)
        weights = trust * shared.weights[:, :2] + (1 - trust) * shared.weights[:, 2:]
        return cls(weights, **shared.parameters, reads_latin=reads_latin)

    def model(self) -> Model:
        parameters: dict[str, Any] = dict(vars(self))
        return Model(parameters, (), parameters.pop("weights").round(3))

    def log_odds(self, rows: Vectors, hidden: Vectors | float = 0.0) -> tuple[Vectors, Vectors]:
        """Of positive against negative, and of neutral against both.

        `hidden` is what the tokens that the encoder was not shown add to the first.
        """
        # A matrix product's rounding would depend on the number of rows.
        sign, neutral = ((rows * column).sum(axis=1) for column in self.weights.T)
        return sign + hidden, neutral + self.clarity * np.abs(sign) - np.abs(hidden)


def class_probabilities(sign: Vectors, neutral: Vectors) -> Vectors:
    """A row of negative, neutral and positive for each pair of log odds."""
    positive, neither = (1 + np.tanh(sign / 2)) / 2, (1 + np.tanh(neutral / 2)) / 2
    return np.column_stack([(1 - neither) * (1 - positive), neither, (1 - neither) * positive])
