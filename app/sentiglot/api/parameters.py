"""The parameters in an address. One that a route does not know is refused, never ignored."""

from typing import Annotated, Any, Self
from urllib.parse import parse_qsl

from fastapi import Path, Request
from pydantic import BaseModel, ConfigDict, Field, model_validator

from sentiglot.api.bodies import validated
from sentiglot.api.schemas import names_of_fields
from sentiglot.errors import SentiglotError
from sentiglot.formats.dumps import DUMPS
from sentiglot.lexicons import DEFAULT_LEXICON
from sentiglot.options import LANGUAGE, LEXICON, RELEASE, refuse_unknown, shown
from sentiglot.store.browsing import Order

_LARGEST_PAGE = 500
_LONGEST_SEARCH = 500

LanguagePath = Annotated[
    str, Path(description=LANGUAGE, openapi_examples={"German": {"value": "de"}})
]


class ReleaseQuery(BaseModel):
    """What every route under /v1 takes."""

    model_config = ConfigDict(extra="forbid")

    release: str | None = Field(None, description=RELEASE)

    @model_validator(mode="before")
    @classmethod
    def _name_the_known_parameters(cls, given: dict[str, Any]) -> dict[str, Any]:
        refuse_unknown(given, names_of_fields(cls), "a parameter")
        return given


class OpenQuery(ReleaseQuery):
    open: bool = Field(False, description="Only the lexicons that allow commercial use.")


class LexiconQuery(ReleaseQuery):
    lexicon: str = Field(DEFAULT_LEXICON, description=LEXICON)


class LookupQuery(LexiconQuery):
    language: str = Field(description=LANGUAGE, examples=["de"])
    word: list[str] = Field(description="A word, phrase or emoji.", examples=[["Freude"]])

    @classmethod
    def parse(cls, query: bytes) -> Self:
        """FastAPI's own way to fill a model would take longer than the look-up."""
        pairs = parse_qsl(query.decode(errors="replace"), keep_blank_values=True)
        fields: dict[str, Any] = dict(pairs)
        if "word" in fields:
            fields["word"] = [value for name, value in pairs if name == "word"]
        return validated(cls, fields)


class DownloadQuery(OpenQuery, LexiconQuery):
    format: str = Field("tsv", json_schema_extra={"enum": list(DUMPS)})
    min_strength: float = Field(0.0, ge=0, le=1, description="Of the unsigned score.")
    min_confidence: float = Field(0.0, ge=0, le=1)


class EntriesQuery(LexiconQuery):
    prefix: str = Field("", max_length=_LONGEST_SEARCH, description="Of the term.")
    gloss: str = Field("", max_length=_LONGEST_SEARCH, description="In English.")
    order: Order = "strength"
    offset: int = Field(0, ge=0)
    limit: int = Field(50, ge=0, le=_LARGEST_PAGE)


def refuse_query(request: Request) -> None:
    """For a route that takes no parameters."""
    if request.scope["query_string"] and request.query_params:
        name = next(iter(request.query_params))
        fix = "Put it in the body." if request.method == "POST" else "This route takes none."
        raise SentiglotError(f"{shown(name)} is not a parameter. {fix}")
