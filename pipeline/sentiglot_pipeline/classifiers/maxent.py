"""Maximum entropy on texts that the lexicon labelled (alignment paper, 4.1 and 5.3)."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import xlogy
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from sentiglot.errors import SentiglotError
from sentiglot.lexicon import Model
from sentiglot.scoring.maxent import features
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.design import FEWEST_TEXTS

MOST_FEATURES = 20_000
_THRESHOLDS = (0.2, 0.8)
_FEWEST_OF_A_CLASS = 10
_LONGEST_FEATURE = 50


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
    """A model from positive and negative texts. The two classes weigh the same."""
    # Copies of a text that differ only in a handle or link count once.
    examples = list(
        dict.fromkeys(
            (_features(scorer, text), label == "positive")
            for text, label in zip(texts, labels, strict=True)
        )
    )
    is_positive = np.array([positive for _, positive in examples], bool)
    sizes = {"positive": int(is_positive.sum()), "negative": int((~is_positive).sum())}
    advice = f"for {scorer.language}. Give more texts, in that language."
    if min(sizes.values()) < _FEWEST_OF_A_CLASS:
        raise SentiglotError(
            f"{sizes['positive']} positive and {sizes['negative']} negative texts are too few to "
            f"train maxent, which needs {_FEWEST_OF_A_CLASS} of each, {advice}"
        )
    vectoriser = CountVectorizer(analyzer=list, min_df=FEWEST_TEXTS, binary=True)
    try:
        presence = vectoriser.fit_transform([found for found, _ in examples])
    except ValueError:
        raise SentiglotError(f"No word stands in {FEWEST_TEXTS} of the texts {advice}") from None
    ranking = np.argsort(-log_likelihood_ratios(presence, is_positive), kind="stable")
    chosen = np.sort(ranking[:MOST_FEATURES])
    fitted = LogisticRegression(class_weight="balanced", max_iter=1000)
    fitted.fit(presence[:, chosen], is_positive)
    return Model(
        {
            "intercept": round(float(fitted.intercept_[0]), 3),
            "thresholds": list(_THRESHOLDS),
            "texts": sizes,
        },
        vectoriser.get_feature_names_out()[chosen].tolist(),
        fitted.coef_.T.round(3).astype(np.float32),
    )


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
    found = dict(features(scorer.reader.read(text)[0]))
    return tuple(
        name for name in found if len(name) <= _LONGEST_FEATURE and sum(map(str.isdigit, name)) < 5
    )
