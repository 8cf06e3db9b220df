"""Fitting `trained`: logistic regression on the lexicon's values and on character n-grams.

Every feature belongs to one token, so a text's sums are explained and cached as a lexicon's are.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from scipy.special import expit, logsumexp

from app.errors import SentiglotError
from app.lexicon import Model
from app.scoring.scorer import Scorer
from app.scoring.weighted import is_learnt
from pipeline.classifiers.design import design, ngram_table
from pipeline.corpora.labelled import LABELS, Labelled

Floats = NDArray[np.float64]

SIZES = (2, 3, 4, 5)
# A string in fewer texts may be someone's name or number, and is never stored.
LEAST_TEXTS = 3
MOST_FEATURES = 20_000
RIDGE, RIDGE2 = 1.0, 1.0
_STEPS = 60
_FEWEST_OF_A_CLASS = 10
_FEWEST_NEUTRAL = 50
# The lexicon's weights in polarity and salience, where the texts say nothing against them.
_USUAL = np.array([3.0, 2.0])
_USUAL_HOLD = 1.0
NEUTRAL_BALANCE = 0.5


class Band(NamedTuple):
    """Salience where no text was labelled neutral: a bias, and the weight of the lexicon's mass."""

    bias: float = -1.6
    mass: float = 2.0


class _Problem(NamedTuple):
    in_context: sparse.csr_array
    plain: sparse.csr_array
    lexicon: Floats
    classes: NDArray[np.int_]
    weights: Floats
    # Whether the text's set has a neutral class; if not, a polar label says nothing of salience.
    has_neutral: NDArray[np.bool_]


def fit_trained(
    scorer: Scorer, sets: Sequence[Labelled], related: Sequence[tuple[Labelled, float]] = (),
    band: Band = Band(),
) -> Model:  # fmt: skip
    """One model for all of a language's sets, helped by its relatives' sets at these weights."""
    for sign in ("positive", "negative"):
        if (size := sum(found.labels.count(sign) for found in sets)) < _FEWEST_OF_A_CLASS:
            raise SentiglotError(
                f"`trained` needs {_FEWEST_OF_A_CLASS} {sign} texts or more; there are {size}."
            )
    three = sum(len(found.texts) for found in sets if has_neutral(found))
    learns_neutral = 4 * three >= sum(len(found.texts) for found in sets)
    weighed = [
        (found if learns_neutral and has_neutral(found) else found.polar(), weight)
        for found, weight in [*((found, 1.0) for found in sets), *related]
    ]
    problem, table, names = _problem(scorer, weighed)

    # Rare n-grams are held back less, as in TF-IDF: they are the more telling ones.
    texts = np.asarray(((problem.plain != 0) @ (table != 0)).sum(axis=0)).ravel()
    kept = np.flatnonzero(texts >= LEAST_TEXTS)
    rarity = np.log(len(problem.classes) / np.maximum(texts, 1)) / 5 + 0.1
    weights, rest = _fit(problem, table[:, kept], rarity[kept])
    if len(kept) > MOST_FEATURES:
        worth = np.abs(weights).sum(axis=1) * np.sqrt(texts[kept])
        best = np.argsort(-worth, kind="stable")[:MOST_FEATURES]
        kept = kept[best]
        weights, rest = _fit(problem, table[:, kept], rarity[kept], (weights[best], rest))
    trust, mass, polarity_bias, salience_bias = rest.tolist()
    if not learns_neutral:
        salience_bias, mass = band
    order = sorted(range(len(kept)), key=lambda row: names[kept[row]])
    parameters = {
        "intercepts": [round(polarity_bias, 3), round(salience_bias, 3)],
        "lexicon": [round(trust, 3), round(mass, 3)],
        # An override stands for the word's lexicon score and its learnt weight together.
        "override": round(2 * max(trust, _USUAL[0]), 3),
        "texts": sum(len(found.texts) for found in sets),
    }
    features = [names[kept[row]] for row in order]
    return Model(parameters, features, weights[order].round(2).astype(np.float32))


def has_neutral(found: Labelled) -> bool:
    neutral = found.labels.count("neutral")
    return neutral >= min(_FEWEST_NEUTRAL, max(len(found.labels) / 20, 1))


def _problem(
    scorer: Scorer, weighed: Sequence[tuple[Labelled, float]]
) -> tuple[_Problem, sparse.csr_array, list[str]]:
    # Copies of a text would pass for several texts that hold a string.
    rows: dict[str, tuple[int, float, bool]] = {}
    for found, weight in weighed:
        sizes = np.array([max(found.labels.count(label), 1) for label in LABELS])
        # The signs weigh the same, so that two classes are told apart at 0.
        even = (sizes[0] + sizes[2]) / 2 / sizes
        even[1] **= NEUTRAL_BALANCE
        three = "neutral" in found.labels
        for text, label in zip(found.texts, map(LABELS.index, found.labels), strict=True):
            rows.setdefault(text, (label, weight * even[label], three))
    tokens, in_context, plain = design(scorer, list(rows))
    learnt = [is_learnt(token) and sum(map(str.isdigit, token.key)) < 3 for token in tokens]
    table, names = ngram_table(
        [t.key if ok else "" for t, ok in zip(tokens, learnt, strict=True)], SIZES
    )
    table = sparse.diags_array(np.array(learnt, np.float32)) @ table
    values = np.array([token.value for token in tokens])
    lexicon = np.column_stack([in_context @ values, plain @ np.abs(values)])
    classes, weights, three_classes = map(np.array, zip(*rows.values(), strict=True))
    return _Problem(in_context, plain, lexicon, classes, weights, three_classes), table, names


def _fit(
    problem: _Problem,
    table: sparse.csr_array,
    rarity: Floats,
    start: tuple[Floats, Floats] | None = None,
) -> tuple[Floats, Floats]:
    """The n-grams' two weights; and the lexicon's two weights and the two biases."""
    in_context, plain, lexicon, classes, weights, three = problem
    table = table.multiply(rarity).tocsr()
    sign, is_neutral = classes - 1, classes == 1
    unit = 10 / np.sqrt(weights.sum())
    ridge = np.array([RIDGE, RIDGE * RIDGE2])

    def loss(point: Floats) -> tuple[float, Floats]:
        own, rest = point[4:].reshape(-1, 2), unit * point[:4]
        by_token = table @ own
        polarity = in_context @ by_token[:, 0] + rest[0] * lexicon[:, 0] + rest[2]
        salience = plain @ by_token[:, 1] + rest[1] * lexicon[:, 1] + rest[3]
        logits = np.array([-polarity, np.where(three, -salience, -np.inf), polarity])
        total = np.logaddexp.reduce(logits)
        chances = np.exp(logits - total)
        truth = np.where(is_neutral, -salience, sign * polarity)
        by_polarity = weights * (chances[2] - chances[0] - sign)
        by_salience = weights * (is_neutral - chances[1])
        away = rest[:2] - _USUAL
        value = (
            weights @ (total - truth) + (ridge * own**2).sum() / 2 + _USUAL_HOLD * away @ away / 2
        )
        by_own = table.T @ np.column_stack([by_polarity @ in_context, by_salience @ plain])
        by_lexicon = np.array([by_polarity @ lexicon[:, 0], by_salience @ lexicon[:, 1]])
        by_rest = [*(by_lexicon + _USUAL_HOLD * away), by_polarity.sum(), by_salience.sum()]
        return value, np.append(unit * np.array(by_rest), by_own + ridge * own)

    own, rest = start or (np.zeros((len(rarity), 2)), np.append(_USUAL, [0, 0]))
    first = np.append(rest / unit, own / rarity[:, None])
    options = {"maxiter": _STEPS, "ftol": 1e-4, "maxcor": 6}
    best = optimize.minimize(loss, first, jac=True, method="L-BFGS-B", options=options).x
    return best[4:].reshape(-1, 2) * rarity[:, None], unit * best[:4]
