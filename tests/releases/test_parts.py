from hypothesis import given, settings
from hypothesis import strategies as st

from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.releases.parts import BUNDLED, Parts

TERMS = st.sampled_from([f"word{number}" for number in range(8)])
ENTRIES = st.lists(
    st.builds(
        Entry,
        TERMS,
        st.integers(-100, 100).map(lambda number: number / 100),
        confidence=st.sampled_from([0.1, 0.5, 1.0]),
        support=st.integers(0, 9),
        glosses=st.tuples(st.sampled_from(["joy", "fear", "table"])),
        sources=st.sampled_from([("bible",), ("wordlist",), ("parallel", "name")]),
    ),
    min_size=1,
    unique_by=lambda entry: entry.term,
).map(sorted)


def part(name, entries, agreement=None, **rules):
    about = {"sources": [{"name": name, "open": True}], "quality": {"agreement": agreement}}
    return Lexicon("hau", "combined", entries, {"rules": Model(rules)}, about)


def added(start, parts):
    for one in parts:
        start = start.with_part(f"source:{one.about['sources'][0]['name']}", one)
    return start


def content(parts):
    merged = parts.lexicons()[0]
    return list(merged.entries), merged.about, merged.models["rules"].parameters


@settings(max_examples=60)
@given(st.none() | ENTRIES, st.lists(ENTRIES, min_size=1, max_size=3), st.randoms())
def test_neither_order_nor_repetition_matters(base, sources, random):
    start = Parts({BUNDLED: part("base", base)} if base else {})
    parts = [part(f"file{at}", entries, band=at) for at, entries in enumerate(sources)]
    shuffled = random.sample(parts * 2, 2 * len(parts))
    assert content(added(start, shuffled)) == content(added(start, parts))


@settings(max_examples=60)
@given(ENTRIES, ENTRIES, ENTRIES)
def test_a_term_that_a_source_lacks_keeps_its_whole_entry(base, first, second):
    before = added(Parts({BUNDLED: part("base", base)}), [part("first", first)])
    after = added(before, [part("second", second)])
    touched = {entry.term for entry in second}
    untouched = [entry for entry in before.merged().entries if entry.term not in touched]
    assert [entry for entry in after.merged().entries if entry.term not in touched] == untouched


def test_scores_are_weighed_by_their_evidence_and_misaligned_pairs_have_no_say():
    base = Parts({BUNDLED: part("base", [Entry("kyau", 0.8, confidence=0.75, support=5)])})
    entries = [Entry("kyau", 0.0, confidence=0.5, support=2), Entry("sabo", 0.4)]
    sound, misaligned = (added(base, [part("new", entries, a)]).merged() for a in (0.7, 0.0))
    assert [(e.term, e.score, e.support) for e in sound.entries] == [
        ("kyau", 0.6, 7), ("sabo", 0.4, 0),
    ]  # fmt: skip
    assert [(e.term, e.score) for e in misaligned.entries] == [("kyau", 0.8)]


def test_rules_of_any_shape_are_joined_and_the_base_wins():
    entries = [Entry("kyau", 0.8)]
    base = part("base", entries, negators={"ba": "both"}, hedges=["kila"], band=0.16)
    new = part(
        "new", entries, negators={"ba": "follows", "kada": "precedes"}, hedges=["wai"], band=1
    )
    assert content(added(Parts({BUNDLED: base}), [new]))[2] == {
        "negators": {"ba": "both", "kada": "precedes"},
        "hedges": ["kila", "wai"],
        "band": 0.16,
    }
