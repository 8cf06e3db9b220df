"""Lexicons as files over HTTP: their headers, compression and revalidation."""

import re
import string
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from sentiglot.analyser import Analyser
from sentiglot.api import openapi
from sentiglot.api.lanes import Lane
from sentiglot.api.parameters import DownloadQuery, LanguagePath, refuse_query
from sentiglot.api.problems import documented
from sentiglot.api.schemas import Format, Formats
from sentiglot.api.service import service_of
from sentiglot.api.streams import Stream
from sentiglot.formats.dumps import DEFLATE_LEVEL, DUMPS
from sentiglot.formats.notice import Notice
from sentiglot.store import exports

# Proxies commonly allow 4 kB for all the headers of an answer.
_LONGEST_HEADER = 2000
_PLAIN = string.punctuation.replace("%", " ")
_REFUSED = re.compile(r"q=0(\.0*)?").fullmatch

router = APIRouter(responses=documented(404, 422, 503))


@router.get(
    "/v1/languages/{language}/download",
    response_class=StreamingResponse,
    responses=openapi.file(dump.media_type for dump in DUMPS.values()),
)
async def download_lexicon(
    request: Request, language: LanguagePath, query: Annotated[DownloadQuery, Query()]
) -> Response:
    """A whole lexicon, sorted by term. `und` has the emoji that all languages share."""
    return await _download(request, language, query)


@router.get(
    "/v1/download", response_class=StreamingResponse, responses=openapi.file(["application/zip"])
)
async def download_archive(request: Request, query: Annotated[DownloadQuery, Query()]) -> Response:
    """Every language in one zip file, whose README has the licences and credits."""
    return await _download(request, None, query)


@router.get("/v1/formats")
async def list_formats(request: Request) -> Formats:
    """The formats of downloads, and which entries each leaves out."""
    refuse_query(request)
    return {
        "formats": [
            Format(name=name, suffix=dump.suffix, note=dump.note or None)
            for name, dump in DUMPS.items()
        ]
    }


async def _download(request: Request, tag: str | None, query: DownloadQuery) -> Response:
    """One language's file, or without a tag the archive of all."""
    service = service_of(request)
    lane = service.lanes.downloads

    async def handler(analyser: Analyser) -> Response:
        service.require_database()
        job = partial(_answer, analyser, lane, tag, query, request.headers)
        return await service.lanes.run(job, is_slow=True)

    with lane.place():
        return await service.answer(query.release, handler)


def _answer(
    analyser: Analyser,
    lane: Lane,
    tag: str | None,
    query: DownloadQuery,
    asked: Mapping[str, str],
) -> Response:
    """`asked` has the headers of the request."""
    choice = exports.Choice(query.lexicon, query.format, query.min_strength, query.min_confidence)
    source = analyser.source
    catalogue = analyser.catalogue.only_open if query.open else analyser.catalogue
    if tag is None:
        export = exports.all_languages(source, catalogue, choice)
    else:
        export = exports.one_language(source, catalogue, catalogue.require(tag), choice)
    # The tag is weak, because it stands for the content under any compression.
    headers = {"ETag": f'W/"{export.id}"', "Vary": "Accept-Encoding", "Cache-Control": "no-cache"}
    held = {one.strip().removeprefix("W/") for one in asked.get("if-none-match", "").split(",")}
    if held & {"*", f'"{export.id}"'}:
        return Response(status_code=304, headers=headers)
    headers |= {
        "Content-Disposition": f'attachment; filename="{quote(export.name, safe="")}"',
        "Sentiglot-Release": export.notice.release,
        "Sentiglot-Licence": quote(export.notice.licence, _PLAIN)[:_LONGEST_HEADER],
        "Sentiglot-Credit": _credit(export.notice),
        "X-Content-Type-Options": "nosniff",
    }
    pieces: Iterable[bytes] = export.started().pieces
    if tag is not None and _takes_gzip(asked.get("accept-encoding", "")):
        pieces, headers["Content-Encoding"] = _gzipped(pieces), "gzip"
    return Stream(lane, filter(None, pieces), headers, export.media_type)


def _credit(notice: Notice) -> str:
    """Percent-encoded where it is not ASCII. A long list ends by saying where the rest is."""
    credits = [quote(credit, _PLAIN) for credit in notice.credits]
    shown = len(credits)
    while sum(len(credit) + 2 for credit in credits[:shown]) > _LONGEST_HEADER:
        shown -= 1
    rest = f"and {len(credits) - shown} more at /v1/languages/{notice.language}"
    return "; ".join(credits[:shown] + [rest] * (shown < len(credits)))


def _takes_gzip(accepted: str) -> bool:
    """
    >>> [_takes_gzip(text) for text in ("br, GZIP", "*", "gzip;q=0, *", "identity", "")]
    [True, True, False, False, False]
    """
    codings = (coding.partition(";") for coding in accepted.lower().replace(" ", "").split(","))
    allowed = {name: not _REFUSED(weight) for name, _, weight in codings}
    return allowed.get("gzip", allowed.get("*", False))


def _gzipped(pieces: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(DEFLATE_LEVEL, wbits=zlib.MAX_WBITS + 16)
    yield from map(packer.compress, pieces)
    yield packer.flush()
