"""Scoring a table's rows in batches, and counting what became of them."""

import multiprocessing
import signal
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import compress
from typing import Any, NamedTuple, cast

from sentiglot.analyser import Analyser
from sentiglot.formats.layout import OnBadRow, Row
from sentiglot.formats.table import TEXT_NAMES, Table, TableFile, lines_named, open_table
from sentiglot.items import names_no_language
from sentiglot.lexicons import SHARED_LANGUAGE
from sentiglot.options import ScoreOptions
from sentiglot.releases.catalogue import Catalogue
from sentiglot.scoring.results import Failed, Result
from sentiglot.text.languages import name_of

_Score = Callable[[list[Any]], list[Result | Failed]]
LANGUAGE_NAMES = ("language", "lang", "languagecode", "langcode", "locale")
# So many rows are scored at a time.
BATCH = 2000
_MOST_FAULTS = 20
_OTHER_FAULTS = "They have further faults of these kinds."


def open_texts(
    file: TableFile,
    column: str | None,
    others: Sequence[str | None],
    no_header: bool,
    on_bad_row: OnBadRow | None = None,
) -> AbstractContextManager[Table]:
    """A file of texts. The user may have named their `column`, and `others`, such as the times."""
    names = [column] if column and not column.isdecimal() else TEXT_NAMES
    may_be_text = column in (None, "text") and not any(others)
    return open_table(file, names, lambda _: no_header, may_be_text, [column, *others], on_bad_row)


def text_column(table: Table, given: str | None) -> int | None:
    """Where the texts are, if the user or the table tells."""
    found = table.column(given, TEXT_NAMES)
    return 0 if found is None and len(table.header) == 1 and not table.has_header else found


def language_reader(catalogue: Catalogue) -> Callable[[str], str | None]:
    """Gives the tag for a cell, or None if it names none. A sheet has "Hausa" as often as "ha"."""

    @lru_cache(1024)
    def read(cell: str) -> str | None:
        tag = cell.strip()
        if tag.lower() in ("", SHARED_LANGUAGE) or names_no_language(tag):
            return None
        if code := catalogue.code(tag):
            return code
        from sentiglot.text.language_names import find

        return find(tag, catalogue.codes) or tag

    return read


class Plan(NamedTuple):
    """What the user asked for, and the places of the texts and of the languages in a row."""

    lexicon: str
    method: str
    neutral: bool
    explain: bool
    language: str | None
    text_at: int
    language_at: int | None
    sentences: bool = False
    targets: dict[str, list[str]] | None = None

    def options(self) -> ScoreOptions:
        return ScoreOptions(
            language=self.language or None,
            method=self.method,
            lexicon=self.lexicon,
            neutral=self.neutral,
            explain=self.explain,
            sentences=self.sentences,
            targets=self.targets,
        )

    def yielding(self, fields: Collection[str]) -> "Plan":
        """The plan whose results also have these fields."""
        return self._replace(
            explain=self.explain or "matches" in fields,
            sentences=self.sentences or "sentences" in fields or "mixed" in fields,
        )

    def fields(self, added: Sequence[str]) -> list[str]:
        """Those of a result that become columns."""
        is_detected = not self.language and self.language_at is None
        language, matches = ["language"] * is_detected, ["matches"] * self.explain
        return ["label", "score", *language, *added, *matches]


@dataclass
class Tally:
    """What became of some rows. `faults` has how many each kept from a score, and the first."""

    labels: Counter[str] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)
    faults: dict[str, tuple[int, list[int]]] = field(default_factory=dict)
    rows: int = 0
    blank: int = 0
    detected: int = 0

    def add(self, other: "Tally") -> None:
        self.labels += other.labels
        self.languages += other.languages
        self.rows += other.rows
        self.blank += other.blank
        self.detected += other.detected
        for fault, (count, lines) in other.faults.items():
            if fault not in self.faults and len(self.faults) >= _MOST_FAULTS:
                fault = _OTHER_FAULTS
            before, earlier = self.faults.get(fault, (0, []))
            self.faults[fault] = before + count, (earlier + lines)[:5]

    def languages_named(self, most: int | None = None) -> str:
        counts = [f"{name_of(code)} {n:,}" for code, n in self.languages.most_common(most)]
        more = f" and {rest:,} more" if (rest := len(self.languages) - len(counts)) else ""
        detected = f" Detected for {self.detected:,} rows." if self.detected else ""
        return f"Languages: {', '.join(counts)}{more}.{detected}"

    def summary(self) -> Iterator[str]:
        total = self.labels.total()
        shares = (f"{n:,} {label} ({n / total:.0%})" for label, n in self.labels.most_common())
        yield f"Rows scored: {total:,}. {', '.join(shares)}." if total else "Rows scored: 0."
        if total:
            yield self.languages_named()
        if self.blank:
            yield f"Rows among them that have no text: {self.blank:,}."
        for fault, (count, lines) in self.faults.items():
            yield f"Not scored, on {lines_named(lines, count)}: {fault}"


class Scored(NamedTuple):
    """A batch of rows with a result for each, which is None if the row could not be scored."""

    rows: list[Row]
    results: list[Result | None]
    tally: Tally


class Job:
    """Scores rows as the plan says, or with `score`. An unknown language is refused at once."""

    def __init__(self, analyser: Analyser, plan: Plan, score: _Score | None = None) -> None:
        self.plan = plan
        as_planned = cast(_Score, partial(analyser.score, **plan.options()))
        self._score = score or as_planned
        self._tag_in = language_reader(analyser.catalogue)
        self._score([])

    def run(self, batches: Iterable[list[Row]], workers: int | None) -> Iterator[Scored]:
        """Each batch in order. Scoring holds Python's lock, so several workers are processes."""
        if not workers or workers == 1:
            for rows in batches:
                yield self._tallied(rows, self._score(self._items(rows)))
            return
        waiting: deque[tuple[list[Row], Future[list[Result | Failed]]]] = deque()
        # Forking is not safe here, as the readers of files may have started threads.
        context, ignore_ctrl_c = (
            multiprocessing.get_context("spawn"),
            (signal.SIGINT, signal.SIG_IGN),
        )
        with ProcessPoolExecutor(workers, context, signal.signal, ignore_ctrl_c) as pool:
            for rows in batches:
                future = pool.submit(self._score, self._items(rows))
                waiting.append((rows, future))
                if len(waiting) > 2 * workers:
                    oldest, future = waiting.popleft()
                    yield self._tallied(oldest, future.result())
            for rows, future in waiting:
                yield self._tallied(rows, future.result())

    def _items(self, rows: list[Row]) -> list[Any]:
        text_at, language_at = self.plan.text_at, self.plan.language_at
        if language_at is None:
            return [cells[text_at] for _, cells in rows]
        return [
            {"text": cells[text_at], "language": self._tag_in(cells[language_at])}
            for _, cells in rows
        ]

    def _tallied(self, rows: list[Row], answers: list[Result | Failed]) -> Scored:
        results = [None if isinstance(answer, Failed) else answer for answer in answers]
        scored, text_at = list(filter(None, results)), self.plan.text_at
        tally = Tally(
            labels=Counter([result["label"] for result in scored]),
            languages=Counter([result["language"] for result in scored]),
            rows=len(rows),
            blank=sum([not row[1][text_at] for row in compress(rows, results)]),
            detected=sum(["language_confidence" in result for result in scored]),
        )
        if len(scored) < len(rows):
            lines = defaultdict(list)
            for (line, _), answer in zip(rows, answers, strict=True):
                if answer.error:
                    lines[answer.error.detail].append(line)
            tally.faults = {fault: (len(found), found[:5]) for fault, found in lines.items()}
        return Scored(rows, results, tally)
