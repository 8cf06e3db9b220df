"""What users stored with the release 8cc2857 opens whole, and still scores.

That release wrote stored/8cc2857 from invented data. Onto a bundle of German and French, it built
aai from 400 pairs of `Invented(3)`, trained it on acme-complaints.tsv, imported acme-words.csv as
the Swahili lexicon "mine", and wrote all that as bundle/. Then it corrected one German word, and
rows.jsonl has every row of the database at that point.
"""

import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sentiglot.formats.bundle import write_bundle
from sentiglot.lexicons import Entry
from sentiglot.opening import open_source
from sentiglot.releases.bundled import open_bundle
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.scorers import Scorers
from sentiglot.store import open_store
from tests.store.stored_rows import read_rows, restore

STORED = Path(__file__).with_name("stored") / "8cc2857"
ROWS = read_rows(STORED / "rows.jsonl")
SERVED = max(ROWS["releases"], key=lambda row: row["position"])["id"]


def rows(table, **wanted):
    return [row for row in ROWS[table] if wanted.items() <= row.items()]


def assert_has_what_was_stored(source):
    release = source.release()
    members = [
        rows("lexicons", id=m["lexicon"])[0] for m in rows("release_lexicons", release=SERVED)
    ]
    members = [member for member in members if member["name"] != "corrections"]
    assert {(i.language, i.name) for i in release} == {(m["language"], m["name"]) for m in members}
    for member in members:
        lexicon = source.load(member["language"], member["name"])
        assert lexicon.about == member["about"]
        entries = json.loads(json.dumps([entry._asdict() for entry in lexicon.entries]))
        stored = rows("entries", entry_set=member["entry_set"])
        assert [entry | {"entry_set": member["entry_set"]} for entry in entries] == stored
        links = rows("lexicon_models", lexicon=member["id"])
        assert lexicon.models.keys() == {link["name"] for link in links}
        for link in links:
            model, (row,) = lexicon.models[link["name"]], rows("models", id=link["model"])
            assert (model.parameters, list(model.features)) == (row["parameters"], row["features"])
            np.testing.assert_array_equal(model.weights.ravel(), np.float32(row["weights"]))


def assert_scores(source, aai):
    catalogue, scorers = Catalogue(source.release()), Scorers(source, 100_000)
    labels = {"the road is wonderful": "positive", "the road is very terrible": "negative"}
    for method in ("auto", "weighted", "count", "ml", "maxent", "trained"):
        score = scorers.get(catalogue, "aai").method(method, neutral=False)
        assert {text: score(aai(text))["label"] for text in labels} == labels, method
    assert scorers.get(catalogue, "swh", "mine").method()("mbaya")["label"] == "negative"
    assert scorers.get(catalogue, "deu").method()("Sehr schön!")["label"] == "positive"


@pytest.fixture
def old_database(settings):
    restore(settings.database_url, "0001", STORED / "rows.jsonl")
    return settings


@pytest.mark.parametrize("opener", [open_store, open_source])
def test_its_database_opens_whole_and_scores(old_database, invented, opener):
    with closing(opener(old_database)) as source:
        assert_has_what_was_stored(source)
        assert_scores(source, invented(3))
        (correction,) = source.corrections(source.release(), "deu")
        assert (correction.term, correction.score) == ("geil", 0.6)
        scorer = Scorers(source, 100_000).get(Catalogue(source.release()), "deu")
        assert scorer.method()("geil")["label"] == "positive"
        for earlier in ROWS["releases"]:
            release = source.release(earlier["id"])
            assert source.load("fra", release=release).entries == [Entry("bon", 0.5)]


def test_its_users_data_outlives_a_new_bundle(old_database, invented, small_lexicon):
    lexicons = [small_lexicon("deu", **{"sehr schön": 0.7}), small_lexicon("aai", x=1)]
    write_bundle(old_database.bundle_dir, lexicons, {})
    with open_store(old_database) as store:
        assert store.load("deu").entries == [Entry("sehr schön", 0.7, "phrase")]
        assert store.release().corrections.keys() == {"deu"}
        assert_scores(store, invented(3))


def test_the_file_names_that_it_recorded_are_not_published(old_database):
    with open_store(old_database) as store:
        assert "acme" in repr(store.release())
        for release in store.history():
            assert "acme" not in repr(Catalogue(store.release(release.id)).release)
        served = Catalogue(store.release()).release
    assert served.find("swh", "mine").about["sources"][0]["name"] == "mine"
    assert served.find("aai", "combined").about["sources"][-1]["name"] == "texts-3"


def test_its_bundle_folder_opens_in_place_and_loads(settings, invented):
    in_place = open_bundle(STORED / "bundle")
    with open_store(replace(settings, bundle_dir=STORED / "bundle")) as store:
        assert store.release() == in_place.release()
        for source in (in_place, store):
            assert_has_what_was_stored(source)
            assert_scores(source, invented(3))
