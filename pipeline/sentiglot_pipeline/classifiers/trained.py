"""Fitting `trained`: logistic regression on the lexicon's values and on character n-grams.

Every feature belongs to one token, so a text's sums are explained and cached as a lexicon's are.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Model
from sentiglot.methods.trained import Trained
from sentiglot.methods.weighted import length_scale
from sentiglot.reading.document import Token
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.design import FEWEST_TEXTS, design, ngram_table
from sentiglot_pipeline.corpora.labelled import LABELS, Labelled

Floats = NDArray[np.float64]

SIZES = (2, 3, 4, 5)
_MOST_DIGITS = 2
_MOST_FEATURES = 20_000
# Noisy labels want the first, and clean ones the last. A fifth of the texts choose.
_RIDGES = (8.0, 3.0, 1.0, 0.3)
# The lexicon says much of polarity and less of salience, which the n-grams must make up for.
_SALIENCE_RIDGE = 0.3
_FEWEST_OF_A_CLASS = 10
_FEWEST_NEUTRAL = 50
_MOST_SAY = 8000
# The lexicon's weights in polarity and in salience, and salience's bias, before any text is seen.
# Polarity has no bias: it would be a habit of the set, and tip every short text.
_USUAL, _HOLD = np.array([3.0, 2.0, 0.0]), np.array([1.0, 1.0, 0.0])
# How firmly a served model's n-grams and its three numbers are held when texts are added to it.
# What a hundred texts seem to show is mostly noise, so the ridge is the firmer the fewer they are.
_INCREMENT_RIDGES, _INCREMENT_HOLD = {100: 10.0, 300: 3.0}, np.array([10.0, 10.0, 50.0])
# The three numbers with which the model answers about as `weighted` does.
_TRUST = 5.0
AS_WEIGHTED = np.array([_TRUST, 2.0, -1.0])
# A small set covers few topics, so `weighted` keeps the say of this many texts, up to this share.
_WEIGHTED_TEXTS, _MOST_WEIGHTED = 150, 0.3
# How far an n-gram's log-count ratio frees it, in polarity and in salience, and its smoothing.
_RATIO_SHARES, _USUAL_RATIO, _SMOOTHING = np.array([0.5, 0.25]), 0.625, 4


class _Fit(NamedTuple):
    """A row of polarity and salience for each n-gram, and the three numbers of `_USUAL`."""

    ngrams: Floats
    rest: Floats


class _Prior(NamedTuple):
    """Where the three numbers of `_USUAL` are held, and how firmly."""

    rest: Floats
    hold: Floats


_FROM_NOTHING = _Prior(_USUAL, _HOLD)


class _Problem(NamedTuple):
    in_context: sparse.csr_array
    plain: sparse.csr_array
    lexicon: Floats
    signs: NDArray[np.int_]
    weights: Floats
    # Whether the text's set has a neutral class; if not, a polar label says nothing of salience.
    has_neutral: NDArray[np.bool_]
    # Each text's polarity and salience by a model that is being added to.
    known: Floats

    def counts(self, table: sparse.csr_array) -> Floats:
        """How many negative, neutral and positive texts hold each n-gram."""
        holds = (self.plain @ table).sign()
        counts: Floats = (self.signs == np.array([[-1], [0], [1]])).astype(np.float32) @ holds
        return counts

    def rows(self, keep: NDArray[np.bool_]) -> "_Problem":
        parts: list[Any] = [part[np.flatnonzero(keep)] for part in self]
        return _Problem(*parts)

    def loss(self, table: sparse.csr_array, fit: _Fit) -> tuple[float, _Fit]:
        """The cross-entropy and its gradient."""
        by_token, rest = table @ fit.ngrams, fit.rest
        polarity = self.in_context @ by_token[:, 0] + rest[0] * self.lexicon[:, 0]
        salience = self.plain @ by_token[:, 1] + rest[1] * self.lexicon[:, 1] + rest[2]
        polarity, salience = polarity + self.known[:, 0], salience + self.known[:, 1]
        logits = np.array([-polarity, np.where(self.has_neutral, -salience, -np.inf), polarity])
        total = np.logaddexp.reduce(logits)
        negative, neutral, positive = np.exp(logits - total)
        truth = np.where(self.signs, self.signs * polarity, -salience)
        errors = self.weights * [positive - negative - self.signs, (self.signs == 0) - neutral]
        ngrams = table.T @ np.column_stack([errors[0] @ self.in_context, errors[1] @ self.plain])
        rest = np.append((errors * self.lexicon.T).sum(axis=1), errors[1].sum())
        return float(self.weights @ (total - truth)), _Fit(ngrams, rest)


def fit_trained(
    scorer: Scorer, sets: Sequence[Labelled], ridges: Sequence[float] = _RIDGES
) -> Model:
    """One model for all of a language's sets."""
    _require_both_signs(sets)
    size = sum(len(found.texts) for found in sets)
    learns_neutral = 4 * sum(len(found.texts) for found in sets if has_neutral(found)) >= size
    sets = [found if learns_neutral and has_neutral(found) else found.polar() for found in sets]
    problem, table, names = _problem(scorer, sets)

    texts = problem.counts(table).sum(axis=0)
    kept = np.flatnonzero(texts >= FEWEST_TEXTS)
    ridge, fit = _best_ridge(problem, table[:, kept], ridges)
    fit = _fit(problem, table[:, kept], ridge, fit)
    best = _most_useful(fit, texts[kept], [names[column] for column in kept])
    fit = _fit(problem, table[:, kept[best]], ridge, _Fit(fit.ngrams[best], fit.rest))

    share = min(_WEIGHTED_TEXTS / size, _MOST_WEIGHTED)
    fit = _Fit((1 - share) * fit.ngrams, (1 - share) * fit.rest + share * AS_WEIGHTED)
    if not learns_neutral:
        # Noisy labels make a timid model. The calibration is for all, so all get one scale.
        fit = _Fit(*(part * np.clip(_TRUST / max(fit.rest[0], 1), 0.5, 3) for part in fit))
    trust, mass, salience_bias = fit.rest.round(3).tolist()
    if not learns_neutral:
        mass, salience_bias = AS_WEIGHTED[1:].tolist()
    parameters = {
        "intercepts": [0.0, salience_bias],
        "lexicon": [trust, mass],
        # What a score of 1 is worth: a word's part from the lexicon, and its learnt part.
        "gain": round(1.3 * max(trust, float(_USUAL[0])), 3),
        "neutral_share": round(_neutral_share(sets), 3),
        "ridge": ridge,
        "sets": [found.name for found in sets],
        "texts": size,
    }
    weights = fit.ngrams.round(2).astype(np.float32)
    return Model(parameters, [names[kept[column]] for column in best], weights)


def fit_increment(scorer: Scorer, found: Labelled, model: Model) -> Model:
    """What these texts add to the model's weights and parameters.

    The model is the prior, so a weight moves only as far as the texts show it to be wrong.
    """
    _require_both_signs([found])
    found = found if has_neutral(found) else found.polar()
    problem, table, names = _problem(scorer, [found])
    problem = problem._replace(known=_logits(scorer, list(dict.fromkeys(found.texts)), model))
    prior = _Prior(np.zeros(3), _INCREMENT_HOLD)
    texts = problem.counts(table).sum(axis=0)
    kept = np.flatnonzero(texts >= FEWEST_TEXTS)
    start = _Fit(np.zeros((len(kept), 2)), prior.rest)
    ridge = np.interp(len(problem.signs), list(_INCREMENT_RIDGES), list(_INCREMENT_RIDGES.values()))
    fit = _fit(problem, table[:, kept], float(ridge), start, prior)
    best = _most_useful(fit, texts[kept], [names[column] for column in kept])
    trust, mass, salience_bias = fit.rest.round(3).tolist()
    parameters: dict[str, Any] = {"intercepts": [0.0, salience_bias], "lexicon": [trust, mass]}
    if "neutral_share" in model.parameters and has_neutral(found):
        size = len(problem.signs)
        parameters["neutral_share"] = round(size / (size + _WEIGHTED_TEXTS), 3)
    weights = fit.ngrams[best].round(3).astype(np.float32)
    return Model(parameters, [names[kept[column]] for column in best], weights)


def _neutral_share(sets: Sequence[Labelled]) -> float:
    """The say of the sets that have neutral texts. Their habit should not decide for the others."""
    says = [min(len(found.texts), _MOST_SAY) for found in sets]
    return float(np.average(["neutral" in found.labels for found in sets], weights=says))


def _require_both_signs(sets: Sequence[Labelled]) -> None:
    for sign in ("positive", "negative"):
        if (size := sum(found.labels.count(sign) for found in sets)) < _FEWEST_OF_A_CLASS:
            raise SentiglotError(
                f"`trained` needs {_FEWEST_OF_A_CLASS} {sign} texts or more; there are {size}."
            )


def has_neutral(found: Labelled) -> bool:
    """Whether enough of its texts are neutral to learn the class from."""
    return found.labels.count("neutral") >= min(_FEWEST_NEUTRAL, max(len(found.labels) / 20, 1))


def _problem(
    scorer: Scorer, sets: Sequence[Labelled]
) -> tuple[_Problem, sparse.csr_array, list[str]]:
    """The texts, the tokens by n-grams, and the n-grams."""
    # Copies of a text would pass for several texts that hold a string.
    rows: dict[str, tuple[int, float, bool]] = {}
    for found in sets:
        sizes = np.array([max(found.labels.count(label), 1) for label in LABELS])
        # The signs weigh the same, so that two classes are told apart at 0.
        weights = ((sizes[0] + sizes[2]) / 2 / sizes) ** [1, 0.5, 1]
        # A set that is far larger than the language's others must not drown them.
        weights *= min(1, _MOST_SAY / len(found.texts)) if len(sets) > 1 else 1
        three = "neutral" in found.labels
        for text, label in zip(found.texts, map(LABELS.index, found.labels), strict=True):
            rows.setdefault(text, (label - 1, weights[label], three))
    tokens, in_context, plain = design(scorer, list(rows))
    learnt = list(map(is_learnt, tokens))
    table, names = ngram_table([token.key for token in tokens], SIZES)
    values = np.array([token.value for token in tokens])
    is_polar = np.array([token.is_polar for token in tokens])
    lexicon = np.column_stack([in_context @ values, plain @ (np.abs(values) * is_polar)])
    signs, weights, three_classes = map(np.array, zip(*rows.values(), strict=True))
    known = np.zeros_like(lexicon)
    problem = _Problem(in_context, plain, lexicon, signs, weights, three_classes, known)
    return problem, sparse.diags_array(np.array(learnt, np.float32)) @ table, names


def _logits(scorer: Scorer, texts: Sequence[str], model: Model) -> Floats:
    """Each text's polarity and salience by the model."""
    method = Trained(model, scorer.vocabulary.own, scorer.vocabulary.rules)
    rows = []
    for document in map(scorer.reader.read, texts):
        total, salience, _ = method.sums(document, scale := length_scale(document))
        rows.append((model.parameters["gain"] * scale * total, salience))
    return np.array(rows)


def _most_useful(fit: _Fit, texts: Floats, names: Sequence[str]) -> list[int]:
    """The n-grams that are worth keeping, by name. `texts` says how many texts hold each."""
    worth = np.abs(fit.ngrams).sum(axis=1) * np.sqrt(texts)
    best = np.argsort(-worth, kind="stable")[:_MOST_FEATURES].tolist()
    return sorted(best, key=names.__getitem__)


def is_learnt(token: Token) -> bool:
    """Names stay neutral, and long numbers are not kept."""
    return not token.is_name and sum(map(str.isdigit, token.key)) <= _MOST_DIGITS


def _best_ridge(
    problem: _Problem, table: sparse.csr_array, ridges: Sequence[float]
) -> tuple[float, _Fit]:
    """Loosens the hold for as long as the held-out fifth gains."""
    held = np.random.default_rng(0).permutation(len(problem.signs)) % 5 == 0
    learnt, unseen = problem.rows(~held), problem.rows(held)
    best = np.inf, ridges[0], _Fit(np.zeros((table.shape[1], 2)), _USUAL)
    for ridge in ridges if len(ridges) > 1 else ():
        fit = _fit(learnt, table, ridge, best[2])
        if (loss := unseen.loss(table, fit)[0]) >= best[0]:
            break
        best = loss, ridge, fit
    return best[1:]


def _freedom(problem: _Problem, table: sparse.csr_array) -> Floats:
    """What each n-gram's two weights may be, beside others', for the same cost in the ridge.

    Rare n-grams are the more telling ones, as in TF-IDF; so are those that one class favours, as in
    naive Bayes (Wang and Manning 2012).
    """
    negative, neutral, positive = counts = problem.counts(table)
    rarity = np.log(len(problem.signs) / np.maximum(counts.sum(axis=0), 1)) / 5 + 0.1

    def ratio(ours: Floats, theirs: Floats) -> Floats:
        unseen = _SMOOTHING / max(ours.sum() + theirs.sum(), 1)
        first, second = (np.log(one / max(one.sum(), 1) + unseen) for one in (ours, theirs))
        return np.asarray(np.abs(first - second) / _USUAL_RATIO)

    ratios = np.column_stack([ratio(positive, negative), ratio(neutral, positive + negative)])
    return np.asarray(rarity[:, None] * (1 + _RATIO_SHARES * (ratios - 1)))


def _fit(
    problem: _Problem,
    table: sparse.csr_array,
    ridge: float,
    start: _Fit,
    prior: _Prior = _FROM_NOTHING,
) -> _Fit:
    freedom = _freedom(problem, table)
    ridges = ridge * np.array([1, _SALIENCE_RIDGE]) / freedom**2
    # The three numbers bear on every text, so they move in smaller steps.
    units = np.append(np.full(3, 10 / np.sqrt(problem.weights.sum())), freedom)

    def unpack(point: Floats) -> _Fit:
        rest, ngrams = np.split(units * point, [3])
        return _Fit(ngrams.reshape(-1, 2), rest)

    def objective(point: Floats) -> tuple[float, Floats]:
        fit = unpack(point)
        loss, slope = problem.loss(table, fit)
        away = fit.rest - prior.rest
        loss += ((ridges * fit.ngrams**2).sum() + prior.hold @ away**2) / 2
        slopes = np.append(slope.rest + prior.hold * away, slope.ngrams + ridges * fit.ngrams)
        return loss, units * slopes

    first = np.append(start.rest, start.ngrams) / units
    options = {"maxiter": 60, "ftol": 1e-4, "maxcor": 6}
    return unpack(
        optimize.minimize(objective, first, jac=True, method="L-BFGS-B", options=options).x
    )
