from hypothesis import given
from hypothesis import strategies as st

from sentiglot.reading.table import MISSING, Table, hash_of, table_of

WORDS = st.lists(st.text("ab好😀", max_size=5), max_size=40)


@given(WORDS, WORDS)
def test_a_table_answers_as_a_dict_would(stored, asked):
    table, places = table_of(stored), {word: at for at, word in enumerate(stored)}
    for word in [*stored, *asked]:
        assert table.get(hash_of(word)) == places.get(word, MISSING)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(1, 6), st.integers(0, 99)), max_size=15))
def test_hashes_that_belong_in_one_slot_are_kept_apart(puts):
    table, expected = Table(15), {}
    for slot, top, number in puts:
        table.put(top << 40 | slot << 4 | 15, number)
        expected[top << 40 | slot << 4 | 15] = number
    for top in range(1, 8):
        for hash_ in [top << 40 | slot << 4 | 15 for slot in (0, 1)]:
            assert table.get(hash_) == expected.get(hash_, MISSING)
