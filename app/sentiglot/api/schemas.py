"""Requests and answers. Pydantic checks a request's options; its items are checked as they come."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import BaseModel, ConfigDict, Field, SkipValidation, with_config
from typing_extensions import TypedDict

from sentiglot.lexicon import DEFAULT_LEXICON
from sentiglot.scoring.results import Result, WordResult
from sentiglot.scoring.scorer import METHODS

LANGUAGE = "A BCP 47 tag or ISO 639 code, such as `de`, `deu` or `pt-BR`."
LEXICON = "`combined`, or another that /v1/languages lists for the language."
RELEASE = "Answer from this release instead of the current one."


class Problem(TypedDict):
    """An error, as in RFC 9457. `code` is for programs, and `detail` names the fault and fix."""

    type: str
    title: str
    status: int
    code: str
    detail: str


@with_config(extra="forbid")
class Item(TypedDict):
    """A text with an id, which its result repeats, or with a language of its own."""

    text: str
    id: NotRequired[str | int | None]
    language: NotRequired[str | None]


class Options(BaseModel):
    """What every request for answers may say."""

    model_config = ConfigDict(strict=True, extra="forbid")

    lexicon: str = Field(DEFAULT_LEXICON, description=LEXICON)
    release: str | None = Field(None, description=RELEASE)


class ScoreRequest(Options):
    """Texts to score."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"texts": ["Das ist nicht gut"], "language": "de", "explain": True},
                {"texts": ["What a lovely day", {"id": "7", "text": "nzuri", "language": "sw"}]},
            ]
        }
    )

    texts: SkipValidation[list[str | Item]]
    language: str | None = Field(None, description=f"{LANGUAGE} Without one, it is detected.")
    method: str = Field("auto", json_schema_extra={"enum": list(METHODS)})
    neutral: bool = Field(True, description="With false, every label is positive or negative.")
    explain: bool = Field(False, description="Adds the matches behind each score.")
    offsets: Literal["codepoints", "utf16"] = "codepoints"
    overrides: dict[str, Annotated[float, Field(ge=-1, le=1)] | None] | None = Field(
        None, description="Scores for terms, in this request alone. null silences a term."
    )


class LookupRequest(Options):
    """Words to look up."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"language": "de", "words": ["Freude", "xqz"]}]}
    )

    words: SkipValidation[list[str]]
    language: str = Field(description=LANGUAGE)


class Scored(Result):
    """A scored text. `language_confidence` comes with a language that was detected."""

    id: NotRequired[str | int]
    language_confidence: NotRequired[float]


class Failed(TypedDict):
    """Stands in the place of an item that is at fault."""

    error: Problem
    id: NotRequired[str | int]


class Scores(TypedDict):
    """One result for each text, in the order of the request."""

    release: str
    results: list[Scored | Failed]


class Words(TypedDict):
    """One result for each word, in the order of the request."""

    release: str
    language: str
    results: list[WordResult | Failed]


class LanguageSummary(TypedDict):
    """`lexicons` has their sizes. `open` is whether all sources allow commercial use."""

    code: str
    name: str
    lexicons: dict[str, int]
    grade: str | None
    open: bool


class Languages(TypedDict):
    """The served languages, by code."""

    release: str
    languages: list[LanguageSummary]


class LexiconCard(TypedDict):
    """`about` has `sources` with their licences, `parameters` and measured `quality`."""

    size: int
    methods: list[str]
    open: bool
    about: dict[str, Any]


class LanguageCard(TypedDict):
    """`methods`, `sources` and `quality` are the default lexicon's. `corrections` is a count."""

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


class Health(TypedDict):
    """While `database` is false, only languages that are in memory answer."""

    status: Literal["ok"]
    release: str
    database: bool
