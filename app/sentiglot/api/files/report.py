"""A file's summary as the page shows it: by group and period, with the texts worth reading."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from sentiglot.analyser import Analyser
from sentiglot.api.files.parameters import ReportQuery
from sentiglot.api.files.splits import choose_period, with_small_groups_joined
from sentiglot.api.files.upload import Upload, no_rows, plan_for
from sentiglot.errors import SentiglotError
from sentiglot.formats.layout import Row
from sentiglot.jobs import BATCH, Job
from sentiglot.summaries.options import MOST_DRIVERS
from sentiglot.summaries.results import Driver, Group
from sentiglot.summaries.summariser import Summariser
from sentiglot.summary_jobs import Columns, TableCounter

_DRIVERS_OF_A_SIGN, _PICKS, _LANGUAGES_NAMED = 8, 5, 8
# The places of the cells that are kept of a row. Its label and its language follow them.
_TEXT, _GROUP, _TIME = range(3)


class Text(NamedTuple):
    """A text that the report quotes. `probability` is that of its label."""

    text: str
    line: int
    language: str
    is_detected: bool
    label: str
    score: float
    probability: float


class Report:
    """Creating it reads the file and refuses what it cannot do. `score` then does the work."""

    def __init__(self, analyser: Analyser, upload: Upload, query: ReportQuery) -> None:
        self._counter = TableCounter()
        with upload.table(self._counter.leave_out) as table:
            plan = plan_for(table, query)
            others = [table.column(name, ()) for name in (query.by, query.time, query.label_column)]
            places = [plan.text_at, *others, plan.language_at]
            self.rows: list[Row] = [
                (line, ["" if at is None else cells[at] for at in places])
                for line, cells in upload.rows(table)
            ]
        if not self.rows:
            raise no_rows(table)
        analyser.limits.check_work(plan.method, sum(len(cells[_TEXT]) for _, cells in self.rows))
        self._notes = table.notes
        # From here on, the places are those in the rows that were kept.
        *columns, language_at = [None if at is None else kept for kept, at in enumerate(places)]
        self._columns = Columns(_TEXT, *columns[1:])
        plan = plan._replace(text_at=_TEXT, language_at=language_at)

        groups = with_small_groups_joined([cells[_GROUP] for _, cells in self.rows])
        for (_, cells), group in zip(self.rows, groups, strict=True):
            cells[_GROUP] = group
        times = [cells[_TIME] for _, cells in self.rows]
        self._every = None if query.time is None else choose_period(times, len({*groups}), query)

        periods = {"every": self._every, "timezone": query.timezone, "date_order": query.date_order}
        options = {**plan.options(), **periods, "drivers": MOST_DRIVERS, "totals": True}
        self._summariser = Summariser(analyser, options)
        self._job = Job(analyser, plan, self._summariser.score)
        # What is known of each row that was counted, by its place among the rows.
        self._texts: dict[int, Text] = {}
        # The texts that the report quotes, each with its place in the report's `texts`.
        self._quoted: dict[Text, int] = {}

    def score(self) -> Iterator[int]:
        """After each batch, how many rows are done."""
        starts = range(0, len(self.rows), BATCH)
        batches = (self.rows[start : start + BATCH] for start in starts)
        for start, scored in zip(starts, self._job.run(batches, workers=1), strict=True):
            results = {at: result for at, result in enumerate(scored.results) if result}
            # The summary gives the id of each driver's example.
            for at, result in results.items():
                result["id"] = start + at
            left_out = self._counter.count(self._summariser, self._columns, scored)
            for at, result in results.items():
                if at not in left_out:
                    self._texts[start + at] = _text(scored.rows[at], result)
            yield start + len(scored.rows)

    def finished(self) -> dict[str, Any]:
        """Drivers and picks give a text as its place in `texts`, so that each is sent once."""
        summary, faults = self._summariser.summary(), list(self._counter.faults())
        if not summary.groups or not (totals := summary.totals):
            raise SentiglotError(" ".join(["No row could be summarised.", *faults[:3]]))
        everything = self._scope(totals.all[0], totals.periods, self._texts.values())
        texts_of = defaultdict(list)
        for at, text in self._texts.items():
            texts_of[self.rows[at][1][_GROUP] or None].append(text)
        groups = []
        for whole in [] if self._columns.group is None else totals.groups:
            periods = [one for one in summary.groups if one.group == whole.group]
            groups.append(self._scope(whole, periods, texts_of[whole.get("group")]))
        return {
            "release": summary.release,
            "every": self._every,
            "all": everything,
            "groups": groups,
            "texts": [text._asdict() for text in self._quoted],
            "notes": [*self._notes, self._counter.total.languages_named(_LANGUAGES_NAMED)],
            "faults": faults,
        }

    def _scope(self, whole: Group, periods: list[Group], texts: Iterable[Text]) -> dict[str, Any]:
        """All that is said of one group, or of all texts."""
        return {
            "name": whole.group,
            "summary": self._with_quotes(whole),
            "periods": list(map(self._with_quotes, periods)) if self._every else [],
            "picks": {kind: list(map(self._quote, found)) for kind, found in _picks(texts).items()},
        }

    def _with_quotes(self, group: Group) -> dict[str, Any]:
        """Of a long example, `excerpt` is the part that holds the driver."""
        drivers = []
        for driver in _of_both_signs(group.drivers):
            fields = dict(driver)
            if text := self._texts.get(fields.pop("example_id", None)):
                fields["example"] = self._quote(text)
                fields["excerpt"] = None if driver.example == text.text else driver.example
            drivers.append(fields)
        return group | {"drivers": drivers}

    def _quote(self, text: Text) -> int:
        return self._quoted.setdefault(text, len(self._quoted))


def _text(row: Row, result: Any) -> Text:
    line, text = row[0], row[1][_TEXT]
    label, is_detected = result["label"], "language_confidence" in result
    probability = result["probabilities"][label]
    return Text(text, line, result["language"], is_detected, label, result["score"], probability)


def _of_both_signs(drivers: list[Driver]) -> list[Driver]:
    """The strongest few would often all be of one sign."""
    down = [driver for driver in drivers if driver.contribution < 0]
    up = [driver for driver in drivers if driver.contribution > 0]
    return down[:_DRIVERS_OF_A_SIGN] + up[:_DRIVERS_OF_A_SIGN]


def _picks(repeated: Iterable[Text]) -> dict[str, list[Text]]:
    """The strongest texts of either sign, and those whose label is the least likely.

    A text that stands in many rows, as a retweet does, is picked once.
    """
    texts = {text.text: text for text in repeated}.values()
    picks = {
        label: heapq.nlargest(
            _PICKS,
            (text for text in texts if text.label == label),
            key=lambda text: (abs(text.score), text.probability),
        )
        for label in ("negative", "positive")
    }
    picks["unsure"] = heapq.nsmallest(_PICKS, texts, key=lambda text: text.probability)
    return picks
