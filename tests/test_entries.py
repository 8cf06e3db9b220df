import pickle

from hypothesis import given
from hypothesis import strategies as st

from sentiglot.entries import KINDS, Entries
from sentiglot.lexicons import Entry

STRINGS = st.lists(st.text(), max_size=2).map(tuple)
TERMS = st.text(st.characters(codec="utf-8", exclude_characters="\n"), min_size=1)
NUMBERS = st.floats(-1, 1), st.sampled_from(KINDS), st.floats(0, 1), st.integers(0, 2**31)
ENTRIES = st.builds(Entry, TERMS, *NUMBERS, st.booleans(), STRINGS, STRINGS)


@given(st.lists(ENTRIES, max_size=5, unique_by=lambda entry: entry.term))
def test_columns_give_back_each_entry_whole_and_in_order(entries):
    table = pickle.loads(pickle.dumps(Entries.of(entries)))
    assert list(table) == [table[at] for at in range(-len(entries), 0)] == sorted(entries)
    assert table.have_source("").tolist() == ["" in entry.sources for entry in table]
