import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import pytest
from sqlalchemy import make_url

DEPLOY = Path(__file__).parents[2] / "deploy"
GOOD = "/v1/lookup?language=de&word=gut"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def answers(client):
    try:
        return client.get("/health").is_success
    except httpx2.ConnectError:
        return False


def test_metrics_add_up_across_workers(site, store, until):
    server, sent = site.serve(workers=2), []

    def both_have_served():
        body = {"language": "de", "texts": ["gut"] * 3}
        with ThreadPoolExecutor() as pool:
            sent.extend(pool.map(lambda _: server.client.post("/v1/score", json=body), range(20)))
        return len({line["pid"] for line in server.lines() if "status" in line}) == 2

    until(both_have_served)
    server.client.get("/v1/languages/xx/download")
    until(lambda: server.metric("requests_total", status="404") == 1)
    for _ in range(5):
        assert server.metric("requests_total", route="/v1/score", status="200") == len(sent)
        assert server.metric("request_seconds_count", route="/v1/score") == len(sent)
        assert server.metric("texts_total") == 3 * len(sent)
    assert server.metric("requests_total", route="/v1/languages/{language}/download") == 1
    assert (server.metric("cache_misses_total") >= 2, server.metric("workers")) == (True, 2)
    assert server.metric("memory_bytes") > 100_000_000


def test_the_log_has_request_ids_and_no_texts_or_password(site, store, postgres, until):
    server = site.serve(database_url=site.address.replace("sentiglot@", "sentiglot:hunter2@"))
    get, post = server.client.get, server.client.post
    responses = [
        get("/v1/lookup?language=de&word=private", headers={"X-Request-ID": "from-proxy.1"}),
        get("/v1/languages/private", headers={"X-Request-ID": "a private note"}),
        get("/private"),
        post("/v1/score", json={"texts": ["private"], "language": "de", "private": 1}),
        post("/v1/score", content=b'{"texts": ["private'),
    ]
    with postgres.stopped():
        responses.append(post("/v1/score", json={"texts": ["private"], "language": "sw"}))
    until(lambda: responses[-1].headers["x-request-id"] in server.log.read_text())
    logged = {line["request_id"]: line["status"] for line in server.lines() if "status" in line}
    assert logged == {one.headers["x-request-id"]: one.status_code for one in responses}
    assert list(logged.values()) == [200, 404, 404, 422, 400, 503]
    assert "from-proxy.1" in logged
    assert not any(secret in server.log.read_text() for secret in ("private", "hunter2"))


def test_a_log_that_nobody_reads_stops_no_request(site, store, until):
    port = free_port()
    process = site.start("-m", "sentiglot.cli", "serve", "--port", port, stderr=subprocess.PIPE)
    with httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        until(lambda: answers(client))
        # A pipe holds about 300 lines.
        assert {client.get(GOOD).status_code for _ in range(700)} == {200}
    process.terminate()
    process.wait(30)


def test_the_service_runs_under_the_role_that_may_only_read(site, postgres, small_lexicon, until):
    postgres.psql(site.address, DEPLOY / "reader.sql", READER_PASSWORD="it's")
    reader = {"database_url": str(make_url(site.address).set(username="sentiglot_reader"))}
    status, printed = site.run("serve", "--port", 0, settings=reader)
    assert (status, "sentiglot migrate" in printed) == (1, True)
    store, server = site.open(), site.serve(**reader)
    assert server.client.get("/ready").json()["code"] == "not-ready"
    store.publish([small_lexicon("deu", gut=0.6)], {})
    until(lambda: server.client.get("/ready").is_success)
    for path in (GOOD, "/v1/languages/de", "/v1/languages/de/entries", "/v1/download"):
        assert server.client.get(path).is_success
    status, printed = site.run("releases", "prune", "--keep", 1, settings=reader)
    assert (status, "refused this role" in printed) == (1, True)


def test_the_example_proxy_checks_keys_and_limits_rates(site, store, until, request):
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs nginx")
    server, port, folder, key = site.serve(), free_port(), site.folder, "0a" * 24
    example = (DEPLOY / "nginx.conf").read_text().replace('# "Bearer KEY"', f'"Bearer {key}"')
    example = example.replace(":8000", f":{server.port}").replace(":8080", f":{port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} http {"
        + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        + example.replace("/var/log/nginx", str(folder))
        + "}"
    )
    proxy = subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    request.addfinalizer(lambda: (proxy.terminate(), proxy.wait()))
    with httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        until(lambda: answers(client))
        assert client.get("/metrics").status_code == 404
        refused = client.get(GOOD, headers={"Authorization": "Bearer x"})
        assert refused.status_code == refused.json()["status"] == 401
        assert refused.headers["www-authenticate"].startswith("Bearer")
        until(lambda: [client.get(GOOD).status_code for _ in range(20)][-1] == 429)
        keyed = [client.get(GOOD, headers={"Authorization": f"Bearer {key}"}) for _ in range(100)]
    assert {response.status_code for response in keyed} == {200}
    log = (folder / "sentiglot.log").read_text() + (folder / "sentiglot-errors.log").read_text()
    assert keyed[0].headers["x-request-id"] in log
    assert "gut" not in log and key not in log


def test_schemathesis_finds_every_answer_in_the_openapi_document(site, store):
    server = site.serve()
    # By design, the release decides which lexicons exist, and a faulty item fails alone.
    by_design = "positive_data_acceptance,negative_data_rejection"
    options = "--seed", 1, "--max-examples", 30, "--exclude-checks", by_design
    command = "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", *options
    run = site.start(*command, cwd=site.folder, stdout=subprocess.PIPE)
    report, _ = run.communicate()
    assert run.returncode == 0, report
    assert server.metric("requests_total", route="/v1/score", status="200") > 5
    assert server.metric("requests_total", status="500") == 0
