"""How often a target gets the right sign, in sentences that praise one and fault another."""

import json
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

    `alone` asks for one target at a time. `whole_text` gives each target its text's label.
    """

    language: str
    targets: int
    found: float
    accuracy: float
    alone: float
    whole_text: float


def read_sentences(path: Path, part: Part) -> list[dict[str, Any]]:
    """Each line has `text`, and in `targets` the label of each."""
    sentences = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line.strip()]
    is_tuned = path.stem in _TUNED_ON
    if part == "tuning":
        return sentences[::2] if is_tuned else []
    return sentences[1::2] if part == "held-out" and is_tuned else sentences


def measure(
    analyser: Analyser, language: str, sentences: list[dict[str, Any]], options: ScoreOptions
) -> Row:
    asked: ScoreOptions = {**options, "language": language, "neutral": False}
    cases = [(at, target) for at, one in enumerate(sentences) for target in one["targets"]]
    truth = [sentences[at]["targets"][target] for at, target in cases]
    together = analyser.score([{**one, "targets": [*one["targets"]]} for one in sentences], **asked)
    singly = [{"text": sentences[at]["text"], "targets": [target]} for at, target in cases]

    def label(result: Any, target: str, right: str) -> str:
        labels = [one.label for one in result.targets or () if one.target == target]
        return str(labels[0]) if labels else "negative" if right == "positive" else "positive"

    def accuracy(results: list[Any]) -> float:
        return balanced_accuracy(truth, list(map(label, results, (t for _, t in cases), truth)))

    results = [together[at] for at, _ in cases]
    return Row(
        language,
        len(cases),
        sum(len(result.targets or ()) for result in together) / len(cases),
        accuracy(results),
        accuracy(analyser.score(singly, **asked)),
        balanced_accuracy(truth, [result.label for result in results]),
    )


def report(analyser: Analyser, sets: dict[str, list[dict[str, Any]]], options: ScoreOptions) -> str:
    """A row for the sentences of each language, and their mean."""
    rows = [measure(analyser, code, found, options) for code, found in sets.items() if found]
    if not rows:
        raise SentiglotError("There are no sentences. Name other files, or add --part all.")
    means: list[Cell] = [fmean(column) for column in list(zip(*rows, strict=True))[2:]]
    header = "Language", "Targets", "Found", "Accuracy", "One at a time", "Whole text's label"
    return table(header, [*rows, ["Mean", sum(row.targets for row in rows), *means]])
