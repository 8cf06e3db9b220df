import pytest

from sentiglot.errors import SentiglotError, UnavailableError
from sentiglot.scoring.scorer import METHODS


@pytest.mark.parametrize(
    ("method", "text", "three_classes", "two_classes"),
    [
        ("count", "great but bad and dull", "negative", "negative"),
        ("count", "not good", "positive", "positive"),
        ("count", "nice terrible", "neutral", "positive"),
        ("count", "a train", "neutral", "positive"),
        ("ml", "great dull dull", "negative", "negative"),
        ("ml", "good bad", "neutral", "negative"),
        ("ml", "", "neutral", "negative"),
        ("weighted", "great dull", "positive", "positive"),
        ("weighted", "nice awful train", "neutral", "negative"),
        ("trained", "yay", "positive", "positive"),
        ("trained", "not good", "negative", "negative"),
        ("trained", "a train", "neutral", "positive"),
        ("trained", "a Jewish man", "neutral", "positive"),
        ("rule", "great but dull", "positive", "positive"),
        ("maxent", "yay", "positive", "positive"),
        ("maxent", "#win", "positive", "positive"),
        ("maxent", "train late", "negative", "negative"),
        ("fusion", "terrible yay", "negative", "negative"),
        ("fusion", "terrible lovely yay", "positive", "positive"),
    ],
)
def test_labels(score, method, text, three_classes, two_classes):
    result = score(text, method=method)
    assert (result["label"], result["method"]) == (three_classes, method)
    assert "abstained" not in result
    assert score(text, method=method, neutral=False)["label"] == two_classes


@pytest.mark.parametrize(
    ("method", "text", "sign"),
    [
        ("rule", "lovely terrible", "negative"),
        ("rule", "fed", "positive"),
        ("maxent", "meh meh meh meh", "negative"),
        ("fusion", "meh", "negative"),
    ],
)
def test_abstaining_is_neutral_or_else_the_sign(score, method, text, sign):
    results = [score(text, method=method, neutral=neutral) for neutral in (True, False)]
    assert [(r["label"], r["abstained"]) for r in results] == [("neutral", True), (sign, True)]


@pytest.mark.parametrize("method", ["weighted", "trained", "count"])
def test_repeating_a_text_adds_evidence_but_keeps_the_score(score, method):
    once, often = (score("nice view terrible food " * n, method=method) for n in (1, 20))
    assert often["score"] == pytest.approx(once["score"], abs=1e-3)
    assert often["negative"] == pytest.approx(20 * once["negative"], abs=1e-2)


def test_coverage_is_the_share_of_words_that_the_lexicon_knows(score):
    assert score("good train, xq zz! @ann")["coverage"] == 0.5


def test_auto_is_the_best_method_that_the_language_has(score):
    assert [score("", code, "auto")["method"] for code in ("eng", "deu")] == ["trained", "weighted"]


def test_a_language_without_its_own_ml_uses_the_pooled_one(score):
    assert score("gut", "deu", "ml")["label"] == "positive"


def test_a_missing_method_says_how_to_train_it(score):
    with pytest.raises(UnavailableError, match=r"train --language deu .*--pool FILE"):
        score("gut", "deu", "fusion")
    with pytest.raises(UnavailableError, match="'magic' is not a method"):
        score("gut", "deu", "magic")


@pytest.mark.parametrize("method", METHODS)
def test_an_override_replaces_the_whole_contribution_of_a_word(scorers, method):
    changed = scorers["eng"].with_overrides({"GOOD": -0.9, "yay": None, "❤️": None})
    score = changed.method(method, explain=True)
    assert [score(text)["label"] for text in ("good", "goood")] == ["negative"] * 2
    assert score("yay ❤")["matches"] == []
    assert scorers["eng"].method(method, neutral=False)("good")["label"] == "positive"


@pytest.mark.parametrize(
    ("language", "term", "text"),
    [("eng", "so so", "It was so so"), ("cmn", "难吃", "今天很难吃"), ("deu", "öde", "ode")],
)
def test_an_override_may_add_a_term(scorers, language, term, text):
    scorers[language].method("weighted")(text)
    score = scorers[language].with_overrides({term: -0.8}).method("weighted", explain=True)
    assert [(m["term"], m["rule"]) for m in score(text)["matches"]] == [(term, "override")]


def test_an_override_that_could_match_nothing_is_refused(scorers):
    with pytest.raises(SentiglotError, match="holds no word"):
        scorers["eng"].with_overrides({"...": 1})
