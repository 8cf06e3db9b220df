"""What a caller gets back."""

from typing import Literal, NotRequired

# On Python 3.11 pydantic can describe only this one.
from typing_extensions import TypedDict

Label = Literal["positive", "negative", "neutral"]


class Match(TypedDict):
    """A span of the text that counted. `rule` names what turned `lexicon_score` into `score`."""

    term: str
    start: int
    end: int
    score: float
    lexicon_score: float | None
    contribution: float
    rule: str | None
    via: str | None
    glosses: list[str]


class Result(TypedDict):
    """A scored text. With `explain`, `baseline` and the contributions add up to `score`."""

    label: Label
    score: float
    language: str
    method: str
    positive: float
    negative: float
    coverage: float
    abstained: NotRequired[bool]
    baseline: NotRequired[float]
    matches: NotRequired[list[Match]]


class WordResult(TypedDict):
    """A word that was looked up. Only `word` and `label` have a value when it is unknown."""

    word: str
    score: float | None
    label: Label | Literal["unknown"]
    term: str | None
    kind: str | None
    via: str | None
    confidence: float | None
    support: int | None
    glosses: list[str]
    sources: list[str]
