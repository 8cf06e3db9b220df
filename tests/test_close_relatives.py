import pytest

from sentiglot import Analyser
from sentiglot.settings import read_settings
from sentiglot.text.detect import Detector, Guess

TEXT = "ovaj film je odlican"


@pytest.fixture
def analyser(empty_store, small_lexicon, monkeypatch):
    """Only Croatian knows "odlican", and the detector leans to Serbian."""
    guesses = [Guess("srp", 0.6), Guess("hrv", 0.35)]
    monkeypatch.setattr(Detector, "detect", lambda _, texts: [guesses[0]] * len(texts))
    monkeypatch.setattr(Detector, "rank", lambda _, texts, limit: [guesses] * len(texts))
    lexicons = [small_lexicon("srp", los=-0.7), small_lexicon("hrv", odlican=0.8, los=0.3)]
    empty_store.publish(lexicons, {})
    with Analyser(database=read_settings().database_url) as analyser:
        yield analyser


def test_the_relative_that_knows_the_words_answers(analyser):
    results = analyser.score([TEXT, "ovaj film je los", "ovaj film je dug", "odlican"])
    assert [(one["language"], one["language_confidence"], one["label"]) for one in results] == [
        ("hrv", 0.35, "positive"),
        ("srp", 0.6, "negative"),
        ("srp", 0.6, "neutral"),
        ("srp", 0.6, "neutral"),
    ]


def test_a_named_language_always_wins(analyser):
    assert analyser.score(TEXT, language="sr")["language"] == "srp"
