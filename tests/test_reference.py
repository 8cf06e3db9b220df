import json
import re
from dataclasses import fields
from pathlib import Path

from sentiglot.api.main import create_app
from sentiglot.settings import Settings

DOCS = Path(__file__).parents[1] / "docs"


def test_every_setting_is_documented_with_its_default():
    page = (DOCS / "deployment.md").read_text()
    rows = dict(re.findall(r"^\| `SENTIGLOT_(\w+)` \| (.*?) \|", page, re.MULTILINE))
    assert rows.keys() == {field.name.upper() for field in fields(Settings)} | {"CACHE_DIR"}
    for field in fields(Settings):
        if type(field.default) in (int, float):
            assert float(rows[field.name.upper()]) == field.default


def test_the_committed_openapi_document_is_current_and_complete():
    committed = (DOCS / "openapi.json").read_text()
    document = create_app(Settings()).openapi()
    assert json.loads(committed) == document, "Run `make openapi`."
    references = set(re.findall(r'#/components/schemas/(\w+)"', committed))
    assert references == document["components"]["schemas"].keys()
