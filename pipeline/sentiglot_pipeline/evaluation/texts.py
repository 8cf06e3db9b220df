"""Measuring a scorer on labelled texts."""

from typing import Literal

from sentiglot.scoring.scorer import Scorer
from sentiglot.text.tokens import scan
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation.metrics import balanced_accuracy, f1


def accuracy(scorer: Scorer, method: str, found: Labelled) -> float:
    """Balanced accuracy, positive against negative."""
    score, polar = scorer.method(method, neutral=False), found.polar()
    return balanced_accuracy(polar.labels, [r["label"] for r in score.many(polar.texts)])


def three_class_f1(
    scorer: Scorer, method: str, found: Labelled, mean: Literal["macro", "weighted"] = "macro"
) -> float:
    score = scorer.method(method)
    return f1(found.labels, [result["label"] for result in score.many(found.texts)], mean)


def without_faces(found: Labelled) -> Labelled:
    """The same texts, with a space for each emoji and emoticon."""

    def plain(text: str) -> str:
        faces = [t for t in scan(text, found.language) if t.kind in ("emoji", "emoticon")]
        for face in reversed(faces):
            text = f"{text[: face.start]} {text[face.end :]}"
        return text

    return found._replace(texts=list(map(plain, found.texts)))
