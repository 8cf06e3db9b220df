"""English words as the shared head scores them, for the seeds that VADER and AFINN lack."""

from collections.abc import Sequence

import numpy as np

from sentiglot.contextual.encoder import VectorSource
from sentiglot.contextual.head import CLUES, Head, class_probabilities
from sentiglot.reading.rules import POLAR

# On the words of VADER and AFINN, their scores are about this share of the head's.
_SCALE = 0.75


def polar_words(words: Sequence[str], head: Head, encoder: VectorSource) -> dict[str, float]:
    """The words that the head finds polar, each read as a text of its own.

    The lexicon has no say, so the seeds do not feed on themselves.
    """
    clues = np.zeros((len(words), len(CLUES)), np.float32)
    clues[:, CLUES.index("bias")] = 1
    rows = np.hstack([encoder.vectors(words), clues])
    negative, _, positive = class_probabilities(*head.log_odds(rows)).T
    # Most words are neutral, though the head takes a lone word to be faintly positive.
    scores = positive - negative - np.median(positive - negative)
    return {
        word: round(_SCALE * score, 2)
        for word, score in zip(words, scores.tolist(), strict=True)
        if abs(score) >= POLAR
    }
