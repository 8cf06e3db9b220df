"""What a caller gets back, in Python and over HTTP alike."""

from http import HTTPStatus
from typing import Any, Literal, Self

from sentiglot.errors import SentiglotError
from sentiglot.records import Record

Label = Literal["positive", "negative", "neutral"]

# The titles of RFC 9110, which Python has only from 3.13.
_RENAMED_STATUSES = {413: "Content Too Large", 422: "Unprocessable Content"}


class Cause(Record):
    """The negator, conjunction or other span that made a rule change a match."""

    __slots__ = ()
    rule: str
    term: str
    start: int
    end: int
    glosses: list[str]


class Match(Record):
    """A span of the text that counted. `rule` names what turned `lexicon_score` into `score`."""

    __slots__ = ()
    term: str
    start: int
    end: int
    score: float
    lexicon_score: float | None
    contribution: float
    rule: str | None
    causes: list[Cause]
    via: str | None
    glosses: list[str]


class Probabilities(Record):
    """How likely each class is. The three add up to 1."""

    __slots__ = ()
    negative: float
    neutral: float
    positive: float


class Place(Record):
    """A stretch of the text as it was sent."""

    __slots__ = ()
    start: int
    end: int


class Sentence(Place):
    """A sentence, scored by itself."""

    __slots__ = ()
    label: Label
    score: float
    probabilities: Probabilities


class TargetResult(Record):
    """The sentiment toward a target, from the `clauses` that speak of it.

    `mentions` are where the text names it. With `explain`, `matches` are those that counted.
    """

    __slots__ = ()
    target: str
    label: Label
    score: float
    probabilities: Probabilities
    mentions: list[Place]
    clauses: list[Place]
    matches: list[Match] | None = None


class Result(Record):
    """A scored text. With `explain`, `baseline` and the contributions add up to `score`.

    Under `contextual`, `context` is one more term of that sum: what the encoder added.
    `language_confidence` comes with a language that was detected, and `id` with an item's own.
    """

    __slots__ = ()
    label: Label
    score: float
    probabilities: Probabilities
    language: str
    method: str
    positive: float
    negative: float
    coverage: float
    abstained: bool = False
    baseline: float | None = None
    context: float | None = None
    matches: list[Match] | None = None
    sentences: list[Sentence] | None = None
    mixed: bool | None = None
    targets: list[TargetResult] | None = None
    language_confidence: float | None = None
    id: str | int | None = None

    # So that `result.error` tells any result from a `Failed`.
    error = None


class WordResult(Record):
    """A word that was looked up. Only `word` and `label` have a value when it is unknown."""

    __slots__ = ()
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

    error = None


class Candidate(Record):
    """A language that a text may be in. The confidence runs from 0 to 1."""

    __slots__ = ()
    language: str
    confidence: float


class Detection(Candidate):
    """A text's likeliest language, or `und` if it does not tell, and the runners-up."""

    __slots__ = ()
    others: list[Candidate]

    error = None


class Problem(Record):
    """An error, as in RFC 9457. `code` is for programs, and `detail` names the fault and fix."""

    __slots__ = ()
    type: str
    title: str
    status: int
    code: str
    detail: str

    @classmethod
    def of(cls, status: int, code: str, detail: str) -> Self:
        title = status_title(status)
        return cls(type="about:blank", title=title, status=status, code=code, detail=detail)


class Failed(Record):
    """Stands in the place of an item that is at fault."""

    __slots__ = ()
    error: Problem
    id: str | int | None = None

    @classmethod
    def of(cls, error: SentiglotError) -> Self:
        return cls(error=Problem.of(error.status, error.code, str(error)))

    def __getattr__(self, name: str) -> Any:
        """The fields of the result that it stands for, such as `label`, are None."""
        if any(name in kind.field_types for kind in (Result, WordResult, Detection)):
            return None
        raise AttributeError(name)


def status_title(status: int) -> str:
    """The name of an HTTP status."""
    return _RENAMED_STATUSES.get(status) or HTTPStatus(status).phrase
