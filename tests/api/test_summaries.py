def test_a_summary_by_group_and_day(client):
    texts = [
        {"text": "nicht gut", "group": "Delta", "time": "2026-03-01T10:00Z"},
        {"text": "gut", "group": 1e300, "time": 1772359200},
        {"text": "gut", "id": 5},
    ]
    answer = client.post("/v1/summarise", json={"texts": texts, "language": "de", "every": "day"})
    (_, delta), (error,) = answer.json()["groups"], answer.json()["errors"]
    assert (delta["group"], delta["period"], delta["texts"]) == ("Delta", "2026-03-01", 1)
    assert delta["drivers"][0]["term"] == "nicht gut"
    assert delta["shares"]["negative"].keys() == {"estimate", "low", "high"}
    assert (error["index"], error["id"], error["error"]["detail"]) == (2, 5, "The time is missing.")


def test_faults_of_the_request(client):
    def status(**fields):
        return client.post(
            "/v1/summarise", json={"texts": [], "language": "de", **fields}
        ).status_code

    assert [status(), status(every="daily"), status(language="xx")] == [200, 422, 404]
    assert status(texts=[{"text": "gut", "time": "3/4/2026"}], every="day") == 422
    assert status(texts=[{"text": "gut", "group": group} for group in range(6)]) == 413


def test_sentences_and_targets(client):
    asked = {"language": "de", "sentences": True, "targets": {"Tee": ["Chai"]}}
    answer = client.post("/v1/score", json={"texts": ["Chai ist gut. Das ist schlecht."], **asked})
    (result,) = answer.json()["results"]
    assert [one["label"] for one in result["sentences"]] == ["positive", "negative"]
    assert result["targets"][0]["mentions"] == [{"start": 0, "end": 4}]
    assert client.post("/v1/score", json={"texts": ["ja! " * 60], **asked}).status_code == 413
