"""Keeping what `trained` learnt from one kind of text away from other kinds.

Among Spanish tweets about politics "el gobierno" is a complaint and "buenos días" is praise, and
even "de" and "que" lean one way. Such weights ruin a review. So a second linear model tells the
training texts from everyday sentences, and the weights count only as far as it sees a resemblance.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from sentiglot.lexicons import Model
from sentiglot.methods.trained import has_marks
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.design import design, ngram_table
from sentiglot_pipeline.classifiers.trained import AS_WEIGHTED, SIZES, is_learnt

_FEWEST_SENTENCES, _MOST_TEXTS = 200, 5000
# Resemblance rises from 0 to 1 over this many log odds. All but this share of unseen texts of each
# training set reach 1, and so does any text with these log odds.
_RAMP, _UNLIKE, _SURELY_ALIKE = 1.2, 0.1, 1.2
# A model that gains nothing on its own set keeps this share of its weights, and one that gains this
# much keeps all. Another set of tweets resembles its own, but was labelled by other habits.
_LEAST_SHARE, _FULL_GAIN = 0.35, 0.04
# In deciding what is neutral, the calibration keeps the say of this many texts.
_CALIBRATION_TEXTS = 50


def confined(
    model: Model,
    scorer: Scorer,
    sets: Sequence[Sequence[str]],
    everyday: Sequence[str],
    gain: float,
) -> Model:
    """The model as the `domain` of one that otherwise answers as `weighted` does.

    `sets` has the texts that it learnt from, and `gain` is how far it beat `weighted` on them.
    """
    if len(everyday) < _FEWEST_SENTENCES:
        return model
    resemblance, marks, bias = np.split(_resemblance(model, scorer, sets, everyday), [-2, -1])
    share = float(np.interp(gain, [0, _FULL_GAIN], [_LEAST_SHARE, 1]))
    parameters = model.parameters
    own = np.array([*parameters["lexicon"], parameters["intercepts"][1]])
    trust, mass, salience_bias = (share * (own - AS_WEIGHTED)).round(3).tolist()
    say = parameters["texts"] / (parameters["texts"] + _CALIBRATION_TEXTS)
    domain = {
        "lexicon": [trust, mass],
        "intercepts": [0.0, salience_bias],
        "neutral_share": round(share * say * parameters["neutral_share"], 3),
        "resemblance": round(bias.item(), 3),
        "marks": round(marks.item(), 3),
    }
    trust, mass, salience_bias = AS_WEIGHTED.tolist()
    general = {"lexicon": [trust, mass], "intercepts": [0.0, salience_bias], "gain": trust}
    weights = np.column_stack([np.zeros_like(model.weights), share * model.weights, resemblance])
    return Model(
        parameters | general | {"neutral_share": 0.0, "domain": domain},
        model.features,
        weights.round(2).astype(np.float32),
    )


def _resemblance(
    model: Model, scorer: Scorer, sets: Sequence[Sequence[str]], everyday: Sequence[str]
) -> np.ndarray:
    """A weight for each of the model's n-grams, one for `has_marks`, and a bias."""
    groups = [everyday, *(texts[:_MOST_TEXTS] for texts in sets)]
    group = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    table = _features(model, scorer, [text for texts in groups for text in texts])
    is_held = (group > 0) & (np.arange(len(group)) % 5 == 0)
    fit = LogisticRegression(class_weight="balanced", tol=1e-3, max_iter=200)
    fit.fit(table[~is_held], group[~is_held] > 0)
    odds = fit.decision_function(table)
    lows = [np.quantile(odds[is_held & (group == one)], _UNLIKE) for one in set(group[is_held])]
    alike = min(np.mean(lows), _SURELY_ALIKE)
    return np.asarray(np.append(fit.coef_, fit.intercept_ - alike + _RAMP) / _RAMP)


def _features(model: Model, scorer: Scorer, texts: Sequence[str]) -> sparse.csr_array:
    """Texts by the model's n-grams, and a last column for `has_marks`."""
    tokens, _, plain = design(scorer, texts)
    words = [token.key if is_learnt(token) else "" for token in tokens]
    table, _ = ngram_table(words, SIZES, known=model.features)
    marks = np.array([[has_marks(text)] for text in texts], np.float32)
    return sparse.hstack([plain @ table, sparse.csr_array(marks)], format="csr")
