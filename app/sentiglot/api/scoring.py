"""The routes that score and summarise texts, look words up and detect languages."""

from collections.abc import Callable, Coroutine
from functools import partial
from inspect import signature
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from sentiglot.analyser import Analyser
from sentiglot.api import metrics, openapi
from sentiglot.api.bodies import parse_request, respond
from sentiglot.api.parameters import LookupQuery, refuse_query
from sentiglot.api.problems import documented
from sentiglot.api.schemas import (
    Body,
    Detections,
    DetectRequest,
    LookupRequest,
    ScoreRequest,
    Scores,
    SummaryRequest,
    Words,
)
from sentiglot.api.service import Service, service_of
from sentiglot.batch import Batch
from sentiglot.options import check_count
from sentiglot.summaries.results import Summary
from sentiglot.summaries.rows import Rows
from sentiglot.summaries.summariser import Summariser

B = TypeVar("B", bound=Body)


class _RequestOnlyRoute(APIRoute):
    """Calls a function that takes only the request without first searching for its parameters."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        if self.dependencies or list(signature(self.endpoint).parameters) != ["request"]:
            return super().get_route_handler()
        return self.endpoint


router = APIRouter(
    responses=documented(400, 404, 413, 422, 503),
    route_class=_RequestOnlyRoute,
    generate_unique_id_function=openapi.operation_id,
)


@router.post("/v1/score", response_model=Scores, openapi_extra=openapi.body(ScoreRequest))
async def score(request: Request) -> Response:
    """Scores texts. An item that is at fault gets an error in its place."""
    service = service_of(request)
    asked, size = await _read(request, ScoreRequest)
    options = asked.options()

    async def handler(analyser: Analyser) -> Response:
        def prepare() -> Batch:
            batch = analyser.batch(asked.texts, options)
            batch.detect()
            return batch

        def finish() -> Response:
            results = batch.score()
            metrics.texts.inc(len(results))
            return respond({"release": analyser.release, "results": results})

        # Only once the languages are known can we tell how many lexicons have to be loaded.
        is_slow = options.get("language") is None and not analyser.can_detect_at_once
        batch = await service.lanes.run(prepare, size, is_slow=is_slow)
        is_slow, method = bool(options.get("overrides")), options.get("method")
        return await service.run(
            finish, analyser, batch.languages, batch.lexicon, size, is_slow, method
        )

    return await service.answer(options.get("release"), handler)


@router.post("/v1/summarise", response_model=Summary, openapi_extra=openapi.body(SummaryRequest))
async def summarise(request: Request) -> Response:
    """Shares and drivers for each group and period. Items that are at fault are in `errors`."""
    service = service_of(request)
    asked, size = await _read(request, SummaryRequest)
    options = asked.options()

    async def handler(analyser: Analyser) -> Response:
        def job() -> Response:
            # As one batch, the request is held to the limits as a whole.
            summary = Summariser(analyser, options).summarise([Rows.of(asked.texts)])
            metrics.texts.inc(len(asked.texts))
            return respond(summary)

        return await service.lanes.run(job, size, is_slow=True, method=options.get("method"))

    return await service.answer(options.get("release"), handler)


@router.get("/v1/lookup", response_model=Words, openapi_extra=openapi.query(LookupQuery))
@router.head("/v1/lookup", include_in_schema=False)
async def look_up_word(request: Request) -> Response:
    """Looks a word up. `word` may be repeated."""
    service, query = service_of(request), request.scope["query_string"]
    asked = LookupQuery.parse(query)
    check_count(len(asked.word), service.settings.max_items, "words")
    return await _look_up(service, asked.word, asked, len(query))


@router.post("/v1/lookup", response_model=Words, openapi_extra=openapi.body(LookupRequest))
async def look_up_words(request: Request) -> Response:
    """Looks many words up."""
    asked, size = await _read(request, LookupRequest)
    return await _look_up(service_of(request), asked.words, asked, size)


@router.post("/v1/detect", response_model=Detections, openapi_extra=openapi.body(DetectRequest))
async def detect(request: Request) -> Response:
    """Tells each text's language, with a confidence and the runners-up."""
    asked, size = await _read(request, DetectRequest)
    service = service_of(request)

    async def handler(analyser: Analyser) -> Response:
        def job() -> Response:
            results = analyser.detect(asked.texts, among=asked.among)
            return respond({"release": analyser.release, "results": results})

        is_slow = bool(asked.among) or not analyser.can_detect_at_once
        return await service.lanes.run(job, size, is_slow=is_slow)

    return await service.answer(asked.release, handler)


async def _look_up(
    service: Service, words: list[str], asked: LookupRequest | LookupQuery, size: int
) -> Response:
    def job(analyser: Analyser) -> Response:
        results = analyser.lookup(words, asked.language, lexicon=asked.lexicon)
        metrics.words.inc(len(results))
        code = analyser.catalogue.require(asked.language)
        return respond({"release": analyser.release, "language": code, "results": results})

    async def handler(analyser: Analyser) -> Response:
        tags = [asked.language]
        return await service.run(partial(job, analyser), analyser, tags, asked.lexicon, size)

    return await service.answer(asked.release, handler)


async def _read(request: Request, model: type[B]) -> tuple[B, int]:
    """A request's body, and its size in bytes.

    FastAPI's own reading has no limit on size, and is several times slower on a large batch.
    """
    service = service_of(request)
    refuse_query(request)
    body = await service.uploads.read(request)
    parse = partial(parse_request, body, model, service.settings)
    return await service.lanes.run(parse, len(body)), len(body)
