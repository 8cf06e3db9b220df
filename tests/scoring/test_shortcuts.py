"""What makes reading quick must not change what is read."""

from hypothesis import given
from hypothesis import strategies as st

from sentiglot.reading.tokeniser import plain_word
from sentiglot.text.scanner import Kind, next_token

PIECES = [
    "good", "Good", "GOOD", "not", "fed", "up", "yay", "xD", "x", "T", "o", "ω", "・", "ㅠ", "ㅎ",
    "1", "5", "\ufe0f\u20e3", "\u0301", "快", "l", "'", "http", "com", "👍", ":)", "sh", "stars",
    *" .,:_-@#*!/()", " ", " ", " ",
]  # fmt: skip
TEXT = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)


@given(TEXT, st.booleans())
def test_a_plain_word_is_a_word_to_the_scanner(text, elides):
    end, _ = plain_word(text, 0)
    assert end == 0 or next_token(text, 0, elides) == (Kind.WORD, 0, end)


@given(st.lists(TEXT, max_size=6), st.sampled_from(["weighted", "trained"]))
def test_an_answer_does_not_depend_on_the_texts_before_it(scorers, texts, method):
    for text in texts:
        new = scorers["eng"].with_overrides({})
        expected = new.method(method, explain=True)(text)
        assert scorers["eng"].method(method, explain=True)(text) == expected


def test_more_words_than_there_are_slots_keep_their_own_scores(scorers):
    score = scorers["eng"].with_overrides({}).method("trained")
    texts = [f"good w{number}ish bad{number}" for number in range(600)] + ["yay", "awful"]
    assert score.many(texts) == score.many(texts[::-1])[::-1]


def test_a_phrase_may_lack_its_accents_but_not_have_others(score):
    found = [score(text, "vie").label for text in ("hơi ấm", "hoi am", "hơi am", "hồi âm")]
    assert found == ["positive", "positive", "positive", "neutral"]
