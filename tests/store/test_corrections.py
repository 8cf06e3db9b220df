from concurrent.futures import ThreadPoolExecutor

import numpy as np

from sentiglot.formats.bundle import write_bundle
from sentiglot.lexicons import Entry, Model
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.scorers import Scorers
from sentiglot.scoring.scorer import METHODS
from sentiglot.store import corrections, open_store, releases
from sentiglot.text import normalise


def corrected(store):
    return {e.term: e.score for e in corrections.read(store.database, store.release(), "deu")}


def test_corrections_outlive_builds_bundles_pruning_and_a_new_normaliser(
    settings, store, small_lexicon, monkeypatch
):
    store.publish([small_lexicon("deu", gut=0.5)], {})
    corrections.write(store.database, "deu", {"Geil": 0.6})
    release = store.publish([small_lexicon("deu", gut=0.4)], {}, replace=["deu"])
    assert [info.name for info in release] == ["combined"]
    assert store.load("deu").entries == [Entry("gut", 0.4)]
    write_bundle(settings.bundle_dir, [small_lexicon("fra", bon=1)], {})
    for module in (releases, normalise):
        monkeypatch.setattr(module, "VERSION", module.VERSION + 1)
    with open_store(settings) as upgraded:
        upgraded.prune(1)
        assert list(upgraded.release().lexicons) == ["deu", "fra"]
        assert corrected(upgraded) == {"geil": 0.6}


def test_corrections_made_at_once_all_stay_and_can_be_removed(store, small_lexicon):
    before = store.publish([small_lexicon("deu", gut=0.5)], {})
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda term: corrections.write(store.database, "deu", {term: 1}), "abc"))
    assert corrected(store) == {"a": 1, "b": 1, "c": 1}
    assert corrections.write(store.database, "deu", dict.fromkeys("abc")).id == before.id


def test_pages_have_each_correction_once_and_in_order(store, small_lexicon):
    store.publish([small_lexicon("deu", b=0.5, d=0.5, f=0.5)], {})
    release = corrections.write(store.database, "deu", dict.fromkeys("adeg", -1))
    pages = store.pages(release, release.find("deu", "combined"), size=2)
    found = [(entry.term, entry.score) for page in pages for entry in page]
    assert found == [("a", -1), ("b", 0.5), ("d", -1), ("e", -1), ("f", 0.5), ("g", -1)]


def test_a_correction_decides_under_every_method(empty_store, small_lexicon):
    svm = {"kernel": "linear", "gamma": 1.0, "intercept": 0.0, "limit": 10.0}
    trained = {"lexicon": [5, 5], "gain": 5, "intercepts": [0, 0]}
    models = {
        "ml": Model(svm, weights=np.float32([[1, 1, 1]])),
        "maxent": Model({"intercept": 0, "thresholds": [0.2, 0.8]}, ["geil"], np.float32([[-9]])),
        "trained": Model(trained, ["gei"], np.float32([[-9, 9]])),
    }
    before = empty_store.publish([small_lexicon("deu", geil=-0.9, models=models)], {})
    after = corrections.write(empty_store.database, "deu", {"geil": 0.9})
    scorers = Scorers(empty_store, 100_000)
    for release, label in ((before, "negative"), (after, "positive")):
        scorer = scorers.get(Catalogue(release), "deu")
        assert {scorer.method(method)("geil")["label"] for method in METHODS} == {label}


def test_a_shared_correction_reaches_languages_with_no_entry_of_their_own(
    empty_store, small_lexicon
):
    laugh = {"😂": 0.5}
    lexicons = [small_lexicon("und", **laugh), small_lexicon("hau", **laugh), small_lexicon("deu")]
    empty_store.publish(lexicons, {})
    release = corrections.write(empty_store.database, "und", {"😂": -0.5, "t_t": 0.9})
    hausa, german = (
        Scorers(empty_store, 100_000).get(Catalogue(release), c) for c in ("hau", "deu")
    )
    assert (hausa.lookup("😂")["score"], german.lookup("😂")["score"]) == (0.5, -0.5)
    assert german.method()("T_T")["label"] == "positive"
