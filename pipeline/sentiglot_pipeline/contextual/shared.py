"""The head that all languages share.

It is fitted in two steps. The first reads the vectors alone, in the languages that the encoder
knows well. The second weighs that reading against the lexicon's, in all languages. Only the few
numbers of the second step depend on the lexicons, so the head outlasts a change to them.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from sentiglot.contextual.encoder import Vectors
from sentiglot.contextual.head import CLUES, trust_in_encoder
from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Model
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.trained import has_neutral
from sentiglot_pipeline.contextual.inputs import head_inputs
from sentiglot_pipeline.contextual.regression import balanced, fit_logistic
from sentiglot_pipeline.contextual.vectors import CachedEncoder
from sentiglot_pipeline.corpora.labelled import Labelled

# The encoder knows a language well from this familiarity on.
WELL_KNOWN = 0.8
# The texts that are taken from one language of a set. Three times as many gained nothing.
_WITH_NEUTRAL, _WITHOUT_NEUTRAL, _LITTLE_KNOWN = 3000, 600, 150
_MOST_OF_A_POLAR_SET = 9000
_RIDGE = 1.0
# The lexicons were tuned on these very texts, and so deserve less trust than they earn here.
_LEXICON_DISCOUNT = 0.7
# The shares of these texts that `cascade` gives the encoder, with two classes and with three.
# Of texts from elsewhere, either makes about three in ten.
_DOUBTFUL = {"two": 0.36, "three": 0.28}

_Mask = NDArray[np.bool_]


class Examples(NamedTuple):
    """Labelled texts of many sets and languages. Each field has a row for each text."""

    features: Vectors
    # The log odds of the emoji and ratings, which the encoder is not shown.
    hidden: Vectors
    labels: NDArray[np.str_]
    languages: NDArray[np.str_]
    sets: NDArray[np.str_]
    familiarity: Vectors
    has_neutral: _Mask
    # The lexicon's probabilities of negative, neutral and positive.
    lexical: Vectors


def sample(sets: Sequence[Labelled], familiarity: Mapping[str, float]) -> list[Labelled]:
    """The first texts of each file. Neutral is the hardest class, so its sets give the most."""
    files = Counter(found.name for found in sets)

    def size(found: Labelled) -> int:
        if familiarity.get(found.language, 0) < WELL_KNOWN:
            return _LITTLE_KNOWN
        if has_neutral(found):
            return _WITH_NEUTRAL
        return min(_WITHOUT_NEUTRAL, _MOST_OF_A_POLAR_SET // files[found.name])

    return [found.first(size(found)) for found in sets]


def read_examples(
    sets: Sequence[Labelled],
    familiarity: Mapping[str, float],
    encoder: CachedEncoder,
    scorer_of: Callable[[str], Scorer],
) -> Examples:
    """The lexicon speaks through `weighted`, since `trained` has learnt these texts by heart."""

    def read(found: Labelled) -> Examples:
        inputs = head_inputs(found.texts, scorer_of(found.language).method("weighted"), encoder)
        known, size = familiarity.get(found.language, 0), len(found.texts)
        examples = Examples(
            inputs.rows,
            inputs.hidden,
            np.array(found.labels),
            np.full(size, found.language),
            np.full(size, f"{found.name} {known >= WELL_KNOWN}"),
            np.full(size, known, np.float32),
            np.full(size, has_neutral(found)),
            np.array([[*result.probabilities.values()] for result in inputs.lexical], np.float32),
        )
        is_read = inputs.are_readable()
        return Examples._make(np.asarray(field)[is_read] for field in examples)

    parts = [read(found) for found in tqdm(sets, "Labelled files", disable=None)]
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def fit_shared(examples: Examples, encoder: str) -> Model:
    """The model that `Head.for_language` reads."""
    is_known = examples.familiarity >= WELL_KNOWN
    is_polar, has_three = examples.labels != "neutral", examples.has_neutral
    if not (is_known & has_three).any():
        raise SentiglotError(
            "No set has neutral texts in a language that the encoder knows, such as English."
        )
    vectors, clues = np.hsplit(examples.features, [-len(CLUES)])
    lexicon_sign, lexicon_neutral, question, one = clues.T
    trust = np.array(list(map(trust_in_encoder, examples.familiarity)), np.float32)
    doubt = 1 - trust

    offsets = {"positive": examples.hidden, "neutral": -np.abs(examples.hidden)}

    def fit(rows: Vectors, chosen: _Mask, label: str) -> Vectors:
        labels = examples.labels[chosen]
        weights = balanced(labels, examples.sets[chosen])
        return fit_logistic(rows[chosen], labels == label, weights, _RIDGE, offsets[label][chosen])

    # The first step. The vectors' common direction would slow the fit, so it is taken out.
    centre = vectors[is_known].mean(axis=0)
    centred = np.column_stack([vectors - centre, one])
    to_sign = fit(centred, is_known & is_polar, "positive")
    to_neutral = fit(centred, is_known & has_three, "neutral")

    # The second step, for the sign and then for neutral. Each clue has two weights.
    rows = np.column_stack(
        [trust * (centred @ to_sign), trust * lexicon_sign, doubt * lexicon_sign]
    )
    sign = fit(rows, is_polar, "positive") * np.array([1, _LEXICON_DISCOUNT, 1], np.float32)
    clarity = np.abs(rows @ sign)
    by_trust = [share * clue for share in (trust, doubt) for clue in (lexicon_neutral, one)]
    rows = np.column_stack([trust * (centred @ to_neutral), *by_trust, question, clarity])
    of_vector, known, known_bias, unknown, unknown_bias, asks, of_clarity = fit(
        rows, has_three, "neutral"
    )

    def column(reading: Vectors, *of_clues: float) -> Vectors:
        """Both steps as one column, which reads vectors that are not centred."""
        weights: Vectors = np.concatenate([reading[:-1], of_clues], dtype=np.float32)
        weights[-1] += reading[-1] - centre @ reading[:-1]
        return weights

    unread = np.zeros_like(to_sign)
    table = [
        column(sign[0] * to_sign, sign[1], 0, 0, 0),
        column(of_vector * to_neutral, 0, known, asks, known_bias),
        column(unread, sign[2], 0, 0, 0),
        column(unread, 0, unknown, asks, unknown_bias),
    ]
    parameters = {"encoder": encoder, "clarity": round(float(of_clarity), 3)}
    return Model(
        parameters | _thresholds(examples.lexical[is_known]), (), np.column_stack(table).round(3)
    )


def _thresholds(lexical: Vectors) -> dict[str, float]:
    """How sure the lexicon is of all but the most doubtful texts, of two classes and of three."""
    polar = lexical[:, ::2] + 1e-6
    sureness = {"two": polar.max(axis=1) / polar.sum(axis=1), "three": lexical.max(axis=1)}
    return {
        f"sure_of_{classes}": round(float(np.quantile(sure, _DOUBTFUL[classes])) + 0.001, 3)
        for classes, sure in sureness.items()
    }
