import io
import json
import random
import tempfile
from functools import partial

import pandas as pd
import pytest

from sentiglot.formats.results import FIELDS

EXPORT = """\
id,Brand,lang,Review,created_at
1001,Nord,de,Das ist gut,2026-03-01T10:00Z
1002,Nord,de,=nicht gut,2026-03-02T23:30Z
1003,Süd,de,schlecht und schlecht,2026-03-02T10:00Z
1004,Süd,sw,nzuri,2026-03-03T10:00Z
1005,,de,Haus,2026-03-03T10:00Z
"""
CHOSEN = {"language_column": "lang", "by": "Brand", "time": "created_at"}


@pytest.fixture(scope="module")
def client(serve, tmp_path_factory):
    address = f"sqlite:///{tmp_path_factory.mktemp('files') / 'db'}"
    return serve(address, max_file_bytes=200_000, max_file_rows=5000)


@pytest.fixture
def send(client):
    def post(route, content=EXPORT, name="a.csv", **parameters):
        parameters["name"] = name
        return client.post(f"/v1/files/{route}", content=content, params=parameters)

    return post


def report_of(response):
    return json.loads(response.text.splitlines()[-1])["report"]


def workbook(text):
    pd.read_csv(io.StringIO(text)).to_excel(file := io.BytesIO(), index=False)
    return file.getvalue()


def test_columns_are_guessed_and_an_id_is_no_time(send):
    for content, name in [(EXPORT, "a.csv"), (workbook(EXPORT), "a.xlsx")]:
        found = send("columns", content, name).json()
        assert (found["rows"], found["sample"][0][3]) == (5, "Das ist gut")
        assert found["guesses"] == {"column": 3, "time": 4, "by": 1, "language_column": 2}
    unnamed = send("columns", "n,said\n1772359200,das ist gut\n1772359201,so so\n").json()
    assert unnamed["guesses"] == {"column": 1, "time": None, "by": None, "language_column": None}


def test_nested_records_offer_paths_that_can_be_chosen(send):
    content = '{"n": 1, "answer": {"words": "gut", "user": {"city": "Ulm"}}}\n'
    assert send("columns", content, "a.jsonl").json()["paths"] == [
        "answer.words",
        "answer.user.city",
    ]
    chosen = {"column": "answer.words", "by": "answer.user.city", "language": "de"}
    (group,) = report_of(send("summarise", content, "a.jsonl", **chosen))["groups"]
    assert (group["name"], group["summary"]["drivers"][0]["term"]) == ("Ulm", "gut")


def test_a_report_has_the_figures_of_a_summary_and_quotes_its_texts(send, client):
    report = report_of(send("summarise", **CHOSEN))
    rows = pd.read_csv(io.StringIO(EXPORT), keep_default_na=False).itertuples()
    items = [
        {"text": row.Review, "language": row.lang, "group": row.Brand, "time": row.created_at}
        for row in rows
    ]
    expected = client.post("/v1/summarise", json={"texts": items, "every": "day"}).json()["groups"]
    found = [period for group in report["groups"] for period in group["periods"]]
    assert [one["shares"] for one in found] == [one["shares"] for one in expected]
    assert [group["name"] for group in report["groups"]] == ["Nord", "Süd", None]

    texts, picks = report["texts"], report["all"]["picks"]
    assert [texts[at]["line"] for at in picks["negative"]] == [4, 3]
    least_sure = [texts[at]["probability"] for at in picks["unsure"]]
    assert least_sure == sorted(least_sure) and len(least_sure) == 5
    for driver in report["all"]["summary"]["drivers"]:
        assert driver["term"] in texts[driver["example"]]["text"]


def test_a_long_example_is_quoted_whole_and_in_an_excerpt(send):
    text = "Haus " * 300 + "gut" + " Haus" * 300
    report = report_of(send("summarise", f"Haus\n{text}\n", "a.txt", language="de"))
    (driver,) = report["all"]["summary"]["drivers"]
    assert report["texts"][driver["example"]]["text"] == text
    assert "gut" in driver["excerpt"] and len(driver["excerpt"]) < 1000


def test_progress_comes_after_each_batch(send):
    lines = send("summarise", "gut\n" * 4500, "a.txt", language="de").text.splitlines()
    assert [json.loads(line)["progress"]["done"] for line in lines[:-1]] == [0, 2000, 4000, 4500]


@pytest.mark.parametrize(
    ("step", "rows", "every"),
    [("min", 600, "hour"), ("h", 240, "day"), ("6h", 1200, "week"), ("D", 5, "day")],
)
def test_the_period_suits_the_times(send, step, rows, every):
    times = pd.date_range("2026-03-02", periods=rows, freq=step)
    content = pd.DataFrame({"text": "gut", "time": times}).to_csv(index=False)
    assert report_of(send("summarise", content, language="de", time="time"))["every"] == every


def test_the_smallest_of_many_groups_become_one(send):
    content = "text,user\n" + "gut,ann\n" * 3 + "".join(f"gut,u{at}\n" for at in range(50))
    groups = report_of(send("summarise", content, language="de", by="user"))["groups"]
    sizes = {group["name"]: group["summary"]["texts"] for group in groups}
    assert (len(sizes), sizes["ann"], sizes["(32 smaller groups)"]) == (20, 3, 32)


def test_bad_rows_are_named_and_the_rest_is_done(send):
    content = EXPORT + "6,Nord,xx,gut,2026-03-01\n7,Nord,de,gut,soon\n8,Nord,de,a,b,c\n"
    report = report_of(send("summarise", content, **CHOSEN))
    assert report["all"]["summary"]["texts"] == 5
    assert sorted(fault.partition(":")[0][-6:] for fault in report["faults"]) == [
        f"line {line}" for line in (7, 8, 9)
    ]
    assert "line 9" in send("score", content).json()["detail"]
    assert len(send("score", content, skip_bad_rows=True, language="de").text.splitlines()) == 8


def test_half_an_emoji_is_no_fault(send):
    content = '{"text": "gut \\ud83d"}\n'
    assert send("columns", content, "a.jsonl").json()["rows"] == 1
    assert report_of(send("summarise", content, "a.jsonl", language="de"))["texts"][0]["line"] == 1


def test_the_scored_file_keeps_the_columns_and_leaves_nothing_behind(send, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    readers = {
        "csv": pd.read_csv,
        "xlsx": partial(pd.read_excel, engine="openpyxl"),
        "parquet": pd.read_parquet,
    }
    for format_, read in readers.items():
        response = send("score", format=format_, language_column="lang", add="probabilities")
        frame = read(io.BytesIO(response.content))
        assert list(frame.label) == ["positive", "negative", "negative", "positive", "neutral"]
        assert frame.Review[1] == ("'=nicht gut" if format_ == "csv" else "=nicht gut")
        assert list(frame.columns[-3:]) == ["p_negative", "p_neutral", "p_positive"]
        assert f'"a-scored.{format_}"' in response.headers["content-disposition"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("route", ["columns", "summarise", "score"])
def test_each_limit_holds_just_under_and_just_over(send, route):
    def status(content, name="a.txt"):
        language = {} if route == "columns" else {"language": "de"}
        return send(route, content, name, **language).status_code

    assert (status("gut\n" * 5000), status("gut\n" * 5001)) == (200, 413)
    full = ("gut " * 249 + "gut\n") * 200
    assert (status(full), status(full + "x")) == (200, 413)
    assert status(pd.DataFrame({"text": ["gut " * 100] * 2000}).to_parquet(), "a.parquet") == 413


@pytest.mark.parametrize(
    ("content", "parameters", "words"),
    [
        ("", {}, "is empty"),
        ("text\n", {}, "no rows"),
        ("a,b\nx,y\n", {}, "no one column of texts"),
        (EXPORT, {"by": "Town"}, "no column named 'Town'"),
        (EXPORT, {"time": "Brand"}, "no time that can be read"),
        (EXPORT, {"time": "created_at", "timezone": "Mars"}, "no time zone"),
        ("text,time\ngut,03/04/2026\n", {"time": "time"}, "day_first"),
        (EXPORT.encode("cp1252"), {}, "not in the encoding utf-8"),
        (EXPORT, {"encoding": "punycode"}, "`encoding`"),
        (EXPORT, {"name": "a\0.xlsx"}, "`name`"),
        (b"PK\x03\x04 and no more", {}, "cannot be read"),
    ],
)
def test_a_file_that_cannot_be_summarised_is_refused_at_once(send, content, parameters, words):
    response = send("summarise", content, **parameters)
    assert (response.status_code, words in response.json()["detail"]) == (422, True)


@pytest.mark.parametrize("field", FIELDS)
def test_every_field_can_be_added_to_a_scored_file(send, field):
    row = json.loads(send("score", "text\nDas ist gut", format="jsonl", add=field).text)
    assert None not in [row[column.name] for column in FIELDS[field]]


def test_repeated_names_of_columns_do_not_grow_with_their_number(send):
    header = ",".join(["text"] + ["label"] * 1999)
    row = json.loads(send("score", f"{header}\ngut", format="jsonl", language="de").text)
    assert (len(row), max(map(len, row))) == (2002, len("input_label_1999"))


@pytest.mark.parametrize(
    ("make", "most", "words"),
    [
        (lambda n: "text\na" + "\n" * (n - 1), 100_000, "lines"),
        (lambda n: '{"text":"a","b":[' + ",".join(["[]"] * (n - 2)) + "]}", 40_000, "brackets"),
        (lambda n: '{"text":"a"}' + "\nx" * n, 2500, "rows that cannot be read"),
    ],
)
def test_what_is_no_row_is_limited_too(send, client, monkeypatch, make, most, words):
    monkeypatch.setitem(vars(client.app_state["service"].settings), "max_file_rows", 2500)
    assert send("columns", make(most)).json()["rows"] == 1
    refused = send("columns", make(most + 1))
    assert (refused.status_code, words in refused.json()["detail"]) == (413, True)


def test_a_damaged_file_gets_a_report_or_a_reason(send):
    chance = random.Random(1)
    records = pd.read_csv(io.StringIO(EXPORT)).to_json(orient="records", lines=True)
    damage = ["", '"', ",", "\n", "\0", "{", '[{"', "\\ud83d", "0001-01-01", "9999-12-31", "1e999"]
    for _ in range(40):
        content = chance.choice([EXPORT, records])
        for _ in range(4):
            at = chance.randrange(len(content))
            content = content[:at] + chance.choice(damage) + content[at + chance.choice([0, 10]) :]
        for route in ("columns", "score", "summarise"):
            response = send(route, content, "a", **CHOSEN)
            assert response.status_code in (200, 422), content
        assert json.loads(response.text.splitlines()[-1]).keys() & {"report", "error", "detail"}
