import pytest
from sqlalchemy import make_url

from sentiglot.errors import SentiglotError
from sentiglot.formats.bundle import write_bundle
from sentiglot.lexicons import Entry
from sentiglot.settings import Settings
from sentiglot.store import open_store, releases
from sentiglot.text import normalise


def test_a_newer_bundle_goes_beneath_what_the_user_published(settings, small_lexicon):
    def install(score, codes):
        lexicons = [small_lexicon(c, n, a=score) for c in codes for n in ("combined", "zs")]
        write_bundle(settings.bundle_dir, lexicons, {})
        return open_store(settings, may_drop=True)

    with install(0.1, ["deu", "fra", "ita"]) as store:
        store.publish([small_lexicon("deu", a=1), small_lexicon("fra", a=1)], {}, ["fra"])
    with install(0.2, ["deu", "fra", "spa"]) as store:
        newer = store.release()
        scores = {(i.language, i.name): store.load(i.language, i.name).entries[0][1] for i in newer}
    assert scores == {
        ("deu", "combined"): 1,
        ("deu", "zs"): 0.2,
        ("fra", "combined"): 1,
        ("spa", "combined"): 0.2,
        ("spa", "zs"): 0.2,
    }
    with install(0.1, ["deu", "fra", "ita"]) as older_replica:
        assert older_replica.release() == newer


def test_a_new_normaliser_respells_the_users_terms(settings, store, small_lexicon, monkeypatch):
    store.publish([small_lexicon("deu", Gut=0.5)], {})
    for module in (releases, normalise):
        monkeypatch.setattr(module, "VERSION", module.VERSION + 1)
    with open_store(settings) as upgraded:
        assert upgraded.load("deu").entries == [Entry("gut", 0.5)]
        assert upgraded.release().normaliser == normalise.VERSION


def test_a_read_only_role_reads_but_is_sent_to_migrate(postgres, tmp_path, small_lexicon):
    owner = Settings(database_url=postgres.new_database(), bundle_dir=tmp_path)
    postgres.execute("CREATE ROLE reader LOGIN IN ROLE pg_read_all_data")
    address = str(make_url(owner.database_url).set(username="reader"))
    reader = Settings(database_url=address, bundle_dir=tmp_path)
    for score in (0.1, 0.2):
        write_bundle(tmp_path, [small_lexicon("deu", gut=score)], {})
        with pytest.raises(SentiglotError, match="sentiglot migrate"):
            open_store(reader)
        with open_store(owner), open_store(reader) as store:
            assert store.load("deu").entries == [Entry("gut", score)]


def test_a_bad_address_is_explained_without_its_password(tmp_path):
    (tmp_path / "notes").write_text("This is not a database. " * 20)
    for address in (
        "mysql://me:hunter2@/db",
        "hunter2",
        "postgresql://me:x@hunter2@/db",
        f"postgresql://me:hunter2@/db?host={tmp_path}&no_such_option=1",
        f"postgresql://me:hunter2@/db?host={tmp_path}",
        f"sqlite:///{tmp_path / 'notes'}",
    ):
        with pytest.raises(SentiglotError, match="SENTIGLOT_DATABASE_URL") as caught:
            open_store(Settings(database_url=address))
        assert "hunter2" not in str(caught.value)
