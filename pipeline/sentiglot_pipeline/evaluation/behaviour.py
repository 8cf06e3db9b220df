"""A behavioural suite in the manner of CheckList: sentences by kind, each with its right label."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sentiglot.analyser import Analyser
from sentiglot.errors import SentiglotError
from sentiglot.formats.cells import fold
from sentiglot.formats.table import TableFile, open_table
from sentiglot.lexicons import DEFAULT_LEXICON
from sentiglot.text.languages import resolve
from sentiglot_pipeline.corpora.labelled import LABELS, Labelled
from sentiglot_pipeline.evaluation.report import table

_SUITE = Path(__file__).parents[1] / "data" / "behaviour"
# The labels that meet each expectation. "No complaints" may fairly be neutral or positive.
_RIGHT_LABELS = {
    "positive": {"positive"},
    "negative": {"negative"},
    "neutral": {"neutral"},
    "not negative": {"positive", "neutral"},
}
_DETECTED = "(detected)"


class Case(NamedTuple):
    """A row of the suite. An empty language asks for detection."""

    group: str
    kind: str
    language: str
    text: str
    expected: str


class Outcome(NamedTuple):
    """The answer to a case. One that could not be scored has only an error, and counts as wrong."""

    case: Case
    label: str = ""
    score: float | None = None
    language: str = ""
    error: str = ""

    @property
    def is_right(self) -> bool:
        return self.label in _RIGHT_LABELS[self.case.expected]


def suite_file(split: str) -> TableFile:
    """The part of the suite that is named `train` or `dev`."""
    return TableFile(_SUITE / f"{split}.tsv")


def read_cases(file: TableFile) -> list[Case]:
    """The rows of a table with the columns of `Case`. Only `text` and `expected` are required."""
    expectations = {fold(name): name for name in _RIGHT_LABELS}
    cases = []
    with open_table(file, Case._fields, may_be_text=False) as rows:
        places = {name: rows.column(None, [name]) for name in Case._fields}
        for name in ("text", "expected"):
            if places[name] is None:
                raise rows.unclear(f"needs one column named {name!r}", "Name it in the header.")
        for line, cells in rows:
            case = Case(*("" if at is None else cells[at].strip() for at in places.values()))
            if not case.text:
                raise rows.fault(line, "it has no text. Add one, or delete the row.")
            if not (expected := expectations.get(fold(case.expected))):
                choices = ", ".join(_RIGHT_LABELS)
                raise rows.fault(line, f"{case.expected!r} is no expected label. Use {choices}.")
            cases.append(case._replace(expected=expected))
    if not cases:
        raise SentiglotError(f"{file} has no sentences. Add a row for each below the header.")
    return cases


def everyday_sets() -> list[Labelled]:
    """The everyday and identity sentences of `train` that have one right label, by language."""
    cases = [case for case in read_cases(suite_file("train")) if case.expected in LABELS]
    sets: dict[str, Labelled] = {}
    for case in cases:
        if case.language and case.group in ("everyday", "identity"):
            language = resolve(case.language)
            found = sets.setdefault(language, Labelled("everyday", language, [], []))
            found.texts.append(case.text)
            found.labels.append(case.expected)
    return list(sets.values())


def score_cases(
    analyser: Analyser, cases: Sequence[Case], method: str, lexicon: str
) -> list[Outcome]:
    items = [{"text": case.text, "language": case.language or None} for case in cases]
    results = analyser.score(items, method=method, lexicon=lexicon)
    return [
        Outcome(case, error=result["error"]["detail"])
        if "error" in result
        else Outcome(case, result["label"], result["score"], result["language"])
        for case, result in zip(cases, results, strict=True)
    ]


def summary_tables(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """The share of right answers by group, by kind, and by language within each group."""
    groups = _split_by("group", outcomes)
    totals = {name: members for name, members in groups.items() if name} | {"Total": [*outcomes]}
    yield table(
        ["Group", "Sentences", "Right"],
        ([name, len(members), _share_right(members)] for name, members in totals.items()),
    )
    yield table(
        ["Group", "Kind", "Sentences", "Right"],
        (
            [group, kind, len(of_kind), _share_right(of_kind)]
            for group, members in groups.items()
            for kind, of_kind in _split_by("kind", members).items()
        ),
    )
    names = [name for name in groups if name]
    rows = []
    for language, members in _split_by("language", outcomes).items():
        by_group = _split_by("group", members)
        shares = [_share_right(by_group.get(name, [])) for name in names]
        rows.append((language or _DETECTED, len(members), _share_right(members), *shares))
    yield table(["Language", "Sentences", "Right", *names], rows)


def methods_table(analyser: Analyser, split: str) -> str:
    """The share of the suite that the default method and `weighted` get right."""
    cases = read_cases(suite_file(split))
    columns = []
    for method in ("weighted", "auto"):
        groups = _split_by("group", score_cases(analyser, cases, method, DEFAULT_LEXICON))
        kinds = _split_by("kind", groups["everyday"])
        columns.append({f"everyday: {kind}": part for kind, part in kinds.items()} | groups)
    rows = (
        [name, len(part), *(_share_right(column[name]) for column in columns)]
        for name, part in columns[0].items()
    )
    return table(["Group", "Sentences", "`weighted`", "`auto`"], rows)


def failure_lines(outcomes: Iterable[Outcome]) -> Iterator[str]:
    """A line for each wrong answer. Texts vary too much in length to be padded in a table."""
    for outcome in outcomes:
        if not outcome.is_right:
            case = outcome.case
            language = case.language or f"{outcome.language} {_DETECTED}"
            answer = outcome.error or f"{outcome.label} {outcome.score:+.2f}"
            yield f"{case.kind} | {language} | {case.text} | expected {case.expected}, got {answer}"


def _split_by(column: str, outcomes: Iterable[Outcome]) -> dict[str, list[Outcome]]:
    """The outcomes for each value of a column, in the order of the file."""
    parts = defaultdict(list)
    for outcome in outcomes:
        parts[getattr(outcome.case, column)].append(outcome)
    return dict(parts)


def _share_right(outcomes: Sequence[Outcome]) -> float | None:
    return fmean(outcome.is_right for outcome in outcomes) if outcomes else None
