import csv
import io
import json
from pathlib import Path

import pytest

EXPORT = """text,airline,created_at
good,Delta,Sun Mar 01 10:00:00 +0000 2026
not good,Delta,Mon Mar 02 10:00:00 +0000 2026
bad,=$^$,Mon Mar 02 23:00:00 +0000 2026
"""


def rows(out):
    return list(csv.DictReader(io.StringIO(out)))


def test_a_row_for_each_group_and_day(run):
    found = rows(
        run("summarise in.csv -l en --by airline --every day --timezone Asia/Tokyo", EXPORT)
    )
    assert [(row["airline"], row["period"], row["example"]) for row in found] == [
        ("'=$^$", "2026-03-03", "bad"),
        ("Delta", "2026-03-01", "good"),
        ("Delta", "2026-03-02", "not good"),
    ]
    assert found[2]["drivers"].startswith("not good -0.")
    assert float(found[0]["negative_low"]) < float(found[0]["negative"])
    assert "allow for chance" in run.said


def test_bad_rows_are_named_and_the_rest_is_done(run):
    content = EXPORT + "good,Delta,soon\n,Delta,2026-03-01\ngood,Delta,2026-03-01,x\n"
    assert len(rows(run("summarise -l en --time created_at", content))) == 2
    for said in (
        "summarised: 3.",
        "line 5: The time 'soon'",
        "line 6: The text",
        "line 7: It has 4",
    ):
        assert said in run.said


def test_a_broken_line_of_json_is_named_and_half_an_emoji_is_kept(run):
    line = '{"text": "good \\ud83d", "user": {"name": "a"}}\n'
    out = run(
        "summarise -l en --by user.name --output-format json", line * 2 + '{"text": "go\n' + line
    )
    (group,) = json.loads(out)["groups"]
    assert (group["group"], group["texts"], group["drivers"][0]["example"]) == (
        "a",
        3,
        "good \ud83d",
    )
    assert "line 3: This is not JSON" in run.said


@pytest.mark.parametrize("options", ["--every day --plot a.svg", "--plot a.svg"])
def test_a_chart_shows_names_as_text(run, options):
    run(f"summarise in.csv -l en --by airline -o out.xlsx {options}", EXPORT)
    assert "=$^$ (1)" in Path("a.svg").read_text() and Path("out.xlsx").exists()


def test_labels_and_targets(run):
    content = "text,mine\nDL is good,neg\nDelta is good,\nUnited,\n"
    (row,) = rows(run("summarise -l en --label mine --target Delta=DL --target KLM", content))
    assert [row[name] for name in ("target", "texts", "labelled", "negative")] == [
        "Delta",
        "2",
        "1",
        "1.0",
    ]
    assert "No text names 'KLM'" in run.said


def test_score_adds_columns_for_sentences_and_targets(run):
    (row,) = rows(run("score -l en --sentences --target tea --target KLM", "Good tea. Bad cake.\n"))
    assert (row["tea_label"], row["KLM_label"], row["mixed"]) == ("positive", "", "True")
    assert row["sentences"].startswith("0-9 positive +0.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--by carrier", "no column named 'carrier'"),
        ("--time airline", "nothing to summarise"),
        ("--plot chart.txt", "names no picture"),
        ("--plot nowhere/chart.png", "no folder"),
        ("-o in.csv", "the file that is read"),
    ],
)
def test_faults_are_named(run, options, message):
    assert message in run(f"summarise in.csv -l en {options}", EXPORT, status=1)
