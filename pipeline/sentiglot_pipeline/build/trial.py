"""Whether a new model would do better than what is served, by cross-validation."""

import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.trained import has_neutral
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation.intervals import Estimate, confusion, gain, macro_f1, mean_recall
from sentiglot_pipeline.evaluation.report import table

# A large set is sampled, and has fewer folds: its interval is narrow anyway, and its fits are slow.
_FOLDS, _FOLDS_IF_LARGE, _LARGE, _MOST_TEXTS = 5, 3, 1000, 3000
# A gain whose interval reaches further below zero than this may be luck that hides a real loss.
_TOLERATED_LOSS = 0.05


class Trial(NamedTuple):
    """A method's figure as it is served and as it would be, on texts that the fit did not see."""

    method: str
    measure: str
    texts: int
    before: float
    after: float
    gain: Estimate

    @property
    def is_no_worse(self) -> bool:
        return self.gain.value >= 0 and self.gain.low >= -_TOLERATED_LOSS

    @property
    def is_surely_better(self) -> bool:
        return self.gain.low > 0

    @property
    def is_surely_worse(self) -> bool:
        return self.gain.high < 0

    def figures(self) -> dict[str, Any]:
        """What a lexicon's card keeps of it."""
        return {
            "measure": self.measure,
            "before": round(self.before, 3),
            "after": round(self.after, 3),
            "gain": [round(number, 3) for number in self.gain],
        }


def cross_validate(
    found: Labelled,
    method: str,
    served: Scorer,
    fit: Callable[[Labelled], Scorer],
    seed: int = 0,
) -> Trial:
    """`fit` learns from some of the texts, and gives the scorer that would then be served.

    `auto` is judged by macro F1 if the texts have a neutral class, and all else by accuracy.
    """
    neutral = method == "auto" and has_neutral(found)
    truth: list[str] = []
    before: list[str] = []
    after: list[str] = []
    for learnt, held in folds(found, seed):
        held = held if neutral else held.polar()
        truth += held.labels
        before += _answers(served, method, neutral, held.texts)
        after += _answers(fit(learnt), method, neutral, held.texts)
    return compare(method, neutral, truth, before, after)


def compare(
    method: str, neutral: bool, truth: list[str], before: list[str], after: list[str]
) -> Trial:
    """The trial that these labels make, in three classes if `neutral` is set and else in two."""
    name, measure = ("macro F1", macro_f1) if neutral else ("accuracy", mean_recall)
    old, new = (float(measure(confusion(truth, answers))) for answers in (before, after))
    return Trial(method, name, len(truth), old, new, gain(measure, confusion(truth, before, after)))


def report(title: str, trials: Sequence[tuple[Trial, bool]]) -> str:
    """A table of trials, each with whether its model was taken."""
    rows = (
        [*trial[:-1], f"{trial.gain:+.3f}", "yes" if taken else "no"] for trial, taken in trials
    )
    header = [title, "Measure", "Texts", "Before", "After", "Gain (95% interval)", "Taken"]
    return table(header, rows)


def folds(found: Labelled, seed: int) -> list[tuple[Labelled, Labelled]]:
    """Each fold's texts to learn from and to hold out. Copies of a text count once."""
    label_of = dict(zip(found.texts, found.labels, strict=True))
    texts = random.Random(seed).sample(sorted(label_of), min(len(label_of), _MOST_TEXTS))
    # Dealt out in the order of their labels, each fold gets its share of each class.
    texts.sort(key=label_of.__getitem__)
    sample = found._replace(texts=texts, labels=[label_of[text] for text in texts])
    count = _FOLDS_IF_LARGE if len(texts) > _LARGE else _FOLDS
    places = [row % count for row in range(len(texts))]
    return [
        (sample.select([f != held for f in places]), sample.select([f == held for f in places]))
        for held in range(count)
    ]


def _answers(scorer: Scorer, method: str, neutral: bool, texts: Sequence[str]) -> list[str]:
    """A method that is not served yet is as good as a constant answer."""
    if method not in scorer.methods:
        return ["positive"] * len(texts)
    return [result["label"] for result in scorer.method(method, neutral).many(texts)]
