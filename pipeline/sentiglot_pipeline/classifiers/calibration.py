"""Fitting the calibration: one set of numbers for each method, for all languages together.

A language's seeds never saw its labels, and `trained` takes no part, so each labelled text stands
for one in a language that has no labels. The classes of a set weigh alike, since a set's share
of neutral texts is a habit of those who collected it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize
from scipy.special import expit

from sentiglot.lexicons import Model
from sentiglot.methods.base import TIE
from sentiglot.scoring import calibration as served
from sentiglot.scoring.calibration import Clues, Weights
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.trained import has_neutral
from sentiglot_pipeline.corpora.labelled import LABELS, Labelled

Floats = NDArray[np.float64]

_METHODS = ("weighted", "count", "ml", "rule", "maxent", "fusion")
_MOST_TEXTS = 900
# So many texts of each set are also read with another language's lexicon, and weigh this much.
_MISREAD, _MISREAD_WEIGHT = 90, 0.1
# What the everyday sentences weigh together, in sets of one language.
_EVERYDAY_WEIGHT = 5.0
# Reviews and complaints are neutral less often than a third of the time, so that class weighs less.
_NEUTRAL_WEIGHT = 0.7
# What holds the numbers to the defaults, where the texts say little.
_HOLD = 2e-4


class Cases(NamedTuple):
    """A row for each text. The first three hold the clues in the order of `Weights`."""

    lead: Floats
    margin: Floats
    trust: Floats
    # Whether the text leans only by a sum of faint words, which makes no opinion.
    is_faint: NDArray[np.bool_]
    # The text's class: 0 is the verdict's sign, 1 is neutral, and 2 is the other sign.
    truth: NDArray[np.int_]
    has_neutral: NDArray[np.bool_]
    weights: Floats


def fit_calibration(
    scorers: Mapping[str, Scorer], sets: Sequence[Labelled], everyday: Sequence[Labelled] = ()
) -> Model:
    """`scorers` has the scorer of each set's language. `everyday` is sentences that are clear."""
    samples = list(_samples(scorers, sets, everyday))
    fitted = {}
    for method in _METHODS:
        parts = [
            read(scorer, method, found, weight)
            for scorer, found, weight in samples
            if method in scorer.methods
        ]
        if parts:
            cases = Cases(*map(np.concatenate, zip(*parts, strict=True)))
            fitted[method] = _fit(cases, decides=method == "weighted")._asdict()
    return Model(fitted | {"trained": fitted["weighted"]})


def read(scorer: Scorer, method: str, found: Labelled, weight: float = 1.0) -> Cases:
    """The texts as the method judges them. Together they have about this weight."""
    judge, sizes = scorer.method(method).method.judge, Counter(found.labels)
    rows = []
    for text, label in zip(found.texts, found.labels, strict=True):
        verdict = judge(document := scorer.reader.read(text))
        c, place = Clues(document, verdict), LABELS.index(label)
        lead = 1, c.strength, c.is_polar, c.peak, c.asks, c.exclaims
        margin = c.strength, c.strength * c.unanimity, c.strength * c.brevity
        trust = 1, c.coverage, scorer.is_good
        truth = place if verdict.total < -TIE else 2 - place
        share = weight / len(sizes) / sizes[label] * (_NEUTRAL_WEIGHT if place == 1 else 1)
        rows.append((lead, margin, trust, c.is_faint, truth, "neutral" in sizes, share))
    return Cases(*map(np.array, zip(*rows, strict=True)))


def probabilities(cases: Cases, weights: Weights, decides: bool) -> Floats:
    """What `Calibration.probabilities` gives, for all the cases at once: a row for each class."""
    lead, least = cases.lead @ weights.lead, served.LEAST_LEAD
    if decides:
        lead = np.where(cases.is_faint, np.minimum(lead, -least), lead)
    else:
        is_polar = cases.lead[:, 2] > 0
        lead = np.where(is_polar, np.maximum(lead, least), np.minimum(lead, -least))
    odds = np.array([np.ones(len(lead)), np.exp(-lead), np.exp(-cases.margin @ weights.margin)])
    trust = served.MOST_TRUST * expit(cases.trust @ weights.trust)
    found: Floats = trust * odds / odds.sum(axis=0) + (1 - trust) / 3
    return found


def _samples(
    scorers: Mapping[str, Scorer], sets: Sequence[Labelled], everyday: Sequence[Labelled]
) -> Iterator[tuple[Scorer, Labelled, float]]:
    """Texts, who reads them, and their weight. A set weighs the root of its number of languages."""
    languages = Counter(found.name for found in sets)
    for at, found in enumerate(sets):
        found = found if has_neutral(found) else found.polar()
        weight = languages[found.name] ** -0.5
        yield scorers[found.language], found.first(_MOST_TEXTS), weight
        stranger = scorers[sets[at - len(sets) // 2].language]
        yield stranger, found.first(_MISREAD), weight * _MISREAD_WEIGHT
    size = sum(len(found.texts) for found in everyday)
    for found in everyday:
        yield scorers[found.language], found, _EVERYDAY_WEIGHT * len(found.texts) / size


def _fit(cases: Cases, decides: bool) -> Weights:
    default = served.WITH_RULES if decides else served.WITHOUT_RULES
    start, ends = np.concatenate(default), np.cumsum(list(map(len, default)))[:-1]
    rows = np.arange(len(cases.truth))

    def unpack(point: Floats) -> Weights:
        return Weights(*(part.tolist() for part in np.split(point, ends)))

    def loss(point: Floats) -> float:
        chances = probabilities(cases, unpack(point), decides)
        # Where neutral texts were left out of a set, it tells only one sign from the other.
        likelihood = chances[cases.truth, rows] / np.where(cases.has_neutral, 1, 1 - chances[1])
        mean = np.average(-np.log(likelihood), weights=cases.weights)
        return float(mean + _HOLD * np.square(point - start).sum())

    # A margin below 0 would make the other sign likelier than the verdict's.
    bounds = [(0 if ends[0] <= at < ends[1] else None, None) for at in range(len(start))]
    best = optimize.minimize(loss, start, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-6})
    return unpack(best.x.round(2))
