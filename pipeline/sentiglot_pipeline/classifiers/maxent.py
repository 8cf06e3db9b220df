"""Maximum entropy on texts that the lexicon labelled (alignment paper, 4.1 and 5.3).

The paper's pools had 150,000 tweets or more. Most of ours have a few thousand, in which most polar
words never occur. So a served model takes part of each word's weight from the lexicon.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from scipy.special import expit, xlogy
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.utils.class_weight import compute_sample_weight

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Model
from sentiglot.methods.maxent import features
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.design import FEWEST_TEXTS

MOST_FEATURES = 20_000
_THRESHOLDS = (0.2, 0.8)
_FEWEST_OF_A_CLASS = 10
_LONGEST_FEATURE = 50
# How firmly a served model's weights are held to the lexicon's, or to those that it had before.
_RIDGE = 10.0
# The log odds that a score of 1 is worth. A word of ±0.31 then reaches a threshold by itself.
_LEXICON_WEIGHT = 4.5


def train(scorer: Scorer, pool: Iterable[str]) -> Model:
    """The model `maxent`, which also gives `fusion`, from texts without labels."""
    return fit(scorer, *label_pool(scorer, pool))


def label_pool(scorer: Scorer, pool: Iterable[str]) -> tuple[list[str], list[str]]:
    """The texts on which `rule` decides, and its labels."""
    rule = scorer.method("rule")
    labels = {text: rule(text)["label"] for text in pool}
    decided = {text: str(label) for text, label in labels.items() if label != "neutral"}
    return list(decided), list(decided.values())


def fit(scorer: Scorer, texts: Sequence[str], labels: Sequence[str]) -> Model:
    """A model to serve: what these positive and negative texts teach, on top of the lexicon."""
    model = fit_alone(scorer, texts, labels, _RIDGE)
    rules = scorer.vocabulary.rules
    # A negator has no score in the lexicon, but complaints have more of them than praise has.
    is_negator = np.array([name in rules.negators for name in model.features])
    weights = model.weights.copy()
    weights[is_negator] += _LEXICON_WEIGHT * rules.lone_negator
    return Model(model.parameters | {"lexicon_weight": _LEXICON_WEIGHT}, model.features, weights)


def fit_alone(
    scorer: Scorer, texts: Sequence[str], labels: Sequence[str], ridge: float = 1.0
) -> Model:
    """The paper's model, which knows only these texts. The two classes weigh the same."""
    _, is_positive, presence, names = _examples(scorer, texts, labels)
    fitted = LogisticRegression(C=1 / ridge, class_weight="balanced", max_iter=1000)
    fitted.fit(presence, is_positive)
    parameters = {
        "intercept": round(float(fitted.intercept_[0]), 3),
        "thresholds": list(_THRESHOLDS),
        "texts": _class_sizes(is_positive),
    }
    return Model(parameters, names, fitted.coef_.T.round(3).astype(np.float32))


def fit_increment(
    scorer: Scorer, texts: Sequence[str], labels: Sequence[str], model: Model
) -> Model:
    """What these texts add to the model's weights, which are the prior. The intercept stays."""
    examples, is_positive, presence, names = _examples(scorer, texts, labels)
    known = dict(zip(model.features, model.weights[:, 0].tolist(), strict=True))
    odds = np.array([sum(known.get(name, 0) for name in one) for one in examples])
    odds += model.parameters["intercept"]
    weights = compute_sample_weight("balanced", is_positive)

    def objective(added: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        new = odds + presence @ added
        loss = weights @ (np.logaddexp(0, new) - is_positive * new)
        slope = (weights * (expit(new) - is_positive)) @ presence
        return loss + _RIDGE * added @ added / 2, slope + _RIDGE * added

    added = optimize.minimize(objective, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return Model({}, names, added[:, None].round(3).astype(np.float32))


class _Examples(NamedTuple):
    """Each text's features and class, and a table of the texts by the chosen features' `names`."""

    features: list[tuple[str, ...]]
    is_positive: NDArray[np.bool_]
    presence: sparse.csr_matrix
    names: list[str]


def _examples(scorer: Scorer, texts: Sequence[str], labels: Sequence[str]) -> _Examples:
    # Copies of a text that differ only in a handle or link count once.
    distinct = dict.fromkeys(
        (_features(scorer, text), label == "positive")
        for text, label in zip(texts, labels, strict=True)
    )
    examples = [found for found, _ in distinct]
    is_positive = np.array([positive for _, positive in distinct], bool)
    sizes = _class_sizes(is_positive)
    advice = f"for {scorer.language}. Give more texts, in that language."
    if min(sizes.values()) < _FEWEST_OF_A_CLASS:
        raise SentiglotError(
            f"{sizes['positive']} positive and {sizes['negative']} negative texts are too few to "
            f"train maxent, which needs {_FEWEST_OF_A_CLASS} of each, {advice}"
        )
    vectoriser = CountVectorizer(analyzer=list, min_df=FEWEST_TEXTS, binary=True)
    try:
        presence = vectoriser.fit_transform(examples)
    except ValueError:
        raise SentiglotError(f"No word stands in {FEWEST_TEXTS} of the texts {advice}") from None
    ranking = np.argsort(-log_likelihood_ratios(presence, is_positive), kind="stable")
    chosen = np.sort(ranking[:MOST_FEATURES])
    names = vectoriser.get_feature_names_out()[chosen].tolist()
    return _Examples(examples, is_positive, presence[:, chosen], names)


def _class_sizes(is_positive: NDArray[np.bool_]) -> dict[str, int]:
    return {"positive": int(is_positive.sum()), "negative": int((~is_positive).sum())}


def log_likelihood_ratios(
    presence: sparse.csr_matrix, is_positive: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Dunning's G² of each feature against the class."""
    classes = np.array([is_positive, ~is_positive], float)
    present = classes @ presence
    observed = np.array([present, classes.sum(axis=1, keepdims=True) - present])
    expected = observed.sum(axis=0) * observed.sum(axis=1, keepdims=True) / len(is_positive)
    terms = xlogy(observed, observed) - xlogy(observed, expected)
    return np.asarray(2 * terms.sum(axis=(0, 1)))


def _features(scorer: Scorer, text: str) -> tuple[str, ...]:
    """The reader gives no token for a handle, link or address. Long numbers are dropped here."""
    found = dict.fromkeys(name for name, _, _ in features(scorer.reader.read(text)))
    return tuple(
        name for name in found if len(name) <= _LONGEST_FEATURE and sum(map(str.isdigit, name)) < 5
    )
