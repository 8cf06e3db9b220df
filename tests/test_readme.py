"""The examples of the README and the API page, against a small release."""

import re
import shlex
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from sentiglot.api.main import create_app
from sentiglot.cli import main
from sentiglot.settings import Settings

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_examples_run(page, empty_store, small_lexicon, tmp_path, monkeypatch):
    codes = ("deu", "swh", "hau", "eng")
    empty_store.publish([small_lexicon(code, freude=0.7, nzuri=0.6) for code in codes], {})
    monkeypatch.chdir(tmp_path)
    Path("tweets.csv").write_text("language,text\nsw,nzuri\nen,hello\n")
    Path("fixes.csv").write_text("term,score\ngeil,0.6\n")
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    commands = re.split(r"^(?=curl|sentiglot)", "".join(blocks).replace("\\\n", ""), flags=re.M)[1:]
    assert len(commands) >= 5
    with TestClient(create_app(Settings()), base_url="http://localhost:8000") as client:
        for program, *arguments in map(shlex.split, commands):
            if program == "sentiglot":
                assert main(arguments) == 0
                continue
            (address,) = (word for word in arguments if word.startswith("localhost"))
            body = arguments[arguments.index("-d") + 1] if "-d" in arguments else None
            if "--data-binary" in arguments:
                body = Path(arguments[arguments.index("--data-binary") + 1][1:]).read_text()
            answer = client.request("POST" if body else "GET", f"http://{address}", content=body)
            assert answer.status_code == 200
            assert b'"error"' not in answer.content
