from pydantic import TypeAdapter

from sentiglot.api import schemas
from sentiglot.cards import LanguageCard


def get(client, path, schema):
    return TypeAdapter(schema).validate_json(client.get(path).content, extra="forbid")


def test_the_list_leaves_out_the_shared_language(client):
    german, *others = get(client, "/v1/languages", schemas.Languages)["languages"]
    sizes = {"combined": 3, "zs": 1}
    assert german == {
        "code": "deu",
        "name": "German",
        "lexicons": sizes,
        "grade": "B",
        "open": True,
    }
    assert [(other["code"], other["open"]) for other in others] == [("jpn", True), ("swh", False)]


def test_a_card_has_licences_and_each_lexicons_methods(client):
    card = get(client, "/v1/languages/de-CH", LanguageCard)
    assert (card["code"], card["sources"][0]["licence"]) == ("deu", "CC BY 4.0")
    assert card["lexicons"]["zs"]["about"]["quality"] == {"grade": "B"}
    assert set(card["methods"]) - set(card["lexicons"]["zs"]["methods"]) == {"ml"}


def test_words_are_looked_up_alike_by_get_and_post(client):
    answer = get(client, "/v1/lookup?language=de&word=Freude&word=xqz", schemas.Words)
    found = [(r["word"], r["score"], r["label"]) for r in answer["results"]]
    assert found == [("Freude", 0.71, "positive"), ("xqz", None, "unknown")]
    posted = client.post("/v1/lookup", json={"language": "ger", "words": ["Freude", "xqz", 1]})
    assert posted.json()["results"][:2] == answer["results"]
    assert posted.json()["results"][2]["error"]["status"] == 422


def test_a_download_is_unquoted_tsv(client):
    response = client.get("/v1/languages/de/download?lexicon=zs")
    assert response.text == (
        "term\tscore\tkind\tconfidence\tsupport\tstrong\tglosses\tsources\n"
        "freud\t0.9\tsubword\t0.5\t3\t1\tjoy|a b\tx\n"
    )
    assert response.headers["content-disposition"] == 'attachment; filename="deu-zs.tsv"'
    assert response.headers["sentiglot-release"] == client.get("/health").json()["release"]


def test_faults_in_an_address_are_problems(client):
    for path, status, words in [
        ("/v1/languages/fr", 404, "'fr' (French) is not served"),
        ("/v1/languages/%00/download", 404, "not a language code"),
        ("/v1/languages/de/download?format=doc", 422, "Use tsv"),
        ("/v1/languages/de/download?lexicon=da", 422, "combined, zs"),
        ("/v1/lookup?language=de", 422, "`word` is required"),
        ("/v1/lookup?word=gut", 422, "`language` is required"),
        ("/v1/score", 405, "no GET /v1/score"),
        ("/v2", 404, "no GET /v2"),
    ]:
        response = client.get(path)
        assert (response.status_code, words in response.json()["detail"]) == (status, True), path
