"""How far a summary's shares are from the true ones, and how often its intervals hold those."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot.analyser import Analyser
from sentiglot.options import ScoreOptions
from sentiglot.summaries.results import CLASSES, Shares
from sentiglot.summaries.shares import shares_of
from sentiglot.summaries.tally import Tally
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation.report import Cell, table

# The texts of a simulated summary, and of a group in it that has few labels or none.
_TEXTS, _GROUP_TEXTS = 2000, 300
_FEW_LABELS, _LABELS = 10, (20, 50, 200)


class ScoredSet(NamedTuple):
    """For each text, a row of 0 or 1 for its true class and for its label, and of probabilities."""

    name: str
    language: str
    truth: NDArray[np.float64]
    labels: NDArray[np.float64]
    probabilities: NDArray[np.float64]


def score_set(analyser: Analyser, name: str, found: Labelled, options: ScoreOptions) -> ScoredSet:
    asked: ScoreOptions = {**options, "language": found.language}
    results: list[Any] = analyser.score(found.texts, **asked)

    def marked(labels: Sequence[str]) -> NDArray[np.float64]:
        return np.eye(len(CLASSES))[list(map(CLASSES.index, labels))]

    probabilities = np.array([[one.probabilities[label] for label in CLASSES] for one in results])
    labels = marked([result.label for result in results])
    return ScoredSet(name, found.language, marked(found.labels), labels, probabilities)


def misses_table(sets: Sequence[ScoredSet]) -> str:
    """A miss is the mean over the classes of the gap to the true share. Each set counts alike."""
    by_name = defaultdict(list)
    for one in sets:
        estimates = one.probabilities.mean(0), one.labels.mean(0)
        by_name[one.name].append(
            [np.abs(shares - one.truth.mean(0)).mean() for shares in estimates]
        )
    misses = {name: np.mean(found, axis=0) for name, found in by_name.items()}
    rows: list[list[Cell]] = [[name, len(by_name[name]), *misses[name]] for name in misses]
    rows.append(["Mean", None, *np.mean([*misses.values()], axis=0)])
    return table(("Set", "Languages", "Miss of the shares", "Miss by counting labels"), rows)


def intervals_table(sets: Sequence[ScoredSet], rounds: int, seed: int = 0) -> str:
    """Each round draws texts from a set, with replacement, and hides most of their labels."""
    random, outcomes = np.random.default_rng(seed), defaultdict(list)
    for round_ in range(rounds):
        one, other = sets[round_ % len(sets)], sets[int(random.integers(len(sets)))]
        for case, found, truth in _cases(one, other, random):
            for name, true in zip(CLASSES, truth, strict=True):
                share = found[name]
                holds = share.low <= round(true, 4) <= share.high
                outcomes[case].append((holds, share.high - share.low, abs(share.estimate - true)))
    rows: list[list[Cell]] = [
        [case, *map(fmean, zip(*found, strict=True))] for case, found in outcomes.items()
    ]
    return table(("Case", "The interval holds the truth", "Its width", "Miss"), rows)


def _cases(
    one: ScoredSet, other: ScoredSet, random: np.random.Generator
) -> Iterator[tuple[str, Shares, NDArray[np.float64]]]:
    """Each case with the shares that a summary gives, and the true ones."""
    truth, drawn = one.truth.mean(0), random.integers(len(one.truth), size=_TEXTS)
    small = _tally(one, drawn[:_GROUP_TEXTS], 0)
    unlabelled = shares_of(small, small, small)[0]
    yield "No labels, against the method's own mean", unlabelled, one.probabilities.mean(0)
    yield "No labels, against the true share", unlabelled, truth
    for labels in _LABELS:
        whole = _tally(one, drawn, labels)
        yield f"A group with {labels} labels", shares_of(whole, whole, whole)[0], truth
    # On a bad day, one class is up to three times as frequent as it is at other times.
    weights = one.truth @ random.uniform(1, 3, len(CLASSES))
    weights /= weights.sum()
    day = _tally(one, random.choice(len(weights), _GROUP_TEXTS, p=weights), 0)
    case = f"A period with other shares and no labels, in a group with {whole.labelled}"
    yield case, shares_of(day, whole, whole)[0], weights @ one.truth
    stranger = _tally(other, random.integers(len(other.truth), size=_GROUP_TEXTS), _FEW_LABELS)
    whole.merge(stranger)
    case = f"A group of any other set with {_FEW_LABELS} labels, beside one with {_LABELS[-1]}"
    yield case, shares_of(stranger, stranger, whole)[0], other.truth.mean(0)


def _tally(one: ScoredSet, drawn: NDArray[np.int64], labels: int) -> Tally:
    tally = Tally()
    tally.texts = len(drawn)
    tally.negative, tally.neutral, tally.positive = one.probabilities[drawn].sum(0).tolist()
    for at in drawn[:labels]:
        probabilities = dict(zip(CLASSES, one.probabilities[at].tolist(), strict=True))
        tally.add_label({"probabilities": probabilities}, CLASSES[one.truth[at].argmax()])
    return tally
