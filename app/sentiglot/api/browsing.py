"""Routes for browsing: a lexicon's entries by the page, and the languages' own names."""

from functools import cache
from typing import Annotated, Any

import iso639
import langcodes
from fastapi import APIRouter, Query, Request, Response
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from sentiglot.api import openapi
from sentiglot.api.bodies import respond
from sentiglot.api.lanes import SMALL
from sentiglot.api.problems import documented
from sentiglot.api.routes import Language, Lexicon, Release, service_of
from sentiglot.api.service import Visit
from sentiglot.lexicon import DEFAULT_LEXICON, Kind
from sentiglot.store import browsing

_LARGEST_PAGE = 500
_LONGEST_QUERY = 500


class PageEntry(TypedDict):
    """One term of a lexicon."""

    term: str
    score: float
    kind: Kind
    confidence: float
    support: int
    strong: bool
    glosses: list[str]
    sources: list[str]


class EntryPage(TypedDict):
    """`total` and `histogram` count all that was found, the latter in equal bins from -1 to 1."""

    release: str
    language: str
    lexicon: str
    total: int
    histogram: list[int]
    entries: list[PageEntry]


class OwnName(TypedDict):
    """`tags` are the codes in common use, with the BCP 47 tag first."""

    code: str
    tags: list[str]
    own_name: str | None


class OwnNames(TypedDict):
    """The served languages, by code."""

    release: str
    languages: list[OwnName]


router = APIRouter(responses=documented(404, 422, 503))


def definitions() -> dict[str, Any]:
    """The schemas of these routes, for the OpenAPI document."""
    either = TypeAdapter[Any](EntryPage | OwnNames)
    return dict(either.json_schema(ref_template="#/components/schemas/{model}")["$defs"])


@router.get("/v1/languages/{language}/entries", responses=openapi.answer(EntryPage))
async def browse_entries(
    request: Request,
    language: Language,
    lexicon: Lexicon = DEFAULT_LEXICON,
    prefix: Annotated[str, Query(max_length=_LONGEST_QUERY, description="Of the term.")] = "",
    gloss: Annotated[str, Query(max_length=_LONGEST_QUERY, description="In English.")] = "",
    order: browsing.Order = "strength",
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=0, le=_LARGEST_PAGE)] = 50,
    release: Release = None,
) -> Response:
    """A page of a lexicon's entries, with a histogram of all that were found."""

    def job(visit: Visit) -> Response:
        visit.pin(release)
        visit.catalogue.check_name(lexicon)
        code = visit.language(language)
        found = browsing.search(visit.scorer(code, lexicon).vocabulary, prefix, gloss)
        histogram = found.histogram()
        return respond(
            {
                "release": visit.catalogue.id,
                "language": code,
                "lexicon": lexicon,
                "total": sum(histogram),
                "histogram": histogram,
                "entries": [e._asdict() for e in found.page(order, offset, limit)],
            }
        )

    # A search reads the whole lexicon, so it waits in the bounded queue of batches.
    return await service_of(request).run(job, SMALL + 1)


@router.get("/v1/language-names", responses=openapi.answer(OwnNames))
async def list_own_names(request: Request, release: Release = None) -> Response:
    """What each served language calls itself, where Unicode's CLDR says, and its usual tags."""

    def job(visit: Visit) -> OwnNames:
        visit.slow()
        visit.pin(release)
        names = list(map(own_name, visit.catalogue.languages))
        return {"release": visit.catalogue.id, "languages": names}

    return respond(await service_of(request).run(job))


@cache
def own_name(code: str) -> OwnName:
    """CLDR files a default member, such as swh, under its macrolanguage.

    >>> own_name("swh")
    {'code': 'swh', 'tags': ['sw'], 'own_name': 'Kiswahili'}
    >>> own_name("tgl")["tags"], own_name("arz")["own_name"]
    (['fil', 'tl'], None)
    """
    from language_data.names import code_to_names  # type: ignore[import-untyped]

    tag = langcodes.standardize_tag(code, macro=True)
    tags = filter(None, (tag, iso639.Language.from_part3(code).part1))
    return {"code": code, "tags": [*dict.fromkeys(tags)], "own_name": code_to_names(tag).get(tag)}
