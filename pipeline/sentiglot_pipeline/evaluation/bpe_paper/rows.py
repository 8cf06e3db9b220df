"""What the tables share: the gold lexicons, and rows that say why they cannot run."""

import math
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from sentiglot.errors import SentiglotError, UnavailableError
from sentiglot_pipeline.evaluation.metrics import read_gold
from sentiglot_pipeline.evaluation.report import Cell, table

# The English one is the paper's WHM without the NRC lexicon, which may not be passed on.
GOLD = {
    "jpn": ("jpn-tohoku",),
    "ces": ("ces-sublex",),
    "deu": ("deu-gpc",),
    "spa": ("spa-perezrosas-full",),
    "fra": ("fra-feel",),
    "eng": ("eng-mpqa", "eng-huliu"),
}


def gold(data: Path, language: str, names: Sequence[str] = ()) -> dict[str, float]:
    """The polar terms of a language's gold lists."""
    scores: dict[str, float] = {}
    for name in names or GOLD[language]:
        scores |= read_gold(existing(data / "gold" / f"{name}.tsv"), language)
    return {term: score for term, score in scores.items() if score}


def existing(path: Path) -> Path:
    if not path.exists():
        raise UnavailableError(f"{path} is missing.")
    return path


def measured(
    header: Sequence[str],
    keys: Iterable[str],
    row: Callable[[str], Sequence[Cell]],
    mean: bool = False,
) -> str:
    """A table with a row for each key that can be measured, and a reason for each other."""
    rows: list[list[Cell]] = []
    reasons = []
    for key in keys:
        try:
            rows.append([key, *row(key)])
        except SentiglotError as error:
            reasons.append(f"- {key} cannot run: {error}")
    if mean and rows:
        rows.append([f"mean of {len(rows)}", *map(_mean, list(zip(*rows, strict=True))[1:])])
    return "\n\n".join(filter(None, [table(header, rows) if rows else "", "\n".join(reasons)]))


def _mean(cells: Sequence[Cell]) -> float | None:
    """A column with a blank has no mean: it would be of other rows than its neighbours'."""
    numbers = [cell for cell in cells if isinstance(cell, float) and not math.isnan(cell)]
    return sum(numbers) / len(numbers) if len(numbers) == len(cells) else None
