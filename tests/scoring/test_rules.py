import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.tokens import kind_of
from sentiglot_pipeline.alignment.grammar_table import with_written_grammar

WORDS = {
    "eng": {
        "good": 0.6, "great": 0.7, "awful": -0.6, "boring": -0.5, "problems": -0.4, "edible": 0.1,
        "recommend": 0.15, "united": 0.4, "best": 0.7, "with": 0.0, "toxic": -0.5, "terribly": -0.6,
        "sweet": 0.5, "hotel": 0.1, "nice": 0.5,
    },
    "deu": {"gefällt": 0.2, "schön": 0.6, "schädlich": -0.6, "regen": -0.3, "freude": 0.7},
    "tur": {"beğendim": 0.5, "tavsiye": 0.1, "kötü": -0.6, "güzel": 0.6},
    "ces": {"dobrý": 0.6, "lepší": 0.5, "nejlepší": 0.8, "nešťastný": -0.6, "šťastný": 0.7},
    "kor": {"최악": -0.7, "예쁘": 0.6, "친절": 0.5},
    "fra": {"aimé": 0.6, "n' a pas": -0.1},
    "por": {"carro": 0.0, "no": 0.0, "top": 0.5},
}  # fmt: skip
DESIRABLE = ["recommend", "edible", "gefällt", "tavsiye"]
BACKOFF = Model({"floor": 0.1, "confidence": 0.2}, ["bend"], np.full((1, 1), 2.0))


def scorer_of(language, shared=None):
    own = "eng" if language == "und" else language
    entries = [Entry(t, s, kind_of(t), glosses=(t,)) for t, s in WORDS[own].items()]
    capitals = "nouns" if language == "deu" else "names"
    rules = with_written_grammar({"desirable": DESIRABLE, "capitals": capitals}, own)
    models = {"rules": Model(rules), "backoff": BACKOFF}
    return Scorer(Lexicon(language, "combined", entries, models), shared)


@pytest.fixture(scope="module")
def read():
    shared = scorer_of("und")
    scorers = {language: scorer_of(language, shared) for language in WORDS} | {"und": shared}
    return lambda text, language="eng": scorers[language].method(explain=True)(text)


FACTS = "We stayed three nights in June. The hotel is on the main road. Breakfast is at seven. "


@pytest.mark.parametrize(
    ("language", "text", "label"),
    [
        ("eng", "I do not recommend it", "negative"),
        ("eng", "I recommend it", "positive"),
        ("eng", "The soup was barely edible", "negative"),
        ("eng", "far from good", "negative"),
        ("eng", "It barely rained", "neutral"),
        ("eng", "No queue - great hotel", "positive"),
        ("eng", "No queue / great hotel", "positive"),
        ("eng", "Not only good but also nice", "positive"),
        ("eng", "non-toxic", "positive"),
        ("eng", "terribly sweet", "positive"),
        ("eng", "A great idea but boring", "negative"),
        ("eng", "Awful trip but a nice hotel", "positive"),
        ("eng", "The idea is great. But it is boring.", "negative"),
        ("eng", "Although the idea is great, it is boring", "negative"),
        ("eng", "It was nice despite the awful rain", "positive"),
        ("eng", "Despite the awful rain it was nice", "positive"),
        ("eng", FACTS * 2 + "It was awful.", "negative"),
        ("eng", FACTS, "neutral"),
        ("eng", "Is this hotel good?", "neutral"),
        ("eng", "Why is it so awful?", "negative"),
        ("eng", "I am flying with United", "neutral"),
        ("eng", "We drove to a Best Buy", "neutral"),
        ("eng", "I live near Bendigo", "neutral"),
        ("eng", "The food was Great", "positive"),
        ("eng", "Simply The Best Hotel", "positive"),
        ("deu", "Das gefällt mir nicht", "negative"),
        ("deu", "Das ist unschädlich", "positive"),
        ("deu", "Was für eine Freude", "positive"),
        ("deu", "Das Update: not good", "negative"),
        ("tur", "Filmi hiç beğenmedim", "negative"),
        ("tur", "Tavsiye etmiyorum", "negative"),
        ("tur", "Kötü havaya rağmen güzel", "positive"),
        ("ces", "nedobrý", "negative"),
        ("ces", "nešťastný", "negative"),
        ("ces", "nejlepší", "positive"),
        ("kor", "최악이에요", "negative"),
        ("kor", "친절하지 않아요", "negative"),
        ("kor", "예쁘지만 최악이다", "negative"),
        ("fra", "On n'a pas aimé", "negative"),
        ("por", "no top", "positive"),
        ("und", "not great", "negative"),
    ],
)
def test_a_sentence_is_read_as_a_person_would(read, language, text, label):
    assert read(text, language).label == label


def test_a_negated_complaint_leans_positive(read):
    result = read("No problems")
    assert result.score > 0
    assert result.label != "negative"


def test_a_match_shows_the_words_that_caused_its_rules(read):
    text = "Great, but far from very good"
    causes = [
        (match.term, cause.rule, text[cause.start : cause.end], cause.glosses)
        for match in read(text).matches
        for cause in match.causes
    ]
    assert causes == [
        ("great", "contrast", "but", ["but"]),
        ("good", "contrast", "but", ["but"]),
        ("good", "negation", "far from", ["not"]),
        ("good", "intensifier", "very", ["very"]),
    ]


def test_a_word_with_a_negating_affix_is_its_own_cause(read):
    (match,) = read("beğenmedim", "tur").matches
    assert (match.term, match.via, match.lexicon_score) == ("beğendim", "stem", 0.5)
    assert [(cause.term, cause.glosses) for cause in match.causes] == [("beğenmedim", ["not"])]


def test_a_corrected_role_takes_the_place_of_the_listed_one():
    scorer = scorer_of("eng")
    grammar = {"nae": ("negators", "precedes"), "never": ("exceptions", "both")}
    score = scorer.with_overrides({}, grammar).method()
    assert [score(text).label for text in ("nae good", "never good")] == ["negative", "positive"]
    assert scorer.method()("nae good").label == "positive"


PARTS = ["not", "but", "although", "barely", "very", "good", "awful", "United", ",", ".", "?", "-"]


@given(st.lists(st.sampled_from(PARTS), max_size=14).map(" ".join))
def test_the_matches_add_up_and_their_causes_lie_in_the_text(read, text):
    result = read(text)
    assert sum(m.contribution for m in result.matches) == pytest.approx(result.score, abs=0.002)
    for cause in (cause for match in result.matches for cause in match.causes):
        assert text[cause.start : cause.end].lower() == cause.term
