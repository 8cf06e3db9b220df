from hypothesis import given
from hypothesis import strategies as st

from sentiglot.contextual.passages import MOST_PIECES, cleaned, passages


def letters(text):
    return [ord(letter) for letter in text if not letter.isspace()]


@given(st.lists(st.tuples(st.integers(0, 400), st.sampled_from([". ", "。", "\n", " ", "?! "]))))
def test_no_piece_is_lost_and_no_passage_is_too_long(sentences):
    text = "".join("a" * length + end for length, end in sentences)
    found = passages(text, letters)
    assert [piece for passage in found for piece in passage] == letters(text)
    assert max(map(len, found)) <= MOST_PIECES


def test_a_long_text_is_divided_between_sentences():
    found = passages(f"{'a' * 99}. {'b' * 19}. {'c' * 49}.", letters)
    assert list(map(len, found)) == [120, 50]


def test_addresses_hearts_and_broken_emoji_survive_cleaning():
    assert cleaned("ana@example.org <3 <b>ok</b> \ud83d") == "ana@example.org <3 ok"
