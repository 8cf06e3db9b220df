import unicodedata
from itertools import accumulate

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from sentiglot.lexicons import Entry, Lexicon
from sentiglot.scoring.scorer import METHODS, Scorer
from sentiglot.text.tokens import kind_of, term_of, words

PIECES = [
    "good", "GOOD", "goood", "not", "very", "but", "fed", "up", "yay", "généreux", "快樂", "不",
    "ทำ", "ดี", "้", "\u0301", "\u200d", "❤️", "👍🏽", ":(", "#", "@", " ", " ", "\n", ".", "\0",
    "\ud83d", "\u0600", "ｶﾞ", "Terrible", "'",
]  # fmt: skip
TEXT = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
LANGUAGE = st.sampled_from(["eng", "fra", "cmn", "tha"])


def spans(text, result):
    return [text[match["start"] : match["end"]] for match in result["matches"]]


@pytest.mark.parametrize(
    ("language", "text", "label", "found"),
    [
        ("eng", "The soup isn’t good", "negative", ["good"]),
        ("eng", "The soup isnt good", "negative", ["good"]),
        ("eng", "NOT GOOD, this printer", "negative", ["GOOD"]),
        ("eng", "It did not rain. Lovely evening", "positive", ["not", "Lovely"]),
        ("eng", "It did not rain\nLovely evening", "positive", ["not", "Lovely"]),
        ("eng", "Nothing left today :(", "negative", ["Nothing", ":("]),
        ("eng", "not ❤️ 👍🏽", "positive", ["not", "❤️", "👍🏽"]),
        ("eng", "My bank again #TerribleService", "negative", ["Terrible"]),
        ("eng", "#terribleservice #so_bad", "negative", ["terrible", "bad"]),
        ("eng", "The concert was greaaaat", "positive", ["greaaaat"]),
        ("eng", "The neighbours are fed up", "negative", ["fed up"]),
        ("eng", "Fed-up  with life", "negative", ["Fed-up  with life"]),
        ("eng", "They were fed. Up we went", "positive", ["fed"]),
        ("eng", "At https://example.org/happy-deals @happy", "neutral", []),
        ("eng", "It won't start", "neutral", []),
        ("eng", "not cheap but nice", "positive", ["not", "nice"]),
        ("tur", "MÜZİK ÇOK İYİ", "positive", ["İYİ"]),
        ("tur", "iyi degil", "negative", ["iyi"]),
        ("fra", "Je n’aime pas", "negative", ["aime"]),
        ("arb", "هذا يوم جَمِيـــل", "positive", ["جَمِيـــل"]),
        ("cmn", "我今天不快樂", "negative", ["快樂"]),
        ("tha", "วันนี้ฉันมีความสุขมาก", "positive", ["ความสุข"]),
        ("tha", "ทำด้วย", "neutral", []),
        ("hin", "यह खाना बहुत अच्छा है", "positive", ["अच्छा"]),
        ("deu", "GROSSE Freude", "positive", ["GROSSE", "Freude"]),
        ("deu", "Die Bahn ist cool", "positive", ["cool"]),
        ("deu", "Ich bin fed up", "negative", ["fed up"]),
        ("srp", "Одличан / Odličan / Odlican", "positive", ["Одличан", "Odličan", "Odlican"]),
        ("vie", "rat hanh phuc", "positive", ["hanh phuc"]),
        ("und", "🎉🎉", "positive", ["🎉", "🎉"]),
    ],
)
def test_posts_are_read_as_people_write_them(score, language, text, label, found):
    result = score(text, language)
    assert (result["label"], spans(text, result)) == (label, found)


@pytest.mark.parametrize(
    ("text", "term", "rule"),
    [
        ("goooood", "good", "stretched"),
        ("GOOD", "good", "capitals"),
        ("very good", "good", "intensifier"),
        ("not very good", "good", "negation, intensifier"),
        ("good", "good", None),
    ],
)
def test_a_match_names_the_rules_that_changed_it(score, text, term, rule):
    (match,) = score(text)["matches"]
    assert (match["term"], match["lexicon_score"], match["rule"]) == (term, 0.6, rule)
    assert (match["score"] == 0.6) == (rule is None)


def test_the_exact_spelling_wins_over_the_bare_one(scorers):
    found = [scorers["fra"].lookup(word) for word in ("marche", "marché", "GENEREUX")]
    assert [(word["score"], word["via"]) for word in found] == [
        (0.0, "exact"),
        (0.3, "exact"),
        (0.6, "folded"),
    ]


def test_back_off_answers_only_above_its_floor(scorers):
    lookup = scorers["eng"].lookup
    assert (lookup("happiness")["label"], lookup("happiness")["via"]) == ("positive", "backoff")
    assert (lookup("wetness")["label"], lookup("wetness")["score"]) == ("unknown", None)
    assert lookup("train")["label"] == "neutral"


def test_a_word_is_never_taken_for_another_with_a_like_hash():
    scorer = Scorer(Lexicon("jpn", "combined", [Entry("朴", 0.8), Entry("極", 0.8)]))
    assert [scorer.lookup(word).label for word in ("4G", "ui")] == ["unknown"] * 2


def test_subwords_match_inside_unknown_words():
    entries = [Entry("freud", 0.9, "subword"), Entry("freudlos", -0.8), Entry("los", 0.7)]
    score = Scorer(Lexicon("deu", "zs", entries)).method("count", explain=True)
    text = "Vorfreude, freudlos, wortlos"
    assert spans(text, score(text)) == ["freud", "freudlos"]


def test_offsets_count_code_points_or_utf16_units(score):
    found = [score("🌧🌧 awful weather", utf16=utf16)["matches"][0] for utf16 in (False, True)]
    assert [(match["start"], match["end"]) for match in found] == [(3, 8), (5, 10)]


@given(TEXT, LANGUAGE)
def test_spans_index_the_text_and_never_split_a_grapheme(score, text, language):
    edges = {0, *accumulate(map(len, regex.findall(r"\X", text)))}
    for match in score(text, language)["matches"]:
        assert match["start"] < match["end"]
        assert {match["start"], match["end"]} <= edges


@given(TEXT, LANGUAGE)
def test_composed_and_decomposed_text_score_alike(score, text, language):
    forms = [score(unicodedata.normalize(form, text), language) for form in ("NFC", "NFD")]
    assert forms[0]["score"] == forms[1]["score"]


@given(st.lists(TEXT, max_size=5), LANGUAGE, st.booleans(), st.sampled_from([0, 1990]))
def test_a_text_scores_the_same_in_any_company(scorers, texts, language, explain, padding):
    score, texts = scorers[language].method(explain=explain), ["good " * padding, *texts]
    assert score.many(texts) == [score(text) for text in texts]


def test_the_baseline_is_the_part_of_the_score_that_a_models_bias_makes(score):
    # The bias is 0.1 and the word's weight 2, so the score is tanh(2.1 / 2).
    result = score("yay", method="maxent")
    assert result["score"] == pytest.approx(0.7818, abs=1e-4)
    assert result["baseline"] == pytest.approx(0.7818 * 0.1 / 2.1, abs=1e-3)
    assert result["matches"][0]["contribution"] == pytest.approx(0.7818 * 2 / 2.1, abs=1e-3)


@given(TEXT, st.sampled_from(METHODS))
def test_the_matches_account_for_the_score(scorers, score, text, method):
    result = score(text, method=method)
    values = [match["score"] for match in result["matches"]]
    assert sum(values) == pytest.approx(result["positive"] - result["negative"], abs=0.002)
    shares = sum(match["contribution"] for match in result["matches"])
    # Only a model with a bias has a part of its score that no match accounts for.
    if method in ("weighted", "count", "rule"):
        assert (shares, result["baseline"]) == pytest.approx((result["score"], 0), abs=0.002)
    assert scorers["eng"].method(method)(text).items() <= result.items()


@given(
    st.text("abzXDİıßéọ̀ΣςЉמָمَيहिंก็ำ好樂が한'", min_size=1, max_size=8),
    st.sampled_from(["eng", "tur", "srp", "cmn", "fra"]),
)
def test_every_stored_word_matches_itself(text, language):
    for word in words(text, language):
        term = term_of(word, language)
        scorer = Scorer(Lexicon(language, "combined", [Entry(term, 0.5, kind_of(term))]))
        (match,) = scorer.method("weighted", explain=True)(term)["matches"]
        assert (match["term"], match["start"], match["end"]) == (term, 0, len(term))
