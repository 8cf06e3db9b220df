import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPResponse, IncompleteRead

import orjson
import psutil
import pytest

from sentiglot.formats.bundle import INSTALLED
from sentiglot.lexicons import Entry, Lexicon
from sentiglot.releases.bundled import open_bundle

GOOD, NZURI = "/v1/lookup?language=de&word=gut", "/v1/lookup?language=sw&word=nzuri"
DOWNLOAD = b"GET /v1/languages/fr/download?format=jsonl HTTP/1.1\r\nhost: a\r\n\r\n"
POST = b"POST /v1/score HTTP/1.1\r\nhost: a\r\n"


def answer(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response


@pytest.fixture
def long_download(store):
    """It is longer than what the system buffers for a socket."""
    entries = [Entry(f"mot{at}", 0.5, glosses=("word " * 100,)) for at in range(20_000)]
    store.publish([Lexicon("fra", "combined", entries)], {})


def test_publishing_and_pruning_under_load_fails_and_mixes_nothing(
    site, store, small_lexicon, until
):
    codes, scores, done = ("deu", "swh", "eng"), {}, threading.Event()

    def publish(score):
        scores[store.publish([small_lexicon(code, a=score) for code in codes], {}).id] = score

    def ask(server):
        body = {"texts": [{"text": "a", "language": code} for code in codes] * 100, "explain": True}
        answers = []
        while not done.is_set():
            answers.append(server.client.post("/v1/score", json=body).raise_for_status().json())
        return answers

    def have_moved(id_):
        return all(server.metric("workers", release=id_) == 2 for server in servers)

    publish(0.1)
    servers = site.serve(workers=2, replicas=2)
    with ThreadPoolExecutor() as pool:
        clients = [pool.submit(ask, server) for server in servers * 2]
        try:
            for tenths in range(2, 10):
                publish(tenths / 10)
                store.prune(1)
                until(lambda: have_moved(store.current_id()))
        finally:
            done.set()
    answers = [one for client in clients for one in client.result()]
    assert len({one["release"] for one in answers}) > 3
    for one in answers:
        found = {result["matches"][0]["lexicon_score"] for result in one["results"]}
        assert found == {scores[one["release"]]}


def test_a_pinned_release_answers_until_it_is_pruned_and_no_other_request_minds(
    site, store, small_lexicon
):
    server, old = site.serve(refresh_seconds=600), store.current_id()
    new = store.publish([small_lexicon("swh", nzuri=0.1), small_lexicon("deu", gut=0.2)], {}).id
    for release, score in ((old, 0.6), (new, 0.2)):
        assert server.client.get(f"{GOOD}&release={release}").json()["results"][0]["score"] == score
    assert site.run("releases", "prune", "--keep", 1) == (0, "Releases deleted: 1.\n")
    assert server.client.get(f"{NZURI}&release={old}").json()["code"] == "unknown-release"
    assert server.client.get(NZURI).json()["release"] == new


@contextmanager
def frozen(postgres):
    """As a server that has hung, or a network that drops packets: nothing refuses, or answers."""
    main = psutil.Process(postgres.pid())
    main.suspend()
    children = main.children()
    try:
        for child in children:
            child.suspend()
        yield
    finally:
        for process in (*children, main):
            with suppress(psutil.NoSuchProcess):
                process.resume()


@pytest.mark.parametrize("outage", [lambda postgres: postgres.stopped(), frozen])
def test_without_postgresql_cached_languages_answer_and_the_rest_resume(
    site, store, postgres, until, outage
):
    server = site.serve()
    get, before = server.client.get, server.client.get(GOOD).json()
    with outage(postgres):
        until(lambda: get("/ready").status_code == 503)
        assert (get(GOOD).json(), get("/health").json()["database"]) == (before, False)
        for path in (NZURI, "/v1/languages/de/download", f"{GOOD}&release=0123"):
            response = get(path)
            assert (response.status_code, response.headers["retry-after"]) == (503, "2")
            assert response.json()["detail"] == "The database is not available. Try again soon."
        until(lambda: server.metric("workers_without_database") == 1)
    until(lambda: get("/ready").status_code == 200)
    assert get(NZURI).json()["results"][0]["score"] == 0.7


def test_a_worker_that_dies_during_an_outage_takes_no_other_along(site, store, postgres, until):
    server = site.serve(workers=2)
    worker = next(line["pid"] for line in server.lines() if "startup complete" in line["message"])
    with postgres.stopped():
        os.kill(worker, signal.SIGKILL)
        until(lambda: server.log.read_text().count("died") >= 2)
        assert server.metric("workers") == 1
    until(lambda: server.metric("workers") == 2)


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_finishes_the_requests_in_flight(site, long_download, until, workers):
    server, body = site.serve(workers), b'{"language": "de", "texts": ["gut"]}'
    head = POST + b"expect: 100-continue\r\ncontent-length: %d\r\n\r\n" % len(body)
    with server.connection(head) as scoring, server.connection(DOWNLOAD) as downloading:
        assert b"100 Continue" in scoring.recv(100)
        download = answer(downloading)
        server.process.terminate()
        until(lambda: server.log.read_text().count("Shutting down") == workers)
        scoring.sendall(body)
        assert orjson.loads(answer(scoring).read())["results"][0]["label"] == "positive"
        assert download.read().count(b"\n") == 20_000
    assert server.process.wait(60) in (0, -signal.SIGTERM)
    assert [line["status"] for line in server.lines() if "status" in line] == [200, 200]


def test_stalled_and_abandoned_downloads_hold_no_connection(site, store, long_download, until):
    server = site.serve(max_downloads=20)
    with ExitStack() as stack:
        for _ in range(20):
            assert answer(stack.enter_context(server.connection(DOWNLOAD))).status == 200
        assert server.client.get(NZURI).status_code == 200
        assert server.client.get("/v1/languages/de/download").json()["code"] == "busy"
        with store.database.read() as connection:
            others = "SELECT count(*) FROM pg_stat_activity WHERE usename = user AND datname != ''"
            assert connection.exec_driver_sql(others).scalar() <= 12
    until(lambda: server.metric("queued") == 0)
    assert server.client.get("/v1/languages/de/download").status_code == 200


def test_a_download_that_fails_midway_does_not_pass_for_whole(site, long_download, postgres):
    server = site.serve()
    with server.connection(DOWNLOAD.replace(b"jsonl", b"tsv")) as connection:
        download = answer(connection)
        with postgres.stopped(), pytest.raises(IncompleteRead):
            download.read()


def test_clients_that_stall_are_dropped(site, long_download, until):
    server = site.serve(stall_seconds=0.3)
    for sent in (b"", b"GET /hea", POST + b"content-length: 9\r\n\r\n{"):
        with server.connection(sent) as connection, suppress(ConnectionResetError):
            assert connection.recv(100) == b""
    # This one sends the rest of a refused body, and then nothing.
    with server.connection(POST.replace(b"score", b"none") + b"content-length: 1\r\n\r\n") as late:
        assert b"no-such-route" in answer(late).read()
        with suppress(ConnectionError):
            late.sendall(b" ")
            assert late.recv(100) == b""
    with server.connection(DOWNLOAD) as connection:
        assert answer(connection).status == 200
        until(lambda: server.metric("queued") == 0)
    assert {line["level"] for line in server.lines()} == {"info"}


def test_a_client_that_waits_for_us_is_not_dropped(site, store, postgres):
    server = site.serve(stall_seconds=0.2)
    with server.connection() as connection:
        with frozen(postgres):
            connection.sendall(f"GET {NZURI} HTTP/1.1\r\nhost: a\r\n\r\n".encode())
            time.sleep(1)
        assert answer(connection).status == 200


def test_the_first_start_answers_from_the_bundle_before_the_database_has_it(site):
    store = site.open()
    # While this lock is held, the load cannot begin.
    with store.database.upgrading():
        server = site.serve(bundle_dir=INSTALLED)
        answered = server.client.get(GOOD).json()
        assert server.client.get("/ready").is_success
        assert store.current_id() == "empty"
    assert answered["release"] == open_bundle().current_id()
    assert answered["results"][0]["label"] == "positive"


def test_limits_hold_before_a_request_has_ended(site, store, until):
    server = site.serve(max_body_bytes=10_000, max_queue=1)
    chunked = POST + b"transfer-encoding: chunked\r\n\r\n"
    chunk = b"1770\r\n" + b" " * 6000 + b"\r\n"
    for sent, status in (
        (POST + b"content-length: 10001\r\n\r\n", 413),
        (chunked + chunk * 2, 413),
        (POST + b"cookie: " + b"a" * 66_000, 400),
    ):
        with server.connection(sent) as connection:
            assert answer(connection).status == status
    body = {"language": "de", "texts": ["gut " * 1500]}
    with server.connection(chunked + chunk):
        until(lambda: server.client.post("/v1/score", json=body).status_code == 503)
        assert server.client.post("/v1/score", json=body | {"texts": ["gut"]}).status_code == 200
    until(lambda: server.client.post("/v1/score", json=body).status_code == 200)
