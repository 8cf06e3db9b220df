"""The Python examples of the manual and the README run on the bundled lexicons."""

import doctest
import re
from pathlib import Path

import pytest

# Installing the project registers this with spaCy, but the tests also run from a bare checkout.
import sentiglot.spacy_component  # noqa: F401

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/reading.md", "docs/summaries.md"]
)
def test_the_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8")
    for script in re.findall(r"^```python\n(.*?)^```", text, re.M | re.S):
        exec(script, {})
    sessions = "\n".join(re.findall(r"^```pycon\n(.*?)^```", text, re.M | re.S))
    examples = doctest.DocTestParser().get_doctest(sessions, {}, page, page, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0
