"""The OpenAPI document. Routes read and write JSON themselves, so they name their schemas here."""

from collections.abc import Iterable
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter

from sentiglot.api import schemas

_REFERENCE = "#/components/schemas/{model}"
_GERMAN = {"release": "5f0c2a9d41e7b386", "language": "deu"}
_EXAMPLES: dict[type, dict[str, Any]] = {
    schemas.Scores: {
        "release": _GERMAN["release"],
        "results": [
            {"label": "negative", "score": -0.4, "language": "deu", "method": "weighted"}
            | {"positive": 0.0, "negative": 0.45, "coverage": 0.5}
        ],
    },
    schemas.Words: _GERMAN
    | {
        "results": [
            {"word": "Freude", "score": 0.71, "label": "positive", "term": "freude", "kind": "word"}
            | {"via": "exact", "confidence": 0.9, "support": 58}
            | {"glosses": ["joy"], "sources": ["projected"]}
        ]
    },
}
_FILE_HEADERS = {
    "ETag": "For If-None-Match.",
    "Sentiglot-Release": "The release that the file comes from.",
    "Sentiglot-Licence": "The file's licence.",
    "Sentiglot-Credit": "Whom to credit, percent-encoded where it is not ASCII.",
}
_SCHEMAS = (
    *(schemas.ScoreRequest, schemas.Scores, schemas.LookupRequest, schemas.Words),
    *(schemas.Languages, schemas.LanguageCard, schemas.Health, schemas.Problem),
)


def answer(schema: type) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that answers with this schema."""
    return {200: _json(schema)}


def file(media_types: Iterable[str]) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that answers with a file."""
    headers = {
        name: {"description": description, "schema": {"type": "string"}}
        for name, description in _FILE_HEADERS.items()
    }
    return {
        200: {"content": {media_type: {} for media_type in media_types}, "headers": headers},
        304: {"description": "The file has the ETag that If-None-Match names."},
    }


def posted(request: type, response: type) -> dict[str, Any]:
    """The arguments of a route that takes one schema and gives another."""
    body = {"requestBody": _json(request) | {"required": True}}
    return {"openapi_extra": body, "responses": answer(response)}


def document(app: FastAPI) -> dict[str, Any]:
    """The whole document, with the schemas that the routes refer to."""
    if not app.openapi_schema:
        adapters = [(schema, "validation", TypeAdapter(schema)) for schema in _SCHEMAS]
        _, found = TypeAdapter.json_schemas(adapters, ref_template=_REFERENCE)  # type: ignore[arg-type]
        app.openapi_schema = get_openapi(
            title=app.title, version=app.version, summary=app.summary, routes=app.routes
        ) | {"components": {"schemas": found["$defs"]}}
    return app.openapi_schema


def _json(schema: type) -> dict[str, Any]:
    media: dict[str, Any] = {"schema": {"$ref": _REFERENCE.format(model=schema.__name__)}}
    if schema in _EXAMPLES:
        media["example"] = _EXAMPLES[schema]
    return {"content": {"application/json": media}}


def _parameter(name: str, description: str, example: str | None = None) -> dict[str, Any]:
    """Those with an example are required."""
    parameter = {"name": name, "in": "query", "description": description}
    required = {"required": True, "example": example} if example else {}
    return parameter | {"schema": {"type": "string"}} | required


LOOKUP_QUERY: dict[str, Any] = {
    "responses": answer(schemas.Words),
    "openapi_extra": {
        "parameters": [
            _parameter("language", schemas.LANGUAGE, "de"),
            _parameter("word", "A word, phrase or emoji.", "Freude"),
            _parameter("lexicon", schemas.LEXICON),
            _parameter("release", schemas.RELEASE),
        ]
    },
}
