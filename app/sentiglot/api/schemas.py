"""Requests and answers. Pydantic checks a request's options; its items are checked as they come."""

from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NotRequired

from pydantic import BaseModel, ConfigDict, Field, SkipValidation, create_model, with_config
from typing_extensions import TypedDict

from sentiglot.cards import LanguageSummary
from sentiglot.lexicons import DEFAULT_LEXICON, Kind
from sentiglot.options import LANGUAGE, LEXICON, OPTIONS, RELEASE, Option
from sentiglot.releases.grammar import GrammarEntry
from sentiglot.scoring.results import Detection, Failed, Result, WordResult
from sentiglot.summaries.options import SUMMARY_OPTIONS


@with_config(extra="forbid")
class Item(TypedDict):
    """A text with an id, which its result repeats, or with its own language or targets."""

    text: str
    id: NotRequired[str | int | None]
    language: NotRequired[str | None]
    targets: NotRequired[list[str] | dict[str, list[str]] | None]


@with_config(extra="forbid")
class SummaryItem(Item):
    """A text with its group and its time, and with a label if it is in a labelled sample."""

    group: NotRequired[str | int | None]
    time: NotRequired[str | float | None]
    label: NotRequired[str | int | None]


@cache
def names_of_fields(model: type[BaseModel]) -> Collection[str]:
    return model.model_fields.keys()


class Body(BaseModel):
    """The body of a request, whose list of items is in the field that `items_field` names."""

    model_config = ConfigDict(strict=True, extra="forbid")
    items_field: ClassVar[str] = "texts"


class _WithOptions(Body):
    def options(self) -> dict[str, Any]:
        """The options that the caller set."""
        return {name: getattr(self, name) for name in self.model_fields_set if name != "texts"}


def _with_fields(options: dict[str, tuple[Any, Option]]) -> Any:
    """A body with a field for each of the options."""
    fields: dict[str, Any] = {
        name: (type_, Field(option.default, description=option.description))
        for name, (type_, option) in options.items()
    }
    return create_model("WithOptions", __base__=_WithOptions, **fields)


if TYPE_CHECKING:
    _WithScoreOptions = _WithOptions
    _WithSummaryOptions = _WithOptions
else:
    _WithScoreOptions = _with_fields(OPTIONS)
    _WithSummaryOptions = _with_fields(OPTIONS | SUMMARY_OPTIONS)


class ScoreRequest(_WithScoreOptions):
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


class SummaryRequest(_WithSummaryOptions):
    """Texts to summarise."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "texts": [
                        {"text": "Delayed again", "group": "Delta", "time": "2026-03-01T10:00Z"},
                        {"text": "Lovely crew", "group": "Delta", "time": "2026-03-02T08:30Z"},
                    ],
                    "language": "en",
                    "every": "day",
                }
            ]
        }
    )

    texts: SkipValidation[list[str | SummaryItem]]


class LookupRequest(Body):
    """Words to look up."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"language": "de", "words": ["Freude", "xqz"]}]}
    )

    items_field = "words"

    words: SkipValidation[list[str]]
    language: str = Field(description=LANGUAGE)
    lexicon: str = Field(DEFAULT_LEXICON, description=LEXICON)
    release: str | None = Field(None, description=RELEASE)


class DetectRequest(Body):
    """Texts whose language is wanted."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"texts": ["Das ist nicht gut", "Habari nzuri sana"]}]}
    )

    texts: SkipValidation[list[str]]
    among: list[str] | None = Field(None, description="Choose among these languages alone.")
    release: str | None = Field(None, description=RELEASE)


class Detections(TypedDict):
    """One result for each text, in the order of the request."""

    release: str
    results: list[Detection | Failed]


class Scores(TypedDict):
    """One result for each text, in the order of the request."""

    release: str
    results: list[Result | Failed]


class Words(TypedDict):
    """One result for each word, in the order of the request."""

    release: str
    language: str
    results: list[WordResult | Failed]


class GrammarWords(TypedDict):
    """By role, and then by word."""

    release: str
    language: str
    words: list[GrammarEntry]


class Languages(TypedDict):
    """The served languages, by code."""

    release: str
    languages: list[LanguageSummary]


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
    """`total` and `histogram` count all that was found, the latter in equal bins from -1 to 1.

    `has_glosses` is false for a lexicon that no search in English can find anything in.
    """

    release: str
    language: str
    lexicon: str
    total: int
    histogram: list[int]
    has_glosses: bool
    entries: list[PageEntry]


class Format(TypedDict):
    """A format of downloads. `note` says which entries it leaves out, if any."""

    name: str
    suffix: str
    note: str | None


class Formats(TypedDict):
    """The formats of downloads."""

    formats: list[Format]


class Methods(TypedDict):
    """The methods that this service can run. A language's card says which of them it has."""

    methods: list[str]


class OwnName(TypedDict):
    """`tags` are the codes in common use, with the BCP 47 tag first.

    `names` are its usual names in English, in lower case. `speakers` is 0 where it is not known.
    """

    code: str
    tags: list[str]
    own_name: str | None
    names: list[str]
    speakers: int


class OwnNames(TypedDict):
    """The served languages, by code."""

    release: str
    languages: list[OwnName]


class Health(TypedDict):
    """While `database` is false, only languages that are in memory answer."""

    status: Literal["ok"]
    release: str
    database: bool
