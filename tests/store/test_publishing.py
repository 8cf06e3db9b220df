import dataclasses
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sqlalchemy import text

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.releases import UnknownReleaseError


def query(store, sql):
    with store.database.read() as connection:
        return connection.execute(text(sql)).all()


def counts(store):
    return [query(store, f"SELECT count(*) FROM {table}")[0][0] for table in ("entries", "models")]


def names(release):
    return [f"{info.language}/{info.name}" for info in release]


def test_a_lexicon_comes_back_as_it_was_published(store):
    entries = [
        Entry(":\\", -0.3, "emoji", 0.123456789, 7, True, ('a "b"\t', "\\N", "é"), ("zs",)),
        *(Entry(term, 0.1) for term in ("Z", "\\N", "a b", "nan", "null", "é", "字", "😀")),
    ]
    weights = np.float32([[0.1, -1e-9], [3e7, 0.333]])
    models = {"ml": Model({"kernel": "rbf"}, ["b", "a\0"], weights), "rules": Model({"x": [1]})}
    release = store.publish([Lexicon("deu", "zs", entries[::-1], models, {"a": 1})], {"seed": 3})
    loaded, info = store.load("deu", "zs"), release.find("deu", "zs")
    assert (loaded.entries, loaded.about, release.about) == (entries, {"a": 1}, {"seed": 3})
    assert (info.size, info.models) == (9, ("ml", "rules"))
    assert loaded.models["ml"].features == ["b", "a\0"]
    assert loaded.models["ml"].parameters == {"kernel": "rbf"}
    assert loaded.models["ml"].weights.tobytes() == weights.tobytes()
    assert loaded.models["rules"].weights.shape == (0, 1)
    assert list(store.pages(release, info, 4)) == [entries[:4], entries[4:8], entries[8:]]
    assert query(store, "SELECT language, score FROM current_entries WHERE support = 7") == [
        ("deu", -0.3)
    ]


def test_no_digit_of_a_score_is_lost(store):
    scores = np.random.default_rng(0).uniform(-1, 1, 2000) ** 3
    entries = [Entry(f"{at:04}", score) for at, score in enumerate(scores.tolist())]
    store.publish([Lexicon("deu", "combined", entries)], {})
    assert store.load("deu").entries == entries


def test_other_lexicons_stay_unless_their_language_is_replaced(store, small_lexicon):
    store.publish([small_lexicon(c, n) for c in ("deu", "fra") for n in ("combined", "zs")], {})
    release = store.publish([small_lexicon("deu", gut=1), small_lexicon("fra")], {}, ["fra"])
    assert names(release) == ["deu/combined", "deu/zs", "fra/combined"]


def test_ids_follow_content_and_refitting_copies_no_entries(store, small_lexicon):
    first = store.publish([small_lexicon("deu", gut=1, mies=-0.0)], {})
    refitted = store.publish([small_lexicon("deu", gut=1, mies=0, models={"ml": Model()})], {})
    assert refitted.id != first.id
    assert counts(store) == [2, 1]
    assert store.publish([small_lexicon("deu", mies=0.0, gut=np.float32(1))], {}).id == first.id
    assert store.publish([store.load("deu")], {}).id == first.id


def test_a_build_that_fails_changes_nothing(store, small_lexicon):
    def failing():
        yield small_lexicon("deu", gut=-1)
        raise MemoryError

    before = store.publish([small_lexicon("deu", gut=1)], {})
    with pytest.raises(MemoryError):
        store.publish(failing(), {})
    assert store.release() == before


def test_two_builds_at_once_lose_nothing_even_to_pruning(store, small_lexicon):
    both_midway = threading.Barrier(2, action=lambda: store.prune(1), timeout=20)

    def build(code):
        yield small_lexicon(code, gut=0.5)
        both_midway.wait()
        yield small_lexicon(code, "zs", gut=0.5)

    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda code: store.publish(build(code), {}), ["deu", "fra"]))
    assert names(store.release()) == ["deu/combined", "deu/zs", "fra/combined", "fra/zs"]


def test_pruning_after_a_rollback_keeps_only_what_is_served(store, small_lexicon):
    old = store.publish([small_lexicon("deu", gut=1)], {})
    new = store.publish([small_lexicon("deu", a=1, b=1, models={"ml": Model()})], {})
    store.roll_back(old.id)
    assert [one.id for one in store.history()] == [old.id, new.id]
    assert store.prune(1) == 1
    assert counts(store) == [1, 0]
    assert store.load("deu").entries == [Entry("gut", 1)]
    with pytest.raises(UnknownReleaseError):
        store.load("deu", release=new)
    with pytest.raises(UnknownReleaseError):
        store.roll_back(new.id)


def test_faulty_entries_and_weights_are_refused_by_name(store, small_lexicon):
    for entries, message in [
        ([Entry("gut", 1), Entry("gut", 0)], "'gut' occurs twice"),
        ([Entry("gut", 1.5)], "'gut' has a score"),
        ([Entry("gut", float("nan"))], "'gut' has a score"),
        ([Entry("", 1)], "is empty"),
        ([Entry("a\nb", 1)], "line break"),
        ([Entry("gut", 1, "noun")], "no known kind"),
    ]:
        with pytest.raises(SentiglotError, match=message):
            store.publish([Lexicon("deu", "zs", entries)], {})
    model = Model(weights=np.float32([[np.nan]]))
    with pytest.raises(SentiglotError, match="'ml' has a weight"):
        store.publish([dataclasses.replace(small_lexicon("deu"), models={"ml": model})], {})
    assert store.history() == []
