import io
import sys

import pytest

from sentiglot.cli import main
from sentiglot.lexicons import Model


@pytest.fixture
def run(empty_store, small_lexicon, capsys, tmp_path, monkeypatch):
    """Runs a command in a scratch folder, with `content` both in in.csv and on standard input."""
    rules = {"rules": Model({"negators": {"not": "precedes"}})}
    many = {f"w{letter}": 0.45 for letter in "abcdefghijkl"}
    english = small_lexicon("eng", good=0.6, bad=-0.6, null=-0.5, models=rules, **many)
    empty_store.publish([english, small_lexicon("hau", kyau=0.7)], {})
    monkeypatch.chdir(tmp_path)

    def run(command, content="", status=0):
        (tmp_path / "in.csv").write_text(content)
        piped = io.BufferedReader(io.BytesIO(content.encode()))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
        assert main(command.split()) == status
        out, run.said = capsys.readouterr()
        return run.said if status else out

    return run
