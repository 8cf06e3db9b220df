import pytest

from sentiglot.settings import Settings
from sentiglot.store import open_store


@pytest.fixture
def settings(new_database, tmp_path):
    return Settings(database_url=new_database(), bundle_dir=tmp_path / "bundle")


@pytest.fixture
def store(settings):
    with open_store(settings) as store:
        yield store
