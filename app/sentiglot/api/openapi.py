"""What the OpenAPI document needs beyond what FastAPI reads from the routes."""

from collections.abc import Iterable
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from pydantic import BaseModel, TypeAdapter

from sentiglot.api import schemas
from sentiglot.scoring.results import Problem

_REFERENCE = "#/components/schemas/{model}"
_GERMAN = {"release": "5f0c2a9d41e7b386", "language": "deu"}
_EXAMPLES: dict[type, dict[str, Any]] = {
    schemas.Scores: {
        "release": _GERMAN["release"],
        "results": [
            {"label": "negative", "score": -0.4, "language": "deu", "method": "weighted"}
            | {"probabilities": {"negative": 0.63, "neutral": 0.24, "positive": 0.13}}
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
# The routes that take these read their bodies themselves, so FastAPI does not see them.
_UNSEEN = (
    schemas.ScoreRequest,
    schemas.SummaryRequest,
    schemas.LookupRequest,
    schemas.DetectRequest,
    Problem,
)


def operation_id(route: APIRoute) -> str:
    return route.name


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


def body(model: type[schemas.Body]) -> dict[str, Any]:
    """The `openapi_extra` of a route that takes this body."""
    schema = {"$ref": _REFERENCE.format(model=model.__name__)}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def query(model: type[BaseModel]) -> dict[str, Any]:
    """The `openapi_extra` of a route that reads these parameters itself."""
    whole = model.model_json_schema()
    parameters = [
        {"name": name, "in": "query", "required": name in whole["required"], "schema": schema}
        | {"description": schema["description"]}
        for name, schema in whole["properties"].items()
    ]
    return {"parameters": parameters}


def document(app: FastAPI) -> dict[str, Any]:
    """The whole document, which is made once."""
    if not app.openapi_schema:
        document = get_openapi(
            title=app.title, version=app.version, summary=app.summary, routes=app.routes
        )
        adapters: Any = [(schema, "validation", TypeAdapter(schema)) for schema in _UNSEEN]
        _, unseen = TypeAdapter.json_schemas(adapters, ref_template=_REFERENCE)
        known = document["components"]["schemas"]
        known |= unseen["$defs"]
        for schema, example in _EXAMPLES.items():
            known[schema.__name__]["examples"] = [example]
        app.openapi_schema = document
    return app.openapi_schema
