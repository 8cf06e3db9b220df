"""The tables of `evaluate texts`."""

from collections.abc import Callable

from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.corpora.labelled import LABELS, Labelled
from sentiglot_pipeline.evaluation import intervals
from sentiglot_pipeline.evaluation.intervals import Counts, Floats, confusion, estimate
from sentiglot_pipeline.evaluation.report import table


def by_method(scorer: Scorer, found: Labelled) -> str:
    """Each method's balanced accuracy of positive against negative texts, and its macro F1."""
    has_both_signs = {"positive", "negative"} <= set(found.labels)

    def accuracy(method: str) -> str:
        counts = _confusion(scorer, method, found.polar(), neutral=False)
        return f"{estimate(intervals.mean_recall, counts):.3f}" if has_both_signs else ""

    def f1(method: str) -> str:
        return f"{estimate(intervals.macro_f1, _confusion(scorer, method, found)):.3f}"

    rows = ([method, accuracy(method), f1(method)] for method in scorer.methods)
    return table([f"On {len(found.texts):,} texts", "Accuracy", "Macro F1"], rows)


def confusion_table(scorer: Scorer, method: str, found: Labelled) -> str:
    counts = _confusion(scorer, method, found).tolist()
    rows = ([f"Labelled {label}", *row] for label, row in zip(LABELS, counts, strict=True))
    return table([f"`{method}` says", *LABELS], rows)


def by_class(scorer: Scorer, method: str, found: Labelled) -> str:
    """Precision, recall and F1 of each class that the texts have."""
    counts = _confusion(scorer, method, found)
    measures = intervals.precisions, intervals.recalls, intervals.f1_scores

    def cell(measure: Callable[[Counts], Floats], column: int) -> str:
        return f"{estimate(lambda drawn: measure(drawn)[..., column], counts):.3f}"

    rows = (
        [label, f"{size:,}", *(cell(measure, column) for measure in measures)]
        for column, label in enumerate(LABELS)
        if (size := found.labels.count(label))
    )
    return table([f"`{method}` by class", "Texts", "Precision", "Recall", "F1"], rows)


def _confusion(scorer: Scorer, method: str, found: Labelled, neutral: bool = True) -> Counts:
    results = scorer.method(method, neutral).many(found.texts)
    return confusion(found.labels, [result["label"] for result in results])
