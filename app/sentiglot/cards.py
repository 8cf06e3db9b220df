"""What is said of a language: its lexicons, grade, sources and methods."""

from typing import Any

from sentiglot.contextual import CONTEXTUAL_METHODS
from sentiglot.lexicons import DEFAULT_LEXICON
from sentiglot.records import Record
from sentiglot.releases import LexiconInfo, LexiconSource
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.heads import encoder_answers
from sentiglot.releases.sizes import sizes
from sentiglot.scoring.scorer import methods_of
from sentiglot.text.languages import name_of


class LanguageSummary(Record):
    """`lexicons` has their sizes. `open` is whether all of them allow commercial use."""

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
    """`methods`, `sources` and `quality` are the default lexicon's. `corrections` is a count.

    `methods` has `contextual` and `cascade` if the encoder answers in the language. `contextual`
    has the figures behind that choice, where it was measured.
    """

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
    contextual: dict[str, Any] | None


def summaries(source: LexiconSource, catalogue: Catalogue) -> list[LanguageSummary]:
    """Every served language."""
    size_of = sizes(source, catalogue)
    return [
        LanguageSummary(
            code=code,
            name=name_of(code),
            lexicons={name: size_of[info.id] for name, info in named.items()},
            grade=_grade(named),
            open=_is_open(named),
        )
        for code, named in catalogue.languages.items()
    ]


def card(source: LexiconSource, catalogue: Catalogue, tag: str) -> LanguageCard:
    """One language's sources, licences, methods and quality."""
    code = catalogue.require(tag)
    named, shared = catalogue.release.lexicons[code], catalogue.shared
    # A language that the user imported may have no lexicon of the default name.
    first = DEFAULT_LEXICON if DEFAULT_LEXICON in named else min(named, default=DEFAULT_LEXICON)
    default = catalogue.release.find(code, first)
    corrected = catalogue.release.corrections.get(code)
    lexicons = {
        name: LexiconCard(
            size=sizes(source, catalogue)[info.id],
            methods=[
                *methods_of(info.models, shared[name].models if name in shared else ()),
                *(CONTEXTUAL_METHODS if encoder_answers(catalogue, code, name) else ()),
            ],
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
        open=_is_open(named),
        methods=lexicons[first].methods,
        sources=default.about.get("sources", []),
        quality=default.about.get("quality", {}),
        lexicons=lexicons,
        corrections=corrected.size if corrected else 0,
        contextual=catalogue.head.about["languages"].get(code) if catalogue.head else None,
    )


def _is_open(named: dict[str, LexiconInfo]) -> bool:
    return all(info.open for info in named.values())


def _grade(named: dict[str, LexiconInfo]) -> str | None:
    default = named.get(DEFAULT_LEXICON)
    return default.about.get("quality", {}).get("grade") if default else None
