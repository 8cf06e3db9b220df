"""Whether the probabilities mean what they say, on the sets that have all three classes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot.lexicons import DEFAULT_LEXICON
from sentiglot_pipeline.classifiers.trained import has_neutral
from sentiglot_pipeline.corpora.labelled import LABELS, Labelled
from sentiglot_pipeline.evaluation.headline import is_unseen
from sentiglot_pipeline.evaluation.metrics import calibration_error, f1
from sentiglot_pipeline.evaluation.report import Cell, table
from sentiglot_pipeline.evaluation.served import Served

_BINS = 15


class Answers(NamedTuple):
    """Each text's label, and a row of probabilities in the order of `LABELS`."""

    truth: NDArray[np.str_]
    labels: NDArray[np.str_]
    probabilities: NDArray[np.float64]

    @classmethod
    def of(cls, found: Labelled, served: Served, method: str = "auto") -> "Answers":
        results = served(found.language, DEFAULT_LEXICON).method(method).many(found.texts)
        rows = [[result.probabilities[label] for label in LABELS] for result in results]
        return cls(np.array(found.labels), np.array([r.label for r in results]), np.array(rows))

    @classmethod
    def joined(cls, parts: Sequence["Answers"]) -> "Answers":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def confidence(self) -> NDArray[np.float64]:
        return np.asarray(self.probabilities.max(axis=1))

    @property
    def is_right(self) -> NDArray[np.bool_]:
        return np.asarray(self.truth == self.labels)

    def macro_f1(self) -> float:
        return f1(self.truth.tolist(), self.labels.tolist(), "macro")


def probabilities_table(dev: Sequence[Labelled], served: Served) -> str:
    """F1 is a mean over a set's languages. The other figures are over all its texts."""
    lines: list[list[Cell]] = []
    for (is_trained_on, name), sets in sorted(_three_class_sets(dev).items()):
        parts = [Answers.of(found, served) for found in sets]
        whole = Answers.joined(parts)
        lines.append(
            [
                f"{name}{' *' * is_trained_on}",
                len(sets),
                fmean(Answers.of(found, served, "weighted").macro_f1() for found in sets),
                fmean(map(Answers.macro_f1, parts)),
                calibration_error(whole.confidence, whole.is_right),
                float(np.mean(whole.truth == "neutral")),
                float(np.mean(whole.labels == "neutral")),
            ]
        )
    unseen = [line for line in lines if not str(line[0]).endswith("*")]
    if unseen:
        means = np.mean(np.array([line[2:] for line in unseen], float), axis=0).tolist()
        lines.insert(len(unseen), ["Mean of the above", None, *means])
    header = ["`weighted`, F1", "`auto`, F1", "Calibration error", "Neutral", "Called neutral"]
    return table(["Set", "Languages", *header], lines)


def plot(dev: Sequence[Labelled], served: Served, path: Path) -> None:
    """The reliability of `auto`, and its accuracy if only its surest answers are taken."""
    from matplotlib.figure import Figure

    groups: defaultdict[str, list[Answers]] = defaultdict(list)
    for (is_trained_on, _), sets in _three_class_sets(dev).items():
        title = "Sets that were trained on" if is_trained_on else "Sets that were left out"
        groups[title] += [Answers.of(found, served) for found in sets]
    figure = Figure((10, 4.2), layout="constrained")
    reliability, selection = figure.subplots(ncols=2)
    reliability.plot([1 / 3, 1], [1 / 3, 1], color="grey", linewidth=0.8)
    for title, parts in sorted(groups.items()):
        answers = Answers.joined(parts)
        order = np.argsort(-answers.confidence, kind="stable")
        confidence, is_right = answers.confidence[order], answers.is_right[order]
        bins = np.array_split(np.arange(len(order)), min(len(order), _BINS))
        points = [(confidence[rows].mean(), is_right[rows].mean()) for rows in bins]
        reliability.plot(*zip(*points, strict=True), "o-", label=title)
        answered, first = np.arange(1, len(order) + 1), len(order) // 20
        accuracy = is_right.cumsum() / answered
        selection.plot(answered[first:] / len(order), accuracy[first:], label=title)
    reliability.set(xlabel="Probability of the label", ylabel="Share right", title="Reliability")
    selection.set(xlabel="Share of texts answered, the surest first", ylabel="Share right")
    selection.set_title("Accuracy against the share answered")
    for axes in (reliability, selection):
        axes.grid(alpha=0.25)
        axes.legend()
    figure.savefig(path, dpi=90)


def _three_class_sets(dev: Sequence[Labelled]) -> Mapping[tuple[bool, str], list[Labelled]]:
    """By whether the bundle may have learnt from the set, and by its name."""
    groups = defaultdict(list)
    for found in filter(has_neutral, dev):
        groups[not is_unseen(found), found.name].append(found)
    return groups
