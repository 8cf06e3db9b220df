import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiglot_pipeline.corpora.verses import pair_verses


def pairs(verses, english):
    return [(passage.english, passage.text) for passage in pair_verses(verses, english)]


@pytest.mark.parametrize("verse", [44019040, 47013012, 64001014, 66012017])
def test_a_verse_that_one_tradition_cuts_in_two_is_paired_whole(verse):
    assert pairs({verse: "a", verse + 1: "b"}, {verse: "A B"}) == [("A B", "a b")]


def test_the_doxology_of_romans_is_found_in_either_place():
    assert pairs({45016025: "a"}, {45014024: "A", 45016025: ""}) == [("A", "a")]


def test_a_shifted_psalm_is_left_out_but_one_that_lacks_its_last_verse_stays():
    english = {19003001 + n: "x" * size for n, size in enumerate([9, 50, 20, 80, 10] * 3)}
    titled = {19003001: "title"} | {verse + 1: text for verse, text in english.items()}
    assert pairs(titled, english) == []
    assert len(pairs(dict(list(english.items())[:-1]), english)) == 14


def edition(states):
    """Each verse's text is its own number. Merged verses add theirs to the verse before."""
    verses, last = {}, None
    for verse, state in enumerate([*states, "own"], 40001001):
        if state == "own":
            verses[verse], last = str(verse), verse
        elif state == "merged" and last:
            verses[last] += f" {verse}"
            verses[verse] = ""
        else:
            last = None
    return verses


STATES = st.lists(st.sampled_from(["own", "own", "merged", "missing"]), min_size=12, max_size=12)


@given(STATES, STATES)
def test_both_sides_of_a_pair_always_cover_the_same_verses(ours, theirs):
    found = pairs(edition(ours), edition(theirs))
    assert found and all(english == text for english, text in found)


def test_a_selection_is_paired_though_its_chapters_end_early():
    english = {40001000 + verse: f"verse {verse}" for verse in range(1, 26)}
    selected = {40001004: "nne", 40001016: "kumi na sita"}
    assert pairs(selected, english) == [("verse 4", "nne"), ("verse 16", "kumi na sita")]
