"""Every setting. Each is read from the variable `SENTIGLOT_` plus its name in capitals.

This is plain Python because importing pydantic-settings would take a third of a look-up's time.
"""

import math
import os
from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, get_args

import platformdirs

from sentiglot.errors import SentiglotError

LogLevel = Literal["info", "warning", "error"]


def _default_database() -> str:
    return f"sqlite:///{platformdirs.user_data_path('sentiglot') / 'sentiglot.db'}"


def _default_model_dir() -> Path:
    return platformdirs.user_data_path("sentiglot") / "encoder"


def _default_threads() -> int:
    """One for each core that this process may use. A container may show more than it is given."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)


@dataclass(frozen=True, init=False)
class Settings:
    """A setting comes from its argument, else from the environment, else from its default.

    docs/deployment.md says what each one does. Every number must be positive.
    """

    database_url: str = field(default_factory=_default_database, repr=False)
    bundle_dir: Path = Path(__file__).parent / "data"
    model_dir: Path = field(default_factory=_default_model_dir)
    contextual_threads: int = field(default_factory=_default_threads)
    open_only: bool = False
    cache_entries: int = 3_000_000
    refresh_seconds: float = 2.0
    max_items: int = 10_000
    max_languages: int = 100
    max_body_bytes: int = 10_000_000
    max_text_characters: int = 100_000
    max_overrides: int = 1_000
    max_matches: int = 200_000
    max_contextual_characters: int = 200_000
    max_queue: int = 32
    max_downloads: int = 100
    max_file_bytes: int = 100_000_000
    max_file_rows: int = 250_000
    max_files: int = 4
    stall_seconds: float = 60.0
    cors_origins: str = ""
    log_level: LogLevel = "info"

    def __init__(self, **given: Any) -> None:
        environment = {name.upper(): value for name, value in os.environ.items() if value}
        for setting in fields(self):
            variable = f"SENTIGLOT_{setting.name.upper()}"
            if (value := given.pop(setting.name, environment.get(variable))) is not None:
                value = _parse(variable, str(value), setting.type)
            elif setting.default_factory is not MISSING:
                value = setting.default_factory()
            else:
                value = setting.default
            object.__setattr__(self, setting.name, value)
        if given:
            raise TypeError(f"There is no setting {min(given)!r}.")


def read_settings() -> Settings:
    """The settings in the environment."""
    return Settings()


def _positive(number: float) -> float:
    if not 0 < number < math.inf:
        raise ValueError(number)
    return number


_BOOLEANS = dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True)
_BOOLEANS |= dict.fromkeys(("false", "f", "no", "n", "off", "0"), False)
_LOG_LEVELS = {level: level for level in get_args(LogLevel)}
# For each type of setting: how to read it, and what to ask for if that fails.
_PARSERS: dict[Any, tuple[Callable[[str], Any], str]] = {
    str: (str, "text"),
    Path: (Path, "a path"),
    bool: (lambda text: _BOOLEANS[text.lower()], "true or false"),
    int: (lambda text: _positive(int(text)), "a whole number above 0"),
    float: (lambda text: _positive(float(text)), "a number above 0"),
    LogLevel: (lambda text: _LOG_LEVELS[text.lower()], "info, warning or error"),
}


def _parse(variable: str, text: str, type_: Any) -> Any:
    parse, expected = _PARSERS[type_]
    try:
        return parse(text)
    except (KeyError, ValueError):
        raise SentiglotError(f"{variable} is {text!r}. Use {expected}.") from None
