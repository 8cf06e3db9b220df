import numpy as np
import pytest
from scipy import sparse
from scipy.stats import chi2_contingency

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers import maxent

ENTRIES = [Entry("good", 1, strong=True), Entry("bad", -1, strong=True)]
SCORER = Scorer(Lexicon("eng", "projected", ENTRIES))
POOL = [
    f"{words} @annabel https://example.org/x 0123456789 only{n}{words[0]}"
    for words in ("good sunny day :) #yay", "bad rainy day :( #ugh")
    for n in range(100)
]
NEGATED = [f"{text} not" for text in POOL]


def test_a_pool_teaches_words_that_the_lexicon_lacks():
    model = maxent.train(SCORER, [*POOL, "good bad mixed", "nothing"])
    assert model.parameters["texts"] == {"positive": 100, "negative": 100}
    score = Scorer(Lexicon("eng", "projected", ENTRIES, {"maxent": model})).method("fusion")
    labels = [score(text)["label"] for text in ("sunny day :) #yay", "rainy day :( #ugh", "day")]
    assert labels == ["positive", "negative", "neutral"]


def test_a_served_model_knows_the_lexicons_words_that_the_pool_lacks():
    entries = [*ENTRIES, Entry("cosy", 0.35), Entry("dull", -0.35), Entry("fine", 0.1)]
    examples = maxent.label_pool(SCORER, POOL)

    def labels(model):
        score = Scorer(Lexicon("eng", "projected", entries, {"maxent": model})).method("fusion")
        return [score(text)["label"] for text in ("cosy", "dull", "fine fine fine fine fine")]

    assert labels(maxent.fit(SCORER, *examples)) == ["positive", "negative", "neutral"]
    assert labels(maxent.fit_alone(SCORER, *examples)) == ["neutral"] * 3


def test_a_negator_counts_against_a_text_though_both_classes_have_it():
    rules = {"rules": Model({"negators": {"not": "precedes"}})}
    model = maxent.train(Scorer(Lexicon("eng", "projected", ENTRIES, rules)), NEGATED)
    assert model.weights[list(model.features).index("not"), 0] == pytest.approx(-1.125, abs=0.01)


def test_handles_links_numbers_and_rare_strings_stay_out_of_the_model():
    names = maxent.train(SCORER, POOL + [f"good secret @user{n}" for n in range(9)]).features
    assert {"sunny", "sunny day", ":)", "#yay"} <= set(names)
    assert not [n for n in names for x in ("annabel", "example", "012", "only", "secret") if x in n]


def test_only_the_most_telling_features_are_kept(monkeypatch):
    monkeypatch.setattr(maxent, "MOST_FEATURES", 12)
    names = maxent.train(SCORER, POOL).features
    assert len(names) == 12
    assert "day" not in names


def test_the_ranking_is_dunnings_statistic():
    presence = sparse.csr_matrix([[1]] * 7 + [[0]] * 3 + [[1]] * 2 + [[0]] * 8)
    expected = chi2_contingency([[7, 3], [2, 8]], correction=False, lambda_="log-likelihood")
    ours = maxent.log_likelihood_ratios(presence, np.arange(20) < 10)
    assert ours == pytest.approx([expected.statistic])


def test_a_pool_of_one_class_is_refused():
    with pytest.raises(SentiglotError, match="100 positive and 0 negative"):
        maxent.train(SCORER, POOL[:100])
