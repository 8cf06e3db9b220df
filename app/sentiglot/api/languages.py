"""What is said of languages."""

from sentiglot.api.schemas import LanguageCard, Languages, LanguageSummary, LexiconCard
from sentiglot.api.service import Visit
from sentiglot.lexicon import DEFAULT_LEXICON
from sentiglot.releases.catalogue import is_open
from sentiglot.scoring.scorer import methods_of
from sentiglot.store import LexiconInfo
from sentiglot.text.languages import name_of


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
    named = visit.catalogue.release.lexicons[code]
    # A language that the user imported may have no lexicon of the default name.
    first = DEFAULT_LEXICON if DEFAULT_LEXICON in named else min(named, default=DEFAULT_LEXICON)
    default = visit.catalogue.release.find(code, first)
    corrected = visit.catalogue.release.corrections.get(code)
    shared = visit.catalogue.shared
    lexicons: dict[str, LexiconCard] = {
        name: {
            "size": info.size,
            "methods": methods_of(info.models, shared[name].models if name in shared else ()),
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
        "methods": lexicons[first]["methods"],
        "sources": default.about.get("sources", []),
        "quality": default.about.get("quality", {}),
        "lexicons": lexicons,
        "corrections": corrected.size if corrected else 0,
    }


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
