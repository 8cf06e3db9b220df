from hypothesis import given
from hypothesis import strategies as st

from sentiglot.reading.table import MISSING, hash_of, table_of

WORDS = st.lists(st.text("ab好😀", max_size=5), max_size=40)


@given(WORDS, WORDS)
def test_a_table_answers_as_a_dict_would(stored, asked):
    table, places = table_of(stored), {word: at for at, word in enumerate(stored)}
    for word in [*stored, *asked]:
        assert table.get(hash_of(word)) == places.get(word, MISSING)
