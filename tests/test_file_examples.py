import csv
import re
import shlex
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from sentiglot.api.main import create_app
from sentiglot.cli import main
from sentiglot.settings import Settings

DOCS = Path(__file__).parents[1] / "docs"


def curl(client, arguments):
    client.app_state["service"].refresh()
    response = client.get(arguments[-1].removeprefix("localhost:8000")).raise_for_status()
    if "-OJ" in arguments:
        Path(response.headers["content-disposition"].split('"')[1]).write_bytes(response.content)


def run_examples(page, client=None):
    """Saves each block that has a file's name, and runs the others."""
    blocks = re.findall(r"^```(\w+) ?(.*?)\n(.*?)^```", (DOCS / page).read_text(), re.M | re.S)
    for language, name, content in blocks:
        if name:
            Path(name).write_text(content)
        elif language == "python":
            exec(content, {})
        elif language == "sh":
            for program, *arguments in map(shlex.split, content.splitlines()):
                if program == "curl":
                    curl(client, arguments)
                else:
                    assert (program, main(arguments)) == ("sentiglot", 0)


@pytest.mark.parametrize(
    ("page", "made"),
    [
        ("files.md", "scored.csv"),
        ("dumps.md", "sentiglot-combined-csv.zip"),
        ("review.md", "sheet.xlsx"),
    ],
)
def test_the_examples_run(page, made, empty_store, small_lexicon, tmp_path, monkeypatch):
    scores = {"swh": {"nzuri": 0.7, "nan": -0.3, "null": 0.1}, "und": {"😀": 0.7}}
    codes = ("swh", "und", "hau", "eng", "deu")
    empty_store.publish([small_lexicon(code, **scores.get(code, {})) for code in codes], {})
    monkeypatch.chdir(tmp_path)
    with TestClient(create_app(Settings())) as client:
        run_examples(page, client)
    assert Path(made).stat().st_size


def test_the_tutorial_goes_from_an_export_to_a_chart(tmp_path, monkeypatch, capsys):
    """It runs on the bundled lexicons."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SENTIGLOT_DATABASE_URL", f"sqlite:///{tmp_path / 'sentiglot.db'}")
    run_examples("tutorial.md")
    out, said = capsys.readouterr()
    trend = list(csv.DictReader(out.splitlines()[:7]))
    assert [float(row["score"]) > 0 for row in trend[::3] + trend[2::3]] == [
        False,
        True,
        True,
        False,
    ]
    assert "not good" in out and "line 14: The time 'last week'" in said
    assert Path("trend.png").read_bytes().startswith(b"\x89PNG")
