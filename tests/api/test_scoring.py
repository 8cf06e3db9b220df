import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from sentiglot.api.schemas import Detections, Scores


def score(client, *texts, **options):
    response = client.post("/v1/score", json={"texts": texts, **options})
    assert response.status_code == 200, response.text
    return TypeAdapter(Scores).validate_json(response.content, extra="forbid")["results"]


def labels(client, *texts, **options):
    return [result["label"] for result in score(client, *texts, **options)]


@pytest.mark.parametrize("method", ["auto", "count", "ml"])
def test_small_and_large_batches_keep_their_order(client, method):
    for times in (1, 200):
        texts = ["das ist gut", "das ist schlecht"] * times
        found = labels(client, *texts, language="de", method=method)
        assert found == ["positive", "negative"] * times


def test_options_reach_the_scorer(client):
    assert labels(client, "Tisch", language="de") == ["neutral"]
    assert labels(client, "Tisch", language="de", neutral=False) == ["positive"]
    assert labels(client, "freudig", language="de", lexicon="zs") == ["positive"]
    assert labels(client, "今日は嬉しいです", language="ja") == ["positive"]


def test_items_have_their_own_id_and_language(client):
    items = [{"id": "7", "text": "mbaya", "language": "sw"}, {"id": 2**63, "text": "gut"}, "gut"]
    found = [(r.get("id"), r["language"], r["label"]) for r in score(client, *items, language="de")]
    assert found == [
        ("7", "swh", "negative"),
        (2**63, "deu", "positive"),
        (None, "deu", "positive"),
    ]


def test_a_faulty_item_fails_alone(client):
    unknown = [{"id": n, "text": "a", "language": "xx"} for n in range(2)]
    stray = [{"text": "a", "lang": "de"}, {"text": "a", "id": []}, {"text": "a", "language": 1}]
    *faults, last = score(client, *unknown, "a" * 501, None, {}, *stray, "gut", language="de")
    assert [fault["error"]["status"] for fault in faults] == [404, 404, 413, *[422] * 5]
    assert [fault["id"] for fault in faults[:2]] == [0, 1]
    assert last["label"] == "positive"
    items = [{"text": "freudig", "language": code} for code in ("sw", "de")]
    lacking, having = score(client, *items, lexicon="zs")
    assert (lacking["error"]["code"], having["label"]) == ("unavailable", "positive")


def test_the_language_is_detected_and_emoji_need_none(client):
    german, emoji = score(client, "Das Wetter ist heute wirklich sehr schlecht", "😀")
    assert (german["language"], german["label"]) == ("deu", "negative")
    assert german["language_confidence"] > 0.3
    assert (emoji["language"], emoji["label"]) == ("und", "positive")
    assert labels(client, "das ist awful", language="de") == ["negative"]


def test_overrides_last_for_one_request(client):
    changed = labels(client, "geil", "gut", language="de", overrides={"Geil": 1, "gut": None})
    assert changed == ["positive", "neutral"]
    assert labels(client, "geil", "gut", language="de") == ["neutral", "positive"]


@pytest.mark.parametrize(("offsets", "span"), [("codepoints", (8, 11)), ("utf16", (9, 12))])
def test_explanations_index_the_text_as_sent(client, offsets, span):
    (result,) = score(client, "😀 nicht gut", language="de", explain=True, offsets=offsets)
    match = result["matches"][-1]
    assert (match["term"], match["start"], match["end"]) == ("gut", *span)
    assert match["score"] < 0 < match["lexicon_score"]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"texts": [], "language": "German"}, 404, "Did you mean deu (German)?"),
        ({"texts": [], "method": "magic"}, 422, "'magic' is no method"),
        ({"texts": [], "method": "trained", "language": "de"}, 422, "no method 'trained'"),
        ({"texts": [], "lexicon": "mine"}, 422, "Use one of: combined, zs"),
        ({"texts": [], "lexicon": "zs", "language": "sw"}, 422, "swh has no lexicon 'zs'"),
        ({"texts": [], "release": "a\0"}, 404, "There is no release"),
        ({"texts": "gut"}, 422, "Send a list"),
        ({"text": "gut"}, 422, "'text' is not a field. Use"),
        ({}, 422, "`texts` is required"),
        (["gut"], 422, "Send an object"),
        ({"texts": [], "explain": "yes"}, 422, "`explain` is 'yes'"),
        ({"texts": [], "overrides": {"gut": 5}}, 422, "`overrides.gut` is 5"),
        ({"texts": ["a"], "overrides": {"...": 1}}, 422, "'...' holds no word"),
        ({"texts": [], "overrides": dict.fromkeys("abc")}, 413, "3 overrides"),
        ({"texts": [""] * 401}, 413, "401 texts"),
        ({"texts": [{"text": "", "language": tag} for tag in "abcd"]}, 413, "4 languages"),
        ({"texts": ["gut " * 51], "language": "de", "explain": True}, 413, "matches"),
        ({"texts": ["a" * 50_000]}, 413, "over 50,000 bytes"),
    ],
)
def test_a_faulty_request_is_a_problem_that_names_the_fault(client, body, status, words):
    response = client.post("/v1/score", json=body)
    assert response.headers["content-type"] == "application/problem+json"
    assert response.status_code == response.json()["status"] == status
    assert words in response.json()["detail"]


def test_tags_of_one_language_count_once(client):
    items = [{"text": "gut", "language": tag} for tag in ("de", "deu", "ger", "de-AT")]
    assert labels(client, *items) == ["positive"] * 4


@pytest.mark.parametrize("body", [b"", b"\xff", b"[" * 5000, b'"\xed\xa0\xbd"', rb'["\ud83d\uZ"]'])
def test_what_is_not_json_is_a_400(client, body):
    assert client.post("/v1/score", content=body).json()["status"] == 400


def test_a_body_of_undeclared_length_is_limited_too(client):
    assert client.post("/v1/score", content=iter([b" " * 30_000] * 2)).status_code == 413


ATOMS = st.none() | st.booleans() | st.integers() | st.text() | st.sampled_from(["de", "und"])
KEYS = st.sampled_from(["text", "id", "language"])


@settings(max_examples=40)
@given(st.lists(ATOMS | st.dictionaries(KEYS, ATOMS | st.lists(ATOMS, max_size=1)), max_size=3))
def test_any_items_get_one_result_each(client, items):
    assert len(score(client, *items, explain=True)) == len(items)


def test_languages_are_detected_with_runners_up_and_among_given_ones(client):
    texts = ["Das Wetter ist heute wirklich sehr schlecht", "😀", 5]
    answer = client.post("/v1/detect", json={"texts": texts}).content
    german, emoji, number = TypeAdapter(Detections).validate_json(answer, extra="forbid")["results"]
    assert (german["language"], german["confidence"] > 0.9) == ("deu", True)
    assert (emoji["language"], number["error"]["status"]) == ("und", 422)
    narrowed = client.post("/v1/detect", json={"texts": texts[:1], "among": ["sw", "ja"]}).json()
    assert "deu" not in str(narrowed["results"])
    for among, status in ([], 422), (["xx"], 404), (["und"], 422), ("de", 422):
        assert client.post("/v1/detect", json={"texts": [], "among": among}).status_code == status
