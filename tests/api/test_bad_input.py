import gc
import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from sentiglot.api import logs
from sentiglot.batch import Batch


@pytest.fixture(scope="module")
def roomy(serve, tmp_path_factory):
    return serve(f"sqlite:///{tmp_path_factory.mktemp('roomy') / 'db'}", max_queue=1)


def scored(client, *texts, **options):
    body = {"texts": texts, "language": "de"} | options
    return client.post("/v1/score", json=body).json()["results"]


@pytest.mark.parametrize("field", ["language", "lexicon", "release", "prefix", "gloss", "word"])
def test_nul_in_a_parameter_is_no_fault_of_ours(client, field):
    for path in ("/v1/lookup", "/v1/languages/de/entries", "/v1/languages/de%00/download"):
        given = {"language": "de", "word": "gut"} if path == "/v1/lookup" else {}
        assert client.get(path, params=given | {field: "a\0b"}).status_code in (200, 404, 422)


def test_every_route_refuses_a_parameter_that_it_does_not_know(client):
    for path, methods in client.app.openapi()["paths"].items():
        for method in methods:
            response = client.request(method, path.format(language="de") + "?fromat=csv")
            assert response.status_code == 422, path
            assert "'fromat' is not a parameter" in response.json()["detail"]
    assert "lexicon, open, format" in client.get("/v1/download?fromat=csv").json()["detail"]


def test_a_wrong_method_is_told_all_the_right_ones(client):
    assert client.put("/v1/lookup").headers["allow"] == "GET, HEAD, POST"
    assert client.head("/v1/lookup?language=de&word=gut").status_code == 200


def test_nul_parts_words_and_not_texts(client):
    results = scored(client, "gut\0gut", "\0", "schlecht\0")
    assert [result["label"] for result in results] == ["positive", "neutral", "negative"]


@pytest.mark.parametrize("half", [r"\ud83d", r"\uDE00", r"\\\ud83d", r"\ude00\ud83d"])
def test_half_an_emoji_costs_no_text_its_score_or_offsets(client, half):
    body = rf'{{"language": "de", "explain": true, "texts": ["{half} gut", "\ud83d\ude00"]}}'
    cut, whole = client.post("/v1/score", content=body).json()["results"]
    assert cut["matches"][0]["start"] == (2 if len(half) == 6 else 3)
    assert whole["matches"][0]["term"] == "😀"


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0301\u200d\u0316", "\u0f73\u0f71", "ﾞ\u0316"])
def test_thousands_of_combining_marks_get_an_answer(roomy, marks):
    pile = "a" + marks * 30_000
    (result,) = scored(roomy, f"{pile} gut", explain=True)
    assert (result["label"], result["matches"][-1]["start"]) == ("positive", len(pile) + 1)
    found = roomy.post("/v1/lookup", json={"language": "de", "words": [pile]}).json()
    assert found["results"][0]["label"] == "unknown"
    refused = roomy.post("/v1/score", json={"texts": [], "overrides": {pile: 1}})
    assert "characters in an override" in refused.json()["detail"]


def test_nesting_is_limited_but_brackets_in_a_text_are_text(roomy):
    deep, wide = "[" * 1000 + "]" * 1000, "[" + "{}," * 200_000 + "{}]"
    answer = roomy.post("/v1/score", content=f'{{"texts": [{deep}]}}').json()
    assert answer["results"][0]["error"]["detail"] == "The text is a list. Send a string."
    assert "lists and objects" in roomy.post("/v1/score", content=wide).json()["detail"]
    assert len(scored(roomy, *['\\"{[' * 20_000] * 4)) == 4


def test_a_heavy_request_holds_up_no_lighter_one(roomy, monkeypatch):
    begun, finish, score = threading.Event(), threading.Event(), Batch.score

    def held(batch):
        if batch.languages == ["sw"]:
            begun.set()
            finish.wait(60)
        return score(batch)

    monkeypatch.setattr(Batch, "score", held)
    heavy = {"language": "sw", "texts": ["so " * 30_000] * 12}
    with ThreadPoolExecutor() as pool:
        first = pool.submit(roomy.post, "/v1/score", json=heavy)
        assert begun.wait(60)
        assert len(scored(roomy, *["das ist gut " * 20] * 1000, explain=True)) == 1000
        assert scored(roomy, "gut")[0]["label"] == "positive"
        refused = roomy.post("/v1/score", json=heavy)
        finish.set()
    assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")
    assert first.result().status_code == 200


def test_a_request_with_faulty_items_is_freed_without_the_collector(roomy):
    gc.collect()
    gc.disable()
    try:
        scored(roomy, "gut " * 2000, {"text": "a", "language": "xx"}, 5)
        # The lane's thread may let go of its job a moment after the answer was sent.
        deadline = time.monotonic() + 10
        while any(type(held) is Batch for held in gc.get_objects()):
            assert time.monotonic() < deadline
    finally:
        gc.enable()


def test_a_fault_of_ours_is_logged_by_its_place_and_not_its_text(roomy, monkeypatch):
    text, lines = "private", []
    monkeypatch.setattr(logs, "write", lambda *line: lines.append(line))
    monkeypatch.setattr(Batch, "score", lambda batch: {}[text])
    response = roomy.post("/v1/score", json={"texts": [text]})
    ((level, _, fields),) = lines
    assert level == logging.ERROR
    assert (response.json()["code"], fields["exception"]) == ("internal", "KeyError")
    assert fields["request_id"] == response.headers["x-request-id"]
    assert text not in repr(lines) + response.text
