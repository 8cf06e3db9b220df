import os
import shutil
import subprocess
import sys

import pytest

from sentiglot import compiled

PROGRAM = """
from sentiglot import compiled
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
rules = {"rules": Model({"negators": {"not": "precedes"}})}
score = Scorer(Lexicon("eng", "combined", [Entry("good", 0.6)], rules)).method()
print(compiled.is_compiled(), score("not good").label)
"""


@pytest.fixture
def package(tmp_path):
    if not compiled.folder().is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs `make compile`")
    unneeded = shutil.ignore_patterns("data", "web", "__pycache__")
    return shutil.copytree(compiled.PACKAGE, tmp_path / "sentiglot", ignore=unneeded)


def run(package, before="", **variables):
    environment = os.environ | {"PYTHONPATH": str(package.parent)} | variables
    command = [sys.executable, "-c", before + PROGRAM]
    return subprocess.check_output(command, env=environment, text=True).split()


def test_an_edited_rule_takes_effect_at_once(package):
    assert run(package) == ["True", "negative"]
    reader = package / "reading" / "reader.py"
    reader.write_text(reader.read_text("utf-8").replace(" negate(", " (lambda *_: 0)("), "utf-8")
    assert run(package) == ["False", "positive"]


def test_the_source_runs_under_a_debugger_on_request_and_without_machine_code(package):
    assert run(package, "import sys; sys.settrace(lambda *_: None)") == ["False", "negative"]
    assert run(package, SENTIGLOT_COMPILED="false") == ["False", "negative"]
    shutil.rmtree(package / compiled.BUILDS.name)
    assert run(package) == ["False", "negative"]
