"""What is said of languages, and their lexicons as files."""

from itertools import chain, islice
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from app.api.schemas import LanguageCard, Languages, LanguageSummary, LexiconCard
from app.api.service import Visit
from app.formats.dumps import dump_format
from app.lexicon import DEFAULT_LEXICON
from app.store import LexiconInfo
from app.store.catalogue import is_open
from app.text.languages import name_of


def listing(visit: Visit, release: str | None) -> Languages:
    """Every served language."""
    visit.slow()
    visit.pin(release)
    served = visit.catalogue.languages
    return {
        "release": visit.catalogue.id,
        "languages": list(map(_summary, served, served.values())),
    }


def card(visit: Visit, tag: str, release: str | None) -> LanguageCard:
    """One language's sources, licences, methods and quality."""
    visit.pin(release)
    code = visit.language(tag)
    default = visit.catalogue.release.find(code, DEFAULT_LEXICON)
    named = visit.catalogue.release.lexicons[code]
    lexicons: dict[str, LexiconCard] = {
        name: {
            "size": info.size,
            "methods": visit.scorer(code, name).methods,
            "open": info.open,
            "about": info.about,
        }
        for name, info in named.items()
    }
    return {
        "release": visit.catalogue.id,
        "code": code,
        "name": name_of(code),
        "grade": _grade(named),
        "open": is_open(named),
        "methods": lexicons[DEFAULT_LEXICON]["methods"],
        "sources": default.about.get("sources", []),
        "quality": default.about.get("quality", {}),
        "lexicons": lexicons,
    }


def download(
    visit: Visit, tag: str, name: str, format_: str, release: str | None
) -> StreamingResponse:
    """A lexicon as a file. However slow the client, it holds one page and no connection."""
    visit.pin(release)
    dump = dump_format(format_)
    info = visit.catalogue.release.find(visit.language(tag), name)
    pages = visit.store().pages(visit.catalogue.release, info)
    # The first page is read now, while a fault can still become a status.
    first = list(islice(pages, 1))
    file = quote(f"{info.language}-{info.name}.{dump.suffix}", safe="")
    headers = {
        "Content-Disposition": f'attachment; filename="{file}"',
        "Sentiglot-Release": visit.catalogue.id,
    }
    return StreamingResponse(dump.write(chain(first, pages)), 200, headers, dump.media_type)


def _summary(code: str, named: dict[str, LexiconInfo]) -> LanguageSummary:
    return {
        "code": code,
        "name": name_of(code),
        "lexicons": {name: info.size for name, info in named.items()},
        "grade": _grade(named),
        "open": is_open(named),
    }


def _grade(named: dict[str, LexiconInfo]) -> str | None:
    default = named.get(DEFAULT_LEXICON)
    return default.about.get("quality", {}).get("grade") if default else None
