"""How often a target gets the right sign, in sentences that praise one and fault another."""

import json
import random
from pathlib import Path
from statistics import fmean
from typing import Any, Literal, NamedTuple

from sentiglot.analyser import Analyser
from sentiglot.errors import SentiglotError
from sentiglot.options import ScoreOptions
from sentiglot_pipeline.evaluation.metrics import balanced_accuracy
from sentiglot_pipeline.evaluation.report import Cell, table

# The rules for clauses were chosen on every second sentence of these languages.
_TUNED_ON = ("eng", "deu", "fra", "tur", "zho")
Part = Literal["tuning", "held-out", "all"]


class Row(NamedTuple):
    """Balanced accuracy, in which a target that is not found is wrong.

    `whole_text` is what it would be if each target got the label of its text.
    """

    language: str
    targets: int
    found: float
    accuracy: float
    whole_text: float


def read_sentences(path: Path, part: Part, most: int | None = None) -> list[dict[str, Any]]:
    """Each line has `text`, and in `targets` the label of each. `most` takes a seeded sample."""
    sentences = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line.strip()]
    is_tuned = path.stem in _TUNED_ON
    if part == "tuning":
        sentences = sentences[::2] if is_tuned else []
    elif part == "held-out" and is_tuned:
        sentences = sentences[1::2]
    if most is not None and 0 <= most < len(sentences):
        return random.Random(path.stem).sample(sentences, most)
    return sentences


def measure(
    analyser: Analyser, language: str, sentences: list[dict[str, Any]], options: ScoreOptions
) -> Row:
    asked: ScoreOptions = {**options, "language": language, "neutral": False}
    items = [{"text": one["text"], "targets": [*one["targets"]]} for one in sentences]
    truth, labels, whole, found = [], [], [], 0
    for sentence, result in zip(sentences, analyser.score(items, **asked), strict=True):
        if result.error:
            raise SentiglotError(result.error.detail)
        given = {one["target"]: one["label"] for one in result["targets"]}
        found += len(given)
        for target, right in sentence["targets"].items():
            truth.append(right)
            labels.append(given.get(target, "negative" if right == "positive" else "positive"))
            whole.append(result["label"])
    accuracies = balanced_accuracy(truth, labels), balanced_accuracy(truth, whole)
    return Row(language, len(truth), found / len(truth), *accuracies)


def report(analyser: Analyser, sets: dict[str, list[dict[str, Any]]], options: ScoreOptions) -> str:
    """A row for the sentences of each language, and their mean."""
    rows = [measure(analyser, code, found, options) for code, found in sets.items() if found]
    if not rows:
        raise SentiglotError("There are no sentences. Name other files, or add --part all.")
    means: list[Cell] = [fmean(column) for column in list(zip(*rows, strict=True))[2:]]
    header = "Language", "Targets", "Found", "Accuracy", "Whole text's label"
    return table(header, [*rows, ["Mean", sum(row.targets for row in rows), *means]])
