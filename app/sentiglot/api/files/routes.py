"""Each route takes the file's bytes as its body, and does its work in the lane of files."""

import json
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import PurePosixPath
from typing import Annotated, Any, get_args
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from typing_extensions import TypedDict

from sentiglot.analyser import Analyser
from sentiglot.api.files.columns import Columns, describe
from sentiglot.api.files.parameters import Encoding, ReadingQuery, ReportQuery, ScoredFileQuery
from sentiglot.api.files.report import Report
from sentiglot.api.files.scored import scored_file
from sentiglot.api.files.upload import TOO_LARGE, Upload
from sentiglot.api.parameters import refuse_query
from sentiglot.api.problems import documented, problem
from sentiglot.api.service import service_of
from sentiglot.api.streams import Stream
from sentiglot.errors import SentiglotError, UnavailableError
from sentiglot.formats.dumps import DUMPS
from sentiglot.formats.writers import WRITERS
from sentiglot.options import shown

_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_TAKES_FILE = {"requestBody": {"required": True, "content": _BYTES}}
_LINES = DUMPS["jsonl"].media_type
# Without the second, nginx holds back the lines that tell of progress.
_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}

router = APIRouter(prefix="/v1/files", responses=documented(400, 404, 413, 422, 503))


class FileOptions(TypedDict):
    """The limits on a file, and the values of `encoding` and `format`."""

    max_bytes: int
    max_rows: int
    encodings: list[str]
    formats: list[str]


@router.get("")
async def describe_file_options(request: Request) -> FileOptions:
    """What the routes for files take."""
    refuse_query(request)
    settings = service_of(request).settings
    return FileOptions(
        max_bytes=settings.max_file_bytes,
        max_rows=settings.max_file_rows,
        encodings=list(get_args(Encoding)),
        formats=list(WRITERS),
    )


@router.post("/columns", response_model=Columns, openapi_extra=_TAKES_FILE)
async def read_columns(request: Request, query: Annotated[ReadingQuery, Query()]) -> Response:
    """A file's columns and first rows, with a guess at which hold texts, times and groups."""

    def answer(_: Analyser, upload: Upload) -> Response:
        return Response(_line(describe(upload)), 200, _HEADERS, "application/json")

    return await _with_file(request, query, answer)


@router.post(
    "/summarise",
    response_class=StreamingResponse,
    responses={200: {"content": {_LINES: {}}}},
    openapi_extra=_TAKES_FILE,
)
async def summarise_file(request: Request, query: Annotated[ReportQuery, Query()]) -> Response:
    """JSON Lines: `progress` after each batch of rows, and last the `report` or an `error`."""

    def answer(analyser: Analyser, upload: Upload) -> Response:
        lines = _steps(Report(analyser, upload, query))
        return Stream(service_of(request).lanes.files, lines, _HEADERS, _LINES)

    return await _with_file(request, query, answer)


@router.post(
    "/score",
    response_class=StreamingResponse,
    responses={200: {"content": {DUMPS[name].media_type: {} for name in WRITERS}}},
    openapi_extra=_TAKES_FILE,
)
async def score_file(request: Request, query: Annotated[ScoredFileQuery, Query()]) -> Response:
    """The file's own columns, and then each row's `label` and `score`."""
    if query.format not in WRITERS:
        raise UnavailableError(f"{shown(query.format)} is not a format. Use {', '.join(WRITERS)}.")
    name = quote(f"{PurePosixPath(query.name).stem}-scored.{query.format}", safe="")
    headers = _HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'}

    def answer(analyser: Analyser, upload: Upload) -> Response:
        pieces = scored_file(analyser, upload, query)
        # The first piece is made now, while a fault can still become the answer.
        started = filter(None, chain([next(pieces)], pieces))
        lane, media_type = service_of(request).lanes.files, DUMPS[query.format].media_type
        return Stream(lane, started, headers, media_type)

    return await _with_file(request, query, answer)


async def _with_file(
    request: Request, query: ReadingQuery, answer: Callable[[Analyser, Upload], Response]
) -> Response:
    service = service_of(request)
    upload = Upload(await service.files.read(request, TOO_LARGE), query, service.settings)
    lane = service.lanes.files
    with lane.place():
        return await service.answer(query.release, lambda now: lane.call(answer, now, upload))


def _steps(report: Report) -> Iterator[bytes]:
    try:
        for done in chain([0], report.score()):
            yield _line({"progress": {"done": done, "rows": len(report.rows)}})
        yield _line({"report": report.finished()})
    except SentiglotError as error:
        yield _line({"error": problem(error)})


def _line(content: Any) -> bytes:
    """Unlike orjson, `json` can write the half emoji at the end of a clipped tweet."""
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"
