from collections import Counter

import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st

from sentiglot.text.tokens import words
from sentiglot_pipeline.embedding.segmentation import BOUNDARY, Segmenter


def test_one_training_holds_the_smaller_vocabularies():
    vocabulary = words(" ".join(wordfreq.top_n_list("en", 3000)), "eng")
    counts = {word: 9000 // rank for rank, word in enumerate(vocabulary, 1)}
    large = Segmenter(counts, 2000)
    pieces = [piece for word in large.split(counts) for piece in word]
    shrunk = [part for parts in large.shrink(pieces, 500) for part in parts]
    assert shrunk == [piece for word in Segmenter(counts, 500).split(counts) for piece in word]


def test_a_script_may_have_more_characters_than_the_vocabulary():
    letters = [chr(0x4E00 + n) for n in range(3000)]
    runs = ["".join(letters[at : at + 10]) for at in range(0, 3000, 10)]
    assert [piece for run in Segmenter(Counter(runs), 2000).split(runs) for piece in run] == letters


def test_an_empty_text_has_no_pieces():
    assert Segmenter({}).split([]) == []


@settings(max_examples=30)
@given(st.text() | st.text("ab 神爱กิ'"))
def test_no_character_is_lost(text):
    counts = Counter(words(text, "und"))
    split = Segmenter(counts, 30).split(counts)
    assert ["".join(pieces).removeprefix(BOUNDARY) for pieces in split] == list(counts)
