"""The measures that every table uses."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import kendalltau
from sklearn.metrics import f1_score, recall_score

from sentiglot.formats.lexicons import read_unscaled
from sentiglot.formats.table import TableFile
from sentiglot.lexicons import Entry
from sentiglot.text.tokens import kind_of

_CONFIDENCE_BINS = 10


class WordAgreement(NamedTuple):
    """Macro F1 of the signs and Kendall's τ-b, on the polar words that both lists have."""

    f1: float
    tau: float
    overlap: int


def read_gold(file: Path | TableFile, language: str) -> dict[str, float]:
    """A lexicon file's scores, by stored term. Spellings of one term are averaged."""
    scores: dict[str, list[float]] = {}
    for row in read_unscaled(TableFile.of(file), language):
        scores.setdefault(row.entry.term, []).append(row.entry.score)
    return {term: sum(found) / len(found) for term, found in scores.items() if term}


def scores_of(entries: Iterable[Entry]) -> dict[str, float]:
    return {entry.term: entry.score for entry in entries}


def entries_of(scores: Mapping[str, float]) -> list[Entry]:
    return [Entry(term, score, kind_of(term)) for term, score in scores.items()]


def word_agreement(ours: Mapping[str, float], gold: Mapping[str, float]) -> WordAgreement:
    """A word that we call neutral has no sign for F1, but it does have a rank for τ."""
    both = [(ours[term], score) for term, score in gold.items() if term in ours]
    signs = [(score > 0, our > 0) for our, score in both if our and score]
    if len(signs) < 2:
        return WordAgreement(math.nan, math.nan, len(both))
    f1 = f1_score(*zip(*signs, strict=True), average="macro")
    tau = kendalltau(*zip(*both, strict=True)).statistic
    return WordAgreement(float(f1), float(tau), len(both))


def balanced_accuracy(truth: Sequence[str], answers: Sequence[str]) -> float:
    """The mean of the recalls of positive and of negative texts. Neutral texts are left out."""
    return float(recall_score(truth, answers, labels=["positive", "negative"], average="macro"))


def f1(truth: Sequence[str], answers: Sequence[str], mean: Literal["macro", "weighted"]) -> float:
    """F1 over the classes that the texts have."""
    return float(f1_score(truth, answers, labels=sorted(set(truth)), average=mean, zero_division=0))


def calibration_error(confidences: NDArray[np.float64], is_right: NDArray[np.bool_]) -> float:
    """The expected calibration error: the gap between confidence and accuracy, bin by bin."""
    bins = (confidences * _CONFIDENCE_BINS).astype(int).clip(max=_CONFIDENCE_BINS - 1)
    return float(np.abs(np.bincount(bins, confidences - is_right)).sum() / len(bins))
