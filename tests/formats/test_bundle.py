import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentiglot.errors import SentiglotError
from sentiglot.formats.bundle import INDEX, read_bundle, write_bundle
from sentiglot.lexicons import Entry, Lexicon, Model

SCORES = st.integers(-100, 100).map(lambda n: n / 100) | st.floats(-1, 1)
WORDS = st.lists(st.text(max_size=3), max_size=3).map(tuple)
KINDS = st.sampled_from(["word", "phrase", "subword", "emoji"])
SUPPORT = st.integers(0, 2**31 - 1)
TERMS = st.text(st.characters(codec="utf-8", exclude_characters="\0\t\n\r"), min_size=1)
ENTRY = st.builds(Entry, TERMS, SCORES, KINDS, SCORES, SUPPORT, st.booleans(), WORDS, WORDS)
WEIGHT = st.integers(-99_999, 99_999).map(lambda n: n / 1000) | st.floats(-1e30, 1e30)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@settings(max_examples=40)
@given(
    st.lists(ENTRY, max_size=6, unique_by=lambda entry: entry.term),
    st.dictionaries(st.text(max_size=4), st.tuples(WEIGHT, WEIGHT), max_size=5),
)
def test_everything_comes_back_exactly(tmp_path_factory, entries, table):
    weights = np.float32(list(table.values())).reshape(-1, 2)
    lexicon = Lexicon("deu", "zs", entries, {"m": Model({"c": 1}, list(table), weights)}, {"a": 2})
    (read,) = write_bundle(tmp_path_factory.mktemp("bundle"), [lexicon], {}).read("deu")
    model = read.models["m"]
    assert (read.name, read.entries, read.about) == ("zs", sorted(entries), {"a": 2})
    assert (model.parameters, model.features) == ({"c": 1}, list(table))
    np.testing.assert_array_equal(model.weights, weights, strict=True)


def test_the_bytes_do_not_depend_on_the_order_of_the_input(tmp_path, small_lexicon):
    zs, french = small_lexicon("deu", "zs", a=1), small_lexicon("fra", bon=1)
    write_bundle(tmp_path / "a", [small_lexicon("deu", a=1, b=0), zs, french], {"x": 1, "y": 2})
    write_bundle(tmp_path / "b", [zs, french, small_lexicon("deu", b=0, a=1)], {"y": 2, "x": 1})
    assert files(tmp_path / "a") == files(tmp_path / "b")


def test_rewriting_drops_old_languages_only_once_it_succeeds(tmp_path, small_lexicon):
    (tmp_path / "LICENSE.md").write_text("terms")
    write_bundle(tmp_path, [small_lexicon("deu"), small_lexicon("fra")], {})
    before = files(tmp_path)
    with pytest.raises(ZeroDivisionError):
        write_bundle(tmp_path, (small_lexicon(c, a=1 / n) for c, n in [("deu", 1), ("x", 0)]), {})
    assert files(tmp_path) == before
    write_bundle(tmp_path, [small_lexicon("deu")], {})
    assert files(tmp_path).keys() == {"LICENSE.md", "manifest.json", INDEX, "lexicons-deu.xz"}


def test_a_bundle_with_a_damaged_manifest_can_be_written_again(tmp_path, small_lexicon):
    (tmp_path / "manifest.json").write_text('{"about": {}, "normaliser": 1, "files": {"/..": ""}}')
    with pytest.raises(SentiglotError, match=r"manifest\.json is missing or damaged"):
        read_bundle(tmp_path)
    assert list(write_bundle(tmp_path, [small_lexicon("deu")], {}).files) == ["deu"]


def test_a_damaged_file_is_named(tmp_path, small_lexicon):
    write_bundle(tmp_path, [small_lexicon("deu")], {})
    (tmp_path / "lexicons-deu.xz").write_bytes(b"")
    with pytest.raises(SentiglotError, match=r"lexicons-deu\.xz is missing or damaged"):
        read_bundle(tmp_path).read("deu")
