from contextlib import ExitStack

import numpy as np
import pytest
from fastapi.testclient import TestClient

from sentiglot.api.main import create_app
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.settings import Settings
from sentiglot.store import open_store


@pytest.fixture(scope="module")
def serve(tmp_path_factory, small_lexicon):
    """Publishes a small release to a database, and gives a client of a service on it."""
    svm = {"kernel": "linear", "gamma": 1.0, "intercept": 0.0, "limit": 10.0}
    pooled = {"ml": Model(svm, weights=np.float32([[1, 1, 1]]))}
    rules = {"rules": Model({"negators": {"nicht": "precedes"}})}
    subwords = [Entry("freud", 0.9, "subword", 0.5, 3, True, ("joy", "a\tb"), ("x",))]
    lexicons = [
        small_lexicon("deu", gut=0.6, schlecht=-0.6, freude=0.71, models=rules),
        Lexicon("deu", "zs", subwords, about=small_lexicon("deu").about),
        small_lexicon("swh", nzuri=0.7, mbaya=-0.7, is_open=False),
        small_lexicon("jpn", **{"嬉しい": 0.8}),
        small_lexicon("und", awful=-0.8, models=pooled, **{"😀": 0.7}),
    ]
    with ExitStack() as stack:

        def start(address, **options):
            empty = tmp_path_factory.mktemp("bundle")
            settings = Settings(database_url=address, bundle_dir=empty, **options)
            with open_store(settings) as store:
                store.publish(lexicons, {})
            return stack.enter_context(TestClient(create_app(settings)))

        yield start


@pytest.fixture(scope="module")
def client(serve, new_database):
    limits = {"max_items": 400, "max_languages": 3, "max_overrides": 2, "max_matches": 50}
    return serve(new_database(), max_body_bytes=50_000, max_text_characters=500, **limits)
