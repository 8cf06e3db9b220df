"""The routes. Each hands a job to the service."""

from collections.abc import Callable
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.responses import StreamingResponse

from sentiglot.api import answers, languages, openapi, schemas
from sentiglot.api.bodies import check_nesting, parse, respond, validate
from sentiglot.api.downloads import download
from sentiglot.api.problems import documented
from sentiglot.api.schemas import LookupRequest, ScoreRequest
from sentiglot.api.service import Service, Visit
from sentiglot.errors import SentiglotError
from sentiglot.formats.dumps import DUMPS
from sentiglot.lexicon import DEFAULT_LEXICON
from sentiglot.store.exports import Choice

Language = Annotated[str, Path(description=schemas.LANGUAGE, examples=["de"])]
Release = Annotated[str | None, Query(description=schemas.RELEASE)]
Lexicon = Annotated[str, Query(description=schemas.LEXICON)]
Format = Annotated[str, Query(json_schema_extra={"enum": list(DUMPS)})]


# These routes take the request and nothing else, so `Shortcut` can call them.
direct = APIRouter(responses=documented(400, 404, 413, 422, 503))
catalogue = APIRouter(responses=documented(404, 422, 503))


@direct.post("/v1/score", **openapi.posted(ScoreRequest, schemas.Scores))
async def score(request: Request) -> Response:
    """Scores texts. An item that is at fault gets an error in its place."""
    return await _post(request, ScoreRequest, "texts", answers.score)


@direct.get("/v1/lookup", **openapi.LOOKUP_QUERY)
async def look_up_word(request: Request) -> Response:
    """Looks a word up. `word` may be repeated."""
    query = request.scope["query_string"]
    pairs = parse_qsl(query.decode(errors="replace"), keep_blank_values=True)
    fields: dict[str, Any] = dict(pairs)
    if fields.pop("word", None) is None:
        raise SentiglotError("`word` is required, as in /v1/lookup?language=de&word=Freude.")
    fields["words"] = [value for name, value in pairs if name == "word"]

    def job(visit: Visit) -> Response:
        asked = validate(LookupRequest, fields, "words", visit.settings)
        return respond(answers.look_up(visit, asked))

    return await service_of(request).run(job, len(query))


@direct.post("/v1/lookup", **openapi.posted(LookupRequest, schemas.Words))
async def look_up_words(request: Request) -> Response:
    """Looks many words up."""
    return await _post(request, LookupRequest, "words", answers.look_up)


@catalogue.get("/v1/languages", responses=openapi.answer(schemas.Languages))
async def list_languages(request: Request, release: Release = None) -> Response:
    """Every served language, with its sizes, its grade and whether its sources are open."""
    return await service_of(request).run(lambda visit: respond(languages.listing(visit, release)))


@catalogue.get("/v1/languages/{language}", responses=openapi.answer(schemas.LanguageCard))
async def describe_language(
    request: Request, language: Language, release: Release = None
) -> Response:
    """A language's sources, licences, methods and measured quality."""
    run = service_of(request).run
    return respond(await run(lambda visit: languages.card(visit, language, release)))


def _choice(
    lexicon: Lexicon = DEFAULT_LEXICON,
    format: Format = "tsv",
    min_strength: Annotated[float, Query(ge=0, le=1, description="Of the unsigned score.")] = 0.0,
    min_confidence: Annotated[float, Query(ge=0, le=1)] = 0.0,
) -> Choice:
    return Choice(lexicon, format, min_strength, min_confidence)


Chosen = Annotated[Choice, Depends(_choice)]


@catalogue.get(
    "/v1/languages/{language}/download",
    response_class=StreamingResponse,
    responses=openapi.file(dump.media_type for dump in DUMPS.values()),
)
async def download_lexicon(
    request: Request, language: Language, choice: Chosen, release: Release = None
) -> Response:
    """A whole lexicon, sorted by term. `und` has the emoji that all languages share."""
    return await download(service_of(request), language, choice, release, request.headers)


@catalogue.get(
    "/v1/download", response_class=StreamingResponse, responses=openapi.file(["application/zip"])
)
async def download_archive(request: Request, choice: Chosen, release: Release = None) -> Response:
    """Every language in one zip file, whose README has the licences and credits."""
    return await download(service_of(request), None, choice, release, request.headers)


def service_of(request: Request) -> Service:
    service: Service = request.scope["state"]["service"]
    return service


async def _post(
    request: Request, model: type[schemas.Options], items: str, answer: Callable[[Visit, Any], Any]
) -> Response:
    service = service_of(request)
    body = await service.uploads.read(request)

    def job(visit: Visit) -> Response:
        check_nesting(body, visit.settings)
        return respond(answer(visit, validate(model, parse(body), items, visit.settings)))

    return await service.run(job, len(body))
