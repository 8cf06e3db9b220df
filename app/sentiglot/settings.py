"""Every setting. Each is read from the variable `SENTIGLOT_` plus its name in capitals."""

from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from sentiglot.errors import SentiglotError


def _own_database() -> str:
    return f"sqlite:///{platformdirs.user_data_path('sentiglot') / 'sentiglot.db'}"


class Settings(BaseSettings):
    """docs/deployment.md says what each one does."""

    model_config = SettingsConfigDict(env_prefix="SENTIGLOT_", env_ignore_empty=True, frozen=True)

    database_url: str = Field(default_factory=_own_database, repr=False)
    bundle_dir: Path = Path(__file__).parent / "data"
    open_only: bool = False
    cache_entries: PositiveInt = 3_000_000
    refresh_seconds: PositiveFloat = 2.0
    max_items: PositiveInt = 10_000
    max_languages: PositiveInt = 100
    max_body_bytes: PositiveInt = 10_000_000
    max_text_characters: PositiveInt = 100_000
    max_overrides: PositiveInt = 1_000
    max_matches: PositiveInt = 200_000
    max_queue: PositiveInt = 32
    max_downloads: PositiveInt = 100
    stall_seconds: PositiveFloat = 60.0
    cors_origins: str = ""
    log_level: Annotated[Literal["info", "warning", "error"], BeforeValidator(str.lower)] = "info"


def read_settings() -> Settings:
    """The settings in the environment."""
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        variable = f"SENTIGLOT_{fault['loc'][0]}".upper()
        raise SentiglotError(f"{variable} is {fault['input']!r}. {fault['msg']}.") from None
