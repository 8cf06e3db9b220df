import subprocess
import sys

import numpy as np
import pytest

from sentiglot.formats.bundle import INDEX, INSTALLED, IndexRow, read_bundle, write_bundle
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.releases.bundled import open_bundle
from sentiglot.settings import Settings
from sentiglot.store import open_store


@pytest.mark.parametrize("has_index", [True, False])
def test_the_bundle_is_the_release_that_it_becomes(new_database, tmp_path, has_index):
    entries = [Entry("gut", 0.6, glosses=("good", "well"), sources=("a",)), Entry("arg", -1 / 3)]
    model = Model({"bias": 0.1}, ["gut", "neu"], np.array([[0.1, 2], [1 / 3, -0.0]], np.float32))
    lexicons = [
        Lexicon("deu", "zs", [], {"ml": model}),
        Lexicon("und", "combined", [Entry("😀", 1, "emoji")]),
        Lexicon("deu", "combined", entries, {"maxent": model}, {"quality": {"grade": "good"}}),
    ]
    write_bundle(folder := tmp_path / "bundle", lexicons, {"seed": 0})
    if not has_index:
        (folder / INDEX).unlink()
    source = open_bundle(folder)
    with open_store(Settings(database_url=new_database(), bundle_dir=folder)) as store:
        release = source.release()
        assert release == store.release()
        assert source.current_id() == store.current_id()
        for info in release:
            ours, stored = (s.load(info.language, info.name, release) for s in (source, store))
            assert ours.entries == stored.entries
            assert IndexRow.of(ours) == IndexRow.of(stored)
            assert list(source.pages(release, info, 1)) == list(store.pages(release, info, 1))


def test_the_installed_index_fits_the_installed_bundle(monkeypatch):
    bundle = read_bundle(INSTALLED)
    expected = list(map(IndexRow.of, bundle.read("smo")))
    monkeypatch.delattr(IndexRow, "of")
    assert [row for row in bundle.index() if row.language == "smo"] == expected


def test_reading_the_bundle_needs_no_database_library():
    script = (
        "import sys, sentiglot.releases.catalogue, sentiglot.releases.bundled as bundled\n"
        "assert bundled.open_bundle().load('smo').entries\n"
        "assert not {'sqlalchemy', 'pydantic'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
