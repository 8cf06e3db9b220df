"""Fitting `ml`: an SVM on a text's two sums (BPE paper, 4.2 and figure 3)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.svm import SVC

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Model
from sentiglot.methods.ml import sums
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.corpora.labelled import Labelled

_FOLDS = 5
# Fitting takes quadratic time, and two features need few points. The search needs fewer still.
_MOST_PER_CLASS = 1000
_SEARCHED_PER_CLASS = 300
_GRID = {"kernel": ["linear", "rbf"], "C": [0.1, 1.0, 10.0]}
_GAMMA = 0.3
# With fewer texts of a class, each also counts as its mirror image, the more so the fewer they are.
# Else a habit of the set, such as long praise and short complaints, is learnt for all texts.
_ENOUGH = 500


def fit_ml(sets: Sequence[tuple[Scorer, Labelled]], seed: int = 0) -> Model:
    """One language's model; or the pooled model, given the sets of several, each with its scorer.

    As in the paper, the classes are sampled to the same size.
    """
    random = np.random.default_rng(seed)
    positive, negative = (
        random.permutation(_points(sets, label, random)) for label in ("positive", "negative")
    )
    size = min(len(positive), len(negative), _MOST_PER_CLASS)
    if size < _FOLDS:
        raise SentiglotError(
            f"`ml` needs {_FOLDS} positive and {_FOLDS} negative texts or more; "
            f"there are {len(positive)} and {len(negative)}."
        )

    def sample(each: int) -> tuple[NDArray[np.float64], NDArray[np.int_]]:
        return np.vstack([positive[:each], negative[:each]]), np.repeat([1, 0], each)

    search = GridSearchCV(SVC(gamma=_GAMMA), _GRID, cv=StratifiedKFold(_FOLDS), refit=False)
    chosen = search.fit(*sample(min(size, _SEARCHED_PER_CLASS))).best_params_
    points, labels = sample(size)
    weights = np.ones(len(points))
    if size < _ENOUGH:
        points, labels = np.vstack([points, -points[:, ::-1]]), np.append(labels, 1 - labels)
        weights = np.append(weights, weights * (1 - size / _ENOUGH))
    svm = SVC(gamma=_GAMMA, **chosen).fit(points, labels, weights)
    if chosen["kernel"] == "linear":
        rows = np.append(svm.coef_, [[1.0]], axis=1)
    else:
        rows = np.column_stack([svm.support_vectors_, svm.dual_coef_[0]])
    parameters = {
        **chosen,
        "gamma": _GAMMA,
        "intercept": round(float(svm.intercept_[0]), 4),
        "limit": round(max(float(np.quantile(np.abs(points).sum(axis=1), 0.98)), 1.0), 2),
    }
    return Model(parameters, weights=rows.round(3).astype(np.float32))


def _points(
    sets: Sequence[tuple[Scorer, Labelled]], label: str, random: np.random.Generator
) -> NDArray[np.float64]:
    """The features of a class's texts, with an equal share for each set."""
    points = []
    for scorer, found in sets:
        rows = random.permutation(np.flatnonzero(np.array(found.labels) == label))
        chosen = rows[: -(-_MOST_PER_CLASS // len(sets))]
        points += [sums(scorer.reader.read(found.texts[row])) for row in chosen]
    return np.array(points).reshape(-1, 2)
