"""`auto`, `cascade` and `contextual` side by side, on the `dev` texts of each set."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from statistics import fmean
from typing import Any

import numpy as np

from sentiglot.analyser import Analyser
from sentiglot_pipeline.classifiers.trained import has_neutral
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation.metrics import balanced_accuracy, calibration_error, f1
from sentiglot_pipeline.evaluation.report import table

_METHODS = ("auto", "cascade", "contextual")
_MEASURES = ("Balanced accuracy", "Macro F1", "Calibration error")
_POSTS = {"afrisenti", "idsa", "mozetic", "red", "semeval2013", "umsab", "vader", "weibo2018"}
# XED's languages translate one another, so its `dev` is not apart from its `train`.
_NOT_MEASURED = {"xed"}
# A set gives about this many texts, and each of its languages between these two numbers.
_TEXTS_OF_A_SET, _FEWEST, _MOST = 2600, 200, 600

# For each measure: a figure for each method, and the share that `cascade` gave the encoder.
_Figures = dict[str, list[float]]


def tables(analyser: Analyser, sets: Sequence[Labelled], learnt: Collection[str]) -> Iterator[str]:
    """A table for each measure. `learnt` names the sets that the head was fitted on."""
    figures = {
        name: _measure(analyser, list(files))
        for name, files in groupby(sets, attrgetter("name"))
        if name not in _NOT_MEASURED
    }
    left_out = [name for name in figures if name not in learnt]
    rows = {
        **{name: [name] for name in left_out},
        "Posts left out, mean": [name for name in left_out if name in _POSTS],
        "All left out, mean": left_out,
        **{f"{name} (learnt from)": [name] for name in figures if name in learnt},
    }
    for measure in _MEASURES:
        found = {
            title: [figures[name][measure] for name in names if measure in figures[name]]
            for title, names in rows.items()
        }
        yield table(
            [measure, *_METHODS, "Share encoded by cascade"],
            ([title, *np.mean(some, axis=0).tolist()] for title, some in found.items() if some),
        )


def _measure(analyser: Analyser, files: list[Labelled]) -> _Figures:
    """Accuracy and F1 are means over the languages. Calibration takes their texts together."""
    size = max(_FEWEST, min(_MOST, _TEXTS_OF_A_SET // len(files)))
    files = [found.first(size) for found in files]
    polar = [found.polar() for found in files]
    results = _results(analyser, polar, neutral=False)
    accuracy = [fmean(map(balanced_accuracy, *_labels(polar, one))) for one in results]
    figures = {_MEASURES[0]: [*accuracy, _share_encoded(results[1])]}
    if all(map(has_neutral, files)):
        results = _results(analyser, files, neutral=True)
        share = _share_encoded(results[1])
        macro_f1 = partial(f1, mean="macro")
        scores = [fmean(map(macro_f1, *_labels(files, one))) for one in results]
        figures[_MEASURES[1]] = [*scores, share]
        figures[_MEASURES[2]] = [*(_calibration_error(files, one) for one in results), share]
    return figures


def _results(analyser: Analyser, files: list[Labelled], neutral: bool) -> list[list[list[Any]]]:
    """By method, then by file, then by text."""
    return [
        [
            analyser.score(found.texts, language=found.language, method=method, neutral=neutral)
            for found in files
        ]
        for method in _METHODS
    ]


def _labels(files: list[Labelled], results: list[list[Any]]) -> tuple[list[Any], list[Any]]:
    """The true labels of each file, and the answers."""
    return [found.labels for found in files], [[one.label for one in some] for some in results]


def _share_encoded(results: list[list[Any]]) -> float:
    return fmean(one.method == "contextual" for some in results for one in some)


def _calibration_error(files: list[Labelled], results: list[list[Any]]) -> float:
    truth, answers = map(np.concatenate, _labels(files, results))
    confidences = [one.probabilities[one.label] for some in results for one in some]
    return calibration_error(np.array(confidences), truth == answers)
