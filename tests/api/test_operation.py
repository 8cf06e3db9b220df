import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from sentiglot.store import Store

GOOD = "/v1/lookup?language=de&word=gut"


def service_of(client):
    return client.app_state["service"]


@pytest.fixture
def sqlite(tmp_path):
    return f"sqlite:///{tmp_path / 'sentiglot.db'}"


def test_a_worker_follows_a_new_release_and_the_old_can_be_pinned(
    serve, new_database, small_lexicon, until
):
    client = serve(new_database(), refresh_seconds=0.05)
    old = client.get(GOOD).json()
    new = service_of(client).current.source.publish([small_lexicon("deu", gut=-0.9)], {})
    until(lambda: client.get(GOOD).json()["release"] == new.id)
    assert client.get(GOOD).json()["results"][0]["score"] == -0.9
    assert client.get(f"{GOOD}&release={old['release']}").json() == old


def test_a_slow_load_stalls_nobody_and_the_queue_is_bounded(serve, sqlite, monkeypatch):
    client = serve(sqlite, max_queue=1)
    client.get(GOOD)
    loading, finish, load = threading.Event(), threading.Event(), Store.load

    def slow_load(*arguments):
        loading.set()
        finish.wait(20)
        return load(*arguments)

    monkeypatch.setattr(Store, "load", slow_load)
    batch = {"language": "sw", "texts": ["nzuri sana"] * 1000}
    with ThreadPoolExecutor() as pool:
        first = pool.submit(client.post, "/v1/score", json=batch)
        assert loading.wait(20)
        assert client.get(GOOD).status_code == 200
        assert client.get("/v1/lookup?language=ja&word=x&lexicon=zs").status_code == 422
        assert client.post("/v1/score", json=batch).json()["code"] == "busy"
        finish.set()
        assert first.result().status_code == 200


def test_a_batch_too_wide_for_the_cache_uses_what_is_there_first(serve, sqlite, monkeypatch):
    client, loads, load = serve(sqlite, cache_entries=6100), [], Store.load
    body = {"texts": [{"text": "a", "language": code} for code in ("de", "sw", "ja")]}
    first = client.post("/v1/score", json=body).json()
    monkeypatch.setattr(Store, "load", lambda *given: loads.append(given[1]) or load(*given))
    assert client.post("/v1/score", json=body).json() == first
    assert loads == ["deu"]


def test_a_paused_download_holds_no_connection(serve, sqlite):
    store = service_of(serve(sqlite, refresh_seconds=60)).current.source
    release = store.release()
    pages = store.pages(release, release.find("deu", "combined"), size=1)
    assert next(pages)[0].term == "freude"
    assert store.database.engine.pool.checkedout() == 0


def test_open_only_withholds_other_languages_and_shared_data(serve, sqlite, small_lexicon):
    client = serve(sqlite, open_only=True)
    assert [item["code"] for item in client.get("/v1/languages").json()["languages"]] == [
        "deu",
        "jpn",
    ]
    assert "SENTIGLOT_OPEN_ONLY" in client.get("/v1/languages/sw/download").json()["detail"]
    service_of(client).current.source.publish([small_lexicon("und", awful=-1, is_open=False)], {})
    service_of(client).refresh()
    texts = [{"text": "awful", "language": code} for code in ("de", "und")]
    results = client.post("/v1/score", json={"texts": texts}).json()["results"]
    assert [result["label"] for result in results] == ["neutral", "neutral"]


def test_browsers_are_let_in_only_from_listed_origins(serve, sqlite):
    client = serve(sqlite, cors_origins="https://a.example, https://b.example")
    for origin, allowed in [("https://b.example", True), ("https://c.example", False)]:
        headers = client.get(GOOD, headers={"Origin": origin}).headers
        assert ("access-control-allow-origin" in headers) == allowed
