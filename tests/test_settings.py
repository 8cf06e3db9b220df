from pathlib import Path

import pytest

from sentiglot.errors import SentiglotError
from sentiglot.settings import Settings


def test_an_argument_beats_the_environment_which_beats_the_default(monkeypatch):
    variables = {"MAX_ITEMS": "5", "MAX_QUEUE": "6", "MAX_LANGUAGES": "", "OPEN_ONLY": "Yes"}
    for name, value in (variables | {"LOG_LEVEL": "ERROR", "BUNDLE_DIR": "mine"}).items():
        monkeypatch.setenv(f"SENTIGLOT_{name}", value)
    settings = Settings(max_items=7, database_url="postgresql://me:hunter2@/db")
    assert (settings.max_items, settings.max_queue, settings.max_languages) == (7, 6, 100)
    assert (settings.open_only, settings.log_level) == (True, "error")
    assert settings.bundle_dir == Path("mine")
    assert "hunter2" not in repr(settings)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MAX_ITEMS", "0"),
        ("MAX_ITEMS", "many"),
        ("STALL_SECONDS", "nan"),
        ("OPEN_ONLY", "ture"),
        ("LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_value_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"SENTIGLOT_{name}", value)
    with pytest.raises(SentiglotError, match=f"SENTIGLOT_{name} is '{value}'. Use "):
        Settings()
