"""The routes that describe languages, and page through a lexicon's entries."""

from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any

import langcodes
from fastapi import APIRouter, Query, Request, Response

from sentiglot import cards
from sentiglot.analyser import Analyser
from sentiglot.api.bodies import respond
from sentiglot.api.lanes import SMALL
from sentiglot.api.parameters import EntriesQuery, LanguagePath, OpenQuery, ReleaseQuery
from sentiglot.api.problems import documented
from sentiglot.api.schemas import EntryPage, GrammarWords, Languages, Methods, OwnName, OwnNames
from sentiglot.api.service import service_of
from sentiglot.errors import UnavailableError
from sentiglot.options import METHODS
from sentiglot.store import browsing

router = APIRouter(responses=documented(404, 422, 503))


@router.get("/v1/languages", response_model=Languages)
async def list_languages(request: Request, query: Annotated[OpenQuery, Query()]) -> Response:
    """Every served language, with its sizes, its grade and whether its sources are open."""

    def listing(analyser: Analyser) -> Languages:
        return {"release": analyser.release, "languages": analyser.languages(open=query.open)}

    return await _describe(request, query, listing)


@router.get("/v1/languages/{language}", response_model=cards.LanguageCard)
async def describe_language(
    request: Request, language: LanguagePath, query: Annotated[ReleaseQuery, Query()]
) -> Response:
    """A language's sources, licences, methods and measured quality."""
    return await _describe(
        request, query, lambda analyser: cards.card(analyser.source, analyser.catalogue, language)
    )


@router.get("/v1/languages/{language}/grammar", response_model=GrammarWords)
async def list_grammar(
    request: Request, language: LanguagePath, query: Annotated[ReleaseQuery, Query()]
) -> Response:
    """A language's negators, contrasts and other grammar words, and where each comes from."""

    def listing(analyser: Analyser) -> GrammarWords:
        code = analyser.catalogue.require(language)
        return {"release": analyser.release, "language": code, "words": analyser.grammar(code)}

    return await _describe(request, query, listing)


@router.get("/v1/language-names", response_model=OwnNames)
async def list_own_names(request: Request, query: Annotated[ReleaseQuery, Query()]) -> Response:
    """What each served language calls itself, its other names in English, and its usual tags."""

    def names(analyser: Analyser) -> OwnNames:
        codes = analyser.catalogue.languages
        return {"release": analyser.release, "languages": list(map(own_name, codes))}

    return await _describe(request, query, names)


@router.get("/v1/methods", response_model=Methods)
async def list_methods(request: Request, query: Annotated[ReleaseQuery, Query()]) -> Response:
    """Every method, but for those that need an encoder where none is installed."""

    def methods(analyser: Analyser) -> Methods:
        return {"methods": [method for method in METHODS if _can_run(analyser, method)]}

    return await _describe(request, query, methods)


@router.get("/v1/languages/{language}/entries", response_model=EntryPage)
async def browse_entries(
    request: Request, language: LanguagePath, query: Annotated[EntriesQuery, Query()]
) -> Response:
    """A page of a lexicon's entries, with a histogram of all that were found."""
    service = service_of(request)

    async def handler(analyser: Analyser) -> Response:
        job = partial(_search, analyser, language, query)
        # A search reads the whole lexicon, so it waits in the bounded queue of batches.
        return await service.run(job, analyser, [language], query.lexicon, size=SMALL + 1)

    return await service.answer(query.release, handler)


async def _describe(
    request: Request, query: ReleaseQuery, describe: Callable[[Analyser], Any]
) -> Response:
    service = service_of(request)

    async def handler(analyser: Analyser) -> Response:
        return await service.lanes.run(lambda: respond(describe(analyser)), is_slow=True)

    return await service.answer(query.release, handler)


def _can_run(analyser: Analyser, method: str) -> bool:
    try:
        analyser.batch([], {"method": method})
    except UnavailableError:
        return False
    return True


def _search(analyser: Analyser, language: str, query: EntriesQuery) -> Response:
    scorer = analyser.scorer(language, query.lexicon)
    found = browsing.search(scorer.vocabulary, query.prefix, query.gloss)
    histogram, page = found.histogram(), found.page(query.order, query.offset, query.limit)
    return respond(
        {
            "release": analyser.release,
            "language": scorer.language,
            "lexicon": query.lexicon,
            "total": sum(histogram),
            "histogram": histogram,
            "has_glosses": any(scorer.vocabulary.entries.glosses()),
            "entries": [entry._asdict() for entry in page],
        }
    )


@cache
def own_name(code: str) -> OwnName:
    """CLDR files a default member, such as swh, under its macrolanguage.

    >>> own_name("swh")["tags"], own_name("swh")["own_name"]
    (['sw', 'swa'], 'Kiswahili')
    >>> "farsi" in own_name("pes")["names"], own_name("arz")["own_name"]
    (True, None)
    """
    # These tables take a third of a second to load, which start-up should not wait for.
    from language_data.names import code_to_names

    from sentiglot.text.language_names import codes_of, names_of, speakers

    tag = langcodes.standardize_tag(code, macro=True)
    others = [other for other in codes_of(code) if other != code]
    return {
        "code": code,
        "tags": [*dict.fromkeys([tag, *others])],
        "own_name": code_to_names(tag).get(tag),
        "names": list(names_of(code)),
        "speakers": speakers(code),
    }
