"""The bundle cannot be lost, and an import can be withdrawn."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from sentiglot.cli import main
from sentiglot.formats import bundle
from sentiglot.releases import UnknownReleaseError
from sentiglot.store import corrections, open_store, tables


@pytest.fixture
def install(settings, small_lexicon, monkeypatch):
    monkeypatch.setenv("SENTIGLOT_DATABASE_URL", settings.database_url)
    monkeypatch.setenv("SENTIGLOT_BUNDLE_DIR", str(settings.bundle_dir))

    def install(score, codes=("deu", "fra"), version=2):
        monkeypatch.setattr(bundle, "BUNDLE_VERSION", version)
        lexicons = [small_lexicon(c, n, a=score) for c in codes for n in ("combined", "zs")]
        bundle.write_bundle(settings.bundle_dir, lexicons, {})

    install(0.1)
    return install


@pytest.fixture
def store(install, settings):
    with open_store(settings) as store:
        yield store


@pytest.fixture
def run(capsys):
    def run(command, status=0):
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def import_(run, tmp_path):
    def import_(options, term="secret"):
        (tmp_path / "mine.csv").write_text(f"term,score\n{term},0.9\nother,-0.9\n")
        run(f"import {tmp_path / 'mine.csv'} {options}")

    return import_


def stored_terms(store):
    with store.database.read() as connection:
        return set(connection.scalars(select(tables.entries.c.term)))


def test_a_replaced_and_pruned_language_is_restored(store, run, import_, small_lexicon):
    first = store.release()
    import_("-l de --replace")
    store.publish([small_lexicon("fra", a=1)], {}, ["fra"])
    run("releases prune --keep 1")
    assert "for deu, fra. `sentiglot releases restore`" in run("migrate")
    run("releases restore -l de")
    assert store.release().lexicons["deu"] == first.lexicons["deu"]
    assert store.load("fra").entries[0].score == 1
    run("releases restore")
    assert store.release() == first
    assert "restore" not in run("migrate")
    assert "no language 'it'" in run("releases restore -l it", status=1)


def test_restoring_keeps_corrections_and_lexicons_of_other_names(store, run, import_):
    import_("-l de --lexicon mine")
    before = corrections.write(store.database, "deu", {"a": 1})
    import_("-l de --replace")
    run("releases restore")
    assert store.release() == before


def test_an_upgrade_that_was_rolled_back_and_pruned_is_restored(store, install, run):
    first = store.current_id()
    install(0.2)
    run("migrate")
    upgraded = store.release()
    run(f"releases rollback {first}")
    run("releases prune --keep 1")
    run("releases restore")
    assert store.release() == upgraded


@pytest.mark.parametrize("older", [{"codes": ["deu"]}, {"version": 1}])
def test_no_command_downgrades_by_itself(store, install, run, import_, older):
    before = store.release()
    install(0.2, **older)
    assert run("releases").startswith(before.id)
    assert "0.1" in run("lookup a -l fr")
    import_("-l sw")
    assert all(store.release().lexicons[code] == before.lexicons[code] for code in ("deu", "fra"))


def test_an_older_bundle_takes_restore_and_a_newer_one_may_drop_a_language(store, install, run):
    install(0.2, version=1)
    assert "not published" in run("migrate")
    assert store.load("deu").entries[0].score == 0.1
    run("releases restore")
    assert store.load("deu").entries[0].score == 0.2
    install(0.3, ["deu"], version=3)
    assert "not yet in the database" in (listed := run("releases"))
    run("releases prune --keep 9")
    assert store.release().lexicons.keys() == {"deu"}
    assert listed.startswith(store.current_id())


def test_a_removed_import_is_in_no_release_and_no_row(store, run, import_):
    first = store.current_id()
    import_("-l de --lexicon mine")
    with_import = store.current_id()
    import_("-l de --lexicon mine", "secrets")
    import_("-l sw", "nzuri")
    run(f"releases rollback {first}")
    assert "Releases changed: 3" in run("releases remove -l de --lexicon mine")
    assert stored_terms(store) == {"a", "nzuri", "other"}
    releases = [store.release(published.id) for published in store.history()]
    assert [sorted(r.lexicons) for r in releases] == [["deu", "fra"], ["deu", "fra", "swh"]]
    assert releases[0].id == first
    with pytest.raises(UnknownReleaseError):
        store.release(with_import)
    assert "nothing was removed" in run("releases remove -l de --lexicon combined", status=1)


@pytest.mark.parametrize("was_built", [False, True])
def test_removing_an_import_brings_back_what_it_replaced(
    store, run, import_, small_lexicon, was_built
):
    before = store.publish([small_lexicon("deu", a=1)], {}) if was_built else store.release()
    import_("-l de --replace")
    if not was_built:
        run("releases prune --keep 1")
    run("releases remove -l de --lexicon combined")
    assert store.release() == before
    assert stored_terms(store) == {"a"}


def test_what_was_merged_from_an_import_goes_with_it(store, run, import_, small_lexicon):
    before = store.release()
    import_("-l de --replace")
    part = replace(store.load("deu"), name="combined:source:mine")
    more = small_lexicon("deu", "combined:source:more", b=1)
    store.publish([small_lexicon("deu", secret=0.9, b=1), part, more], {})
    run("releases remove -l de --lexicon combined")
    assert (store.release(), stored_terms(store)) == (before, {"a"})
