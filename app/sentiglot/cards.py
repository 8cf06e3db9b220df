"""What is said of a language: its lexicons, grade, sources and methods."""

from typing import Any

from sentiglot.lexicon import DEFAULT_LEXICON
from sentiglot.records import Record
from sentiglot.releases import LexiconInfo
from sentiglot.releases.catalogue import Catalogue, is_open
from sentiglot.scoring.scorer import methods_of
from sentiglot.text.languages import name_of


class LanguageSummary(Record):
    """`lexicons` has their sizes. `open` is whether all sources allow commercial use."""

    __slots__ = ()
    code: str
    name: str
    lexicons: dict[str, int]
    grade: str | None
    open: bool


class LexiconCard(Record):
    """`about` has `sources` with their licences, `parameters` and measured `quality`."""

    __slots__ = ()
    size: int
    methods: list[str]
    open: bool
    about: dict[str, Any]


class LanguageCard(Record):
    """`methods`, `sources` and `quality` are the default lexicon's. `corrections` is a count."""

    __slots__ = ()
    release: str
    code: str
    name: str
    grade: str | None
    open: bool
    methods: list[str]
    sources: list[dict[str, Any]]
    quality: dict[str, Any]
    lexicons: dict[str, LexiconCard]
    corrections: int


def summaries(catalogue: Catalogue) -> list[LanguageSummary]:
    """Every served language."""
    return [
        LanguageSummary(
            code=code,
            name=name_of(code),
            lexicons={name: info.size for name, info in named.items()},
            grade=_grade(named),
            open=is_open(named),
        )
        for code, named in catalogue.languages.items()
    ]


def card(catalogue: Catalogue, tag: str) -> LanguageCard:
    """One language's sources, licences, methods and quality."""
    code = catalogue.require(tag)
    named, shared = catalogue.release.lexicons[code], catalogue.shared
    # A language that the user imported may have no lexicon of the default name.
    first = DEFAULT_LEXICON if DEFAULT_LEXICON in named else min(named, default=DEFAULT_LEXICON)
    default = catalogue.release.find(code, first)
    corrected = catalogue.release.corrections.get(code)
    lexicons = {
        name: LexiconCard(
            size=info.size,
            methods=methods_of(info.models, shared[name].models if name in shared else ()),
            open=info.open,
            about=info.about,
        )
        for name, info in named.items()
    }
    return LanguageCard(
        release=catalogue.id,
        code=code,
        name=name_of(code),
        grade=_grade(named),
        open=is_open(named),
        methods=lexicons[first].methods,
        sources=default.about.get("sources", []),
        quality=default.about.get("quality", {}),
        lexicons=lexicons,
        corrections=corrected.size if corrected else 0,
    )


def _grade(named: dict[str, LexiconInfo]) -> str | None:
    default = named.get(DEFAULT_LEXICON)
    return default.about.get("quality", {}).get("grade") if default else None
