import json
import subprocess
import sys

import pytest

from sentiglot.cli import main


@pytest.fixture
def run(empty_store, small_lexicon, capsys):
    empty_store.publish([small_lexicon("deu", gut=0.6, null=-0.5)], {})

    def run(*arguments, status=0):
        assert main(arguments) == status
        return capsys.readouterr()[1 if status else 0]

    return run


def test_lookup_prints_a_line_for_each_word(run):
    lines = run("lookup", "Gut", "xqz", "--language", "de").splitlines()
    assert lines == ["Gut\t0.6\tpositive\texact\t", "xqz\t\tunknown\t\t"]
    assert json.loads(run("lookup", "gut", "-l", "de", "--json"))["term"] == "gut"


def test_export_writes_the_same_to_a_file_and_to_standard_output(run, tmp_path):
    printed = run("export", "-l", "de")
    assert printed.splitlines()[2].startswith("null\t-0.5\tword\t")
    run("export", "-l", "de", "-o", str(tmp_path / "de.tsv"))
    assert "Did you mean deu" in run("export", "-l", "German", "-o", f"{tmp_path}/de.tsv", status=1)
    assert (tmp_path / "de.tsv").read_text() == printed


def test_releases_are_listed_compared_rolled_back_and_pruned(run, empty_store, small_lexicon):
    old = empty_store.current_id()
    new = empty_store.publish([small_lexicon("deu", gut=1), small_lexicon("fra", bon=1)], {}).id
    assert [line.split()[0] for line in run("releases").splitlines()] == [new, old]
    assert run("releases", "compare", old).splitlines() == [
        "deu\tcombined\tchanged\t2 -> 1 entries",
        "fra\tcombined\tadded\t0 -> 1 entries",
    ]
    run("releases", "rollback", old)
    assert "deleted: 1" in run("releases", "prune", "--keep", "1")
    assert f"{old}. Languages: 1." in run("migrate")
    assert "no release" in run("releases", "rollback", new, status=1)


def test_a_bad_setting_is_named(run, monkeypatch):
    monkeypatch.setenv("SENTIGLOT_MAX_ITEMS", "many")
    assert "SENTIGLOT_MAX_ITEMS is 'many'" in run("migrate", status=1)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "sentiglot.cli", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "serve" in done.stdout
    assert not [name for name in ("numpy", "sqlalchemy", "fastapi") if name in done.stderr]
