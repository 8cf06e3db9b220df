"""Each class's share of a group and its 95% interval, from probabilities and any labels.

Without labels a share is the mean probability, and its interval allows for chance alone. With a
labelled random sample it is the prediction-powered estimate (Angelopoulos et al. 2023, "PPI++"),
whose interval holds the true share however wrong the probabilities are.
"""

import math
from typing import NamedTuple

from sentiglot.summaries.results import CLASSES, Correction, Share, Shares
from sentiglot.summaries.tally import Tally

_Z = 1.96
# With fewer labels than this, a group borrows its correction from a wider one.
_FEWEST_LABELS = 20
# A sample in which the probabilities hardly follow the labels would give an endless interval.
_LEAST_SLOPE = 0.1
# The least with which the intervals held in simulations of `sentiglot-pipeline evaluate shares`.
_HIDDEN = 0.4


class _Estimate(NamedTuple):
    """A share that is as sure as one counted among `size` labelled texts."""

    share: float
    size: float


class _Interval(NamedTuple):
    share: float
    low: float
    high: float


_UNKNOWN = _Interval(1 / 3, 0.0, 1.0)


class _Sample(NamedTuple):
    """One class among the labelled texts: y is 1 if the label names it, and p its probability."""

    mean_y: float
    mean_p: float
    variance_y: float
    variance_p: float
    covariance: float


def shares_of(tally: Tally, group: Tally, everything: Tally) -> tuple[Shares, Correction | None]:
    """`group` is the tally's group over all periods, and `everything` holds all groups.

    Other groups may be of another language or subject, in which the method errs in another way. So
    their labels may move an estimate, but they never narrow its interval.
    """
    if not everything.labelled:
        return _shares([_interval(_Estimate(mean, tally.texts)) for mean in _means(tally)]), None
    source = tally if _has_enough(tally) else group
    intervals = _corrected(tally, source) if source.labelled else [_UNKNOWN] * len(CLASSES)
    if not _has_enough(source) and everything.labelled > source.labelled:
        source = everything
        pairs = zip(intervals, _corrected(tally, source), strict=True)
        intervals = [own._replace(share=borrowed.share) for own, borrowed in pairs]
    return _shares(intervals), "own" if source.texts == tally.texts else "borrowed"


def _has_enough(tally: Tally) -> bool:
    return tally.labelled >= min(_FEWEST_LABELS, tally.texts)


def _corrected(tally: Tally, source: Tally) -> list[_Interval]:
    """The corrected shares of the source, moved by how a part of it differs in its probabilities.

    If the part just has more texts of a class, its mean probability shows only a fraction of that:
    the slope of p on y. If it has other kinds of text, it may show all. The interval spans both.
    """
    bases = _prediction_powered(source)
    if tally.texts == source.texts:
        return list(map(_interval, bases))
    samples = _samples(source)
    spread = sum(sample.variance_y for sample in samples)
    slope = max(sum(one.covariance for one in samples) / spread if spread else 0.0, _LEAST_SLOPE)
    gaps = [own - others for own, others in zip(_means(tally), _means(source), strict=True)]
    # Another class's rise can hide one's own, so each is allowed a part of the largest gap.
    margin = _HIDDEN * max(map(abs, gaps)) / slope
    intervals = []
    for base, gap in zip(bases, gaps, strict=True):
        least, most = sorted((base.share + gap, base.share + gap / slope))
        size = 1 / (1 / base.size + 1 / tally.texts)
        low, high = (
            _interval(_Estimate(least - margin, size)),
            _interval(_Estimate(most + margin, size)),
        )
        intervals.append(_Interval(_clipped((least + most) / 2), low.low, high.high))
    return intervals


def _prediction_powered(tally: Tally) -> list[_Estimate]:
    """The labelled share, plus what the probabilities say of how the sample differs from all."""
    samples, labelled = _samples(tally), tally.labelled
    # One weight serves all classes, so that the shares add up to 1.
    spread = sum(sample.variance_p for sample in samples)
    can_weigh = labelled >= _FEWEST_LABELS and spread > 1e-9
    weight = _clipped(sum(sample.covariance for sample in samples) / spread) if can_weigh else 0.0
    estimates = []
    for sample, mean in zip(samples, _means(tally), strict=True):
        explained = 2 * weight * sample.covariance - weight**2 * sample.variance_p
        gain = explained / sample.variance_y if sample.variance_y else 0.0
        # A small sample can make the probabilities look better than they are.
        gain *= labelled / (labelled + _FEWEST_LABELS) if gain > 0 else 1
        size = 1 / ((1 - gain) / labelled + gain / tally.texts)
        estimates.append(_Estimate(_clipped(sample.mean_y + weight * (mean - sample.mean_p)), size))
    return estimates


def _means(tally: Tally) -> list[float]:
    return [total / tally.texts for total in (tally.negative, tally.neutral, tally.positive)]


def _samples(tally: Tally) -> list[_Sample]:
    means = [total / tally.labelled for total in tally.sample]
    by_class = (means[at : at + 4] for at in range(0, len(means), 4))
    return [_Sample(y, p, y - y * y, pp - p * p, py - p * y) for y, p, pp, py in by_class]


def _interval(estimate: _Estimate) -> _Interval:
    """The share and Wilson's interval, which also holds for small groups and rare classes."""
    share, pull = _clipped(estimate.share), _Z**2 / estimate.size
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return _Interval(share, centre - reach, centre + reach)


def _shares(intervals: list[_Interval]) -> Shares:
    """A share that was cut off at 0 leaves the others a little too large, so they are scaled."""
    total, shares = sum(share for share, _, _ in intervals) or 1.0, Shares()
    for name, (share, low, high) in zip(CLASSES, intervals, strict=True):
        bounds = share / total, min(low, share / total), max(high, share / total)
        estimate, low, high = (round(_clipped(value), 4) for value in bounds)
        shares[name] = Share(estimate=estimate, low=low, high=high)
    return shares


def _clipped(share: float) -> float:
    return max(0.0, min(1.0, share))
