import random

import pytest

import sentiglot
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.scoring.answer import doubted, probabilities
from sentiglot.scoring.calibration import CALIBRATION, NEUTRAL_BAND, WITH_RULES
from sentiglot.scoring.scorer import METHODS, Scorer

WORDS = [
    "good",
    "great",
    "nice",
    "dull",
    "bad",
    "terrible",
    "not",
    "very",
    "but",
    "train",
    "late",
    "yay",
    "meh",
    "xq",
    "zz",
    "!",
    "?",
    "❤️",
]


def random_texts():
    chance = random.Random(0)
    return [" ".join(chance.choices(WORDS, k=chance.randrange(9))) for _ in range(300)]


@pytest.mark.parametrize("neutral", [True, False])
@pytest.mark.parametrize("method", METHODS)
def test_the_label_is_the_likeliest_class(scorers, method, neutral):
    for result in scorers["eng"].method(method, neutral).many(random_texts()):
        for chances in (result.probabilities, doubted(result.probabilities, 0.3)):
            assert sum(chances.values()) == pytest.approx(1)
            assert chances[result.label] == max(chances.values())
            assert (chances.neutral > 0) == neutral


@pytest.mark.parametrize("method", ["weighted", "trained"])
def test_the_label_can_be_read_from_the_score(scorers, method):
    for result in scorers["eng"].method(method).many(random_texts()):
        sign = "positive" if result.score > 0 else "negative"
        assert result.label == ("neutral" if abs(result.score) < NEUTRAL_BAND else sign)


def test_more_evidence_is_surer(score):
    texts = "nice", "great lovely good"
    faint, clear = (score(text, method="weighted")["probabilities"]["positive"] for text in texts)
    assert faint < clear


@pytest.mark.parametrize("text", ["今日はとても楽しかったです", "xqzt vrrk pflm", ""])
def test_a_text_of_unknown_words_is_no_confident_neutral(text):
    result = sentiglot.score(text, language="de")
    assert result.label == "neutral"
    assert result.probabilities.neutral < 0.45


def test_doubt_about_the_language_makes_an_answer_less_sure():
    detected = sentiglot.score("Dobar film")
    given = sentiglot.score("Dobar film", language=detected.language)
    assert detected.language_confidence < 0.9
    assert detected.label == given.label == "positive"
    assert detected.probabilities.positive < given.probabilities.positive


def test_the_shared_lexicon_holds_the_calibration_of_every_language():
    strict = WITH_RULES._replace(lead=[-9.0, *WITH_RULES.lead[1:]])._asdict()
    shared = Scorer(Lexicon("und", "combined", [], {CALIBRATION: Model({"weighted": strict})}))
    german = Lexicon("deu", "combined", [Entry("gut", 0.6)])
    labels = [Scorer(german, one).method()("gut").label for one in (None, shared)]
    assert labels == ["positive", "neutral"]


def test_rounding_keeps_the_sum_and_the_likeliest():
    assert probabilities(1.0001, 1, 1) == {"negative": 0.334, "neutral": 0.333, "positive": 0.333}
