"""Tuning the English seeds on labelled texts of many languages at once.

A text's `weighted` sum is linear in the seeds and in the encoder's map, through its language's
evidence. So one logistic regression fits both, held close to the listed scores.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit

from sentiglot.reading.document import Role
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.design import design
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.embedding.encoder import Vectors
from sentiglot_pipeline.merging.english import English, Floats
from sentiglot_pipeline.merging.evidence import Evidence
from sentiglot_pipeline.merging.faces import kept_plain

# Raise this when `tune` would give other seeds, since a build keeps what it gave.
VERSION = 7
# From a `weighted` sum to log odds.
_SLOPE = 7.0
# What holds the map to the listed scores, and the map to zero.
_ANCHOR, _RIDGE = 20.0, 8.0
# What holds a term's own correction to zero: a plain word's, a word of opinion's, and an emoji's.
_PLAIN_HOLD, _OPINION_HOLD, _FACE_HOLD = 120.0, 25.0, 80.0
# The furthest that usage may tilt a word that surely holds no opinion.
_PLAIN_TILT = 0.05
# No word gets stronger than this, plus this many times its first score.
_SLACK, _MOST_GROWTH = 0.15, 2.0
# A listed word such as "clean" keeps this share of its first score, whatever tweets make of it. The
# commonest words do not, since "like", "well" and "please" mostly hold no opinion.
_LEAST_KEPT, _COMMONEST = 0.7, 600
_TARGETS = {"negative": 0.0, "neutral": 0.5, "positive": 1.0}
_NEUTRAL_WEIGHT = 0.5
_STEPS = 40
# One text in this many is enough to gauge the curvature.
_THINNING = 8


class Sample(NamedTuple):
    """A labelled set. Its sums are `texts @ translations @ seeds + encoded @ map + fixed`."""

    texts: sparse.csr_array
    translations: sparse.csr_array
    encoded: Vectors
    fixed: Floats
    targets: Floats
    weights: Floats


def sample(found: Labelled, evidence: Evidence, english: English, scorer: Scorer) -> Sample:
    """`scorer` has the evidence's terms, and takes emoji and borrowed words from `english`."""
    tokens, texts, _ = design(scorer, found.texts)
    index = {term: row for row, term in enumerate(evidence.terms)}
    # A token leads to one of the evidence's terms or, after those, to an English term.
    leads = sparse.lil_array((len(tokens), len(index) + len(english.terms)), dtype=np.float32)
    fixed = np.zeros(len(tokens), np.float32)
    for row, token in enumerate(tokens):
        if token.role is Role.NEGATOR or token.is_name or token.index is None:
            fixed[row] = token.value
            continue
        term = token.term
        column = index[term] if term in index else len(index) + english.index[term]
        leads[row, column] = token.value / token.score if token.score else 1
    own = leads.tocsr()[:, : len(index)].multiply(evidence.shares).tocsr().astype(np.float32)
    trust = evidence.weights.get("encoder", np.zeros(len(index), np.float32))
    encoded = (texts @ own.multiply(trust).tocsr()[:, evidence.encoded]) @ evidence.features
    translations = own @ evidence.translations + leads.tocsr()[:, len(index) :]

    # The two signs weigh the same in each set, so that a sum of 0 lies between them.
    sizes = {label: max(found.labels.count(label), 1) for label in _TARGETS}
    each = 2 / (1 / sizes["positive"] + 1 / sizes["negative"])
    weights = {label: each / size for label, size in sizes.items()}
    weights["neutral"] = _NEUTRAL_WEIGHT * min(1, weights["neutral"])
    by_text = (np.array([of[label] for label in found.labels], "f") for of in (_TARGETS, weights))
    return Sample(texts, translations, encoded, texts @ fixed, *by_text)


def tune(english: English, features: Vectors, samples: Sequence[Sample]) -> tuple[Floats, Floats]:
    """The seeds' new scores and `polarity_map`. `features` are those of the English terms."""
    texts = sparse.block_diag([one.texts for one in samples], format="csr")
    translations = sparse.vstack([one.translations for one in samples], format="csr")
    encoded, fixed, targets, weights = map(np.concatenate, list(zip(*samples, strict=True))[2:])
    sure = features[english.anchors > 0] * np.sqrt(english.anchors[english.anchors > 0, None])
    held = _ANCHOR * (sure.T @ sure) + _RIDGE * np.eye(features.shape[1], dtype=np.float32)
    pull = _ANCHOR * (english.listed * english.anchors) @ features
    caps, holds = _limits(english, features)

    # Steps are taken in units of like curvature, in which L-BFGS needs a dozen of them.
    stiffness = 0.2 * _SLOPE**2 * _THINNING * weights[::_THINNING]
    through = texts[::_THINNING] @ translations
    seen = encoded[::_THINNING] + through.multiply(english.encoder_share).tocsr() @ features
    curvature = held + (seen.T * stiffness) @ seen
    basis = np.linalg.inv(np.linalg.cholesky(curvature)).T.astype(np.float32)
    units = (holds + stiffness @ through.power(2)) ** -0.5

    def unpack(point: Floats) -> tuple[Floats, Floats, Floats]:
        point = point.astype(np.float32)
        polarity = english.polarity_map + basis @ point[: len(basis)]
        residuals = units * point[len(basis) :]
        free = english.listed_part + english.encoder_share * (features @ polarity) + residuals
        return polarity, residuals, (caps * np.tanh(free / caps)).astype(np.float32)

    def loss(point: Floats) -> tuple[float, Floats]:
        polarity, residuals, seeds = unpack(point)
        odds = _SLOPE * (texts @ (translations @ seeds) + encoded @ polarity + fixed)
        value = weights @ (np.logaddexp(0, odds) - targets * odds).astype(float)
        value += polarity @ (held @ polarity / 2 - pull) + holds * residuals @ residuals / 2
        errors = _SLOPE * weights * (expit(odds) - targets)
        by_seed = ((errors @ texts @ translations) * (1 - (seeds / caps) ** 2)).astype(np.float32)
        by_map = errors @ encoded + (english.encoder_share * by_seed) @ features
        by_map += held @ polarity - pull
        return value, np.concatenate([by_map @ basis, units * (by_seed + holds * residuals)])

    start = np.zeros(len(basis) + len(english.terms))
    options = {"maxiter": _STEPS, "ftol": 1e-5}
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options)
    polarity, _, seeds = unpack(best.x)
    seeds[english.is_face] = kept_plain(english.listed, seeds)[english.is_face]
    return _not_washed_out(seeds, english).round(3), polarity


def _not_washed_out(seeds: Floats, english: English) -> Floats:
    is_kept = (english.listed * english.scores > 0) & ~english.is_face
    is_kept[:_COMMONEST] = False
    least = _LEAST_KEPT * english.scores
    return np.where(is_kept & (np.sign(least) * seeds < np.abs(least)), least, seeds)


def _limits(english: English, features: Vectors) -> tuple[Floats, Floats]:
    """The strongest score that each term may get, and what holds its own correction.

    Tweets with "our" and "new" are mostly glad, and those with "police" angry. That tells of the
    topics of tweets, so it may break a tie but must not make "We bought a new table" positive.
    """
    chances = english.opinion_chances(features)
    strength = np.abs(english.scores)
    by_chance = _PLAIN_TILT + chances * (1 + strength)
    caps = np.minimum(by_chance, _SLACK + _MOST_GROWTH * strength + english.is_face).clip(0, 1)
    holds = 1 / ((1 - chances) / _PLAIN_HOLD + chances / _OPINION_HOLD)
    # So many texts have "kind" or "God" that their habits would overcome a looser hold.
    holds[:_COMMONEST] = _PLAIN_HOLD
    return caps * ~english.is_name + 1e-6, np.where(english.is_face, _FACE_HOLD, holds)
