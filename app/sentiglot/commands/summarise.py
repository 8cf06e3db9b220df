"""Summarise a file: the shares of negative, neutral and positive, and the words behind them.

The output has a row for each group and period. It is CSV, or by the name of --output JSON,
JSON Lines, Parquet or xlsx.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentiglot.commands._files import output, say
from sentiglot.commands._reading import open_analyser
from sentiglot.commands._texts import (
    add_text_options,
    check_not_input,
    open_input,
    output_format,
    plan_of,
    progress_bar,
)
from sentiglot.errors import SentiglotError
from sentiglot.long_jobs import seldom_collecting

if TYPE_CHECKING:
    from sentiglot.formats.table import Table
    from sentiglot.summaries.results import Summary
    from sentiglot.summary_jobs import Columns

_OUTPUT_FORMATS = ("csv", "json", "jsonl", "parquet", "xlsx")
_PERIODS = ("hour", "day", "week", "month", "quarter", "year")
_BY_CHANCE = (
    "The 95% intervals allow for chance, but not for the method's own error. "
    "To allow for that, label a random 200 rows or so, and name their column with --label."
)
_BY_LABELS = "The shares are corrected by {:,} labelled texts, taken to be a random sample."


def configure(parser: ArgumentParser) -> None:
    add_text_options(parser)
    add = parser.add_argument
    add("--by", metavar="COLUMN", help="a row for each value of this column")
    add("--by-language", action="store_true", help="a row for each language, named or detected")
    add("--time", metavar="COLUMN", help="default with --every: one such as created_at")
    add("--every", choices=_PERIODS, help="default with --time: day")
    add("--timezone", default="UTC", help="whose days count, as Europe/Berlin; default: UTC")
    add("--date-order", choices=("day_first", "month_first"), help="default: told by the dates")
    add("--label", metavar="COLUMN", help="your own labels of a random sample of the rows")
    add("--drivers", type=int, default=10, metavar="N", help="for each row; default: 10")
    add("--output", "-o", type=Path, metavar="FILE", help="default: standard output")
    add("--output-format", choices=_OUTPUT_FORMATS, help="default: told by --output, or csv")
    add("--plot", type=Path, metavar="FILE", help="also draw a chart, as .png, .svg or .pdf")


def run(arguments: Namespace) -> None:
    from sentiglot.summaries import chart, tables

    path, format_ = arguments.output, output_format(arguments, _OUTPUT_FORMATS)
    check_not_input(arguments.plot, arguments)
    for written in (path, arguments.plot):
        if written and not written.parent.is_dir():
            raise SentiglotError(f"There is no folder {written.parent}. Make it first.")
    picture_format = arguments.plot and chart.format_of(arguments.plot)
    with seldom_collecting():
        summary, group_name, notes = _summarise(arguments)
    with output(path) as out:
        out.writelines(tables.written(summary, format_, group_name))
    if picture_format:
        figure, remarks = chart.draw(summary)
        with output(arguments.plot) as out:
            notes += remarks + chart.save(figure, out, picture_format)
    labelled = sum(group.labelled for group in summary.groups)
    meaning = _BY_LABELS.format(labelled) if labelled else _BY_CHANCE
    say(*notes, meaning, f"Release {summary.release}.")


def _summarise(arguments: Namespace) -> tuple["Summary", str, list[str]]:
    """The summary, the name of the column of groups, and what the user should know."""
    from sentiglot.jobs import BATCH, Job
    from sentiglot.summaries.summariser import Summariser
    from sentiglot.summary_jobs import TableCounter

    counter, others = TableCounter(), (arguments.by, arguments.time, arguments.label)
    with (
        open_input(arguments, others, counter.leave_out) as table,
        open_analyser(arguments.release) as analyser,
    ):
        plan = plan_of(table, arguments)
        columns = _columns(table, plan.text_at, arguments)
        summariser = Summariser(analyser, {**plan.options(), **_options(arguments)})
        job = Job(analyser, plan, summariser.score)
        with progress_bar() as progress:
            for scored in job.run(table.batches(BATCH), arguments.workers):
                counter.count(summariser, columns, scored)
                progress.update(len(scored.rows))
    summary, notes = summariser.summary(), list(counter.notes(table))
    named = {group.target for group in summary.groups}
    notes += [f"No text names {one!r}." for one in plan.targets or () if one not in named]
    if not summary.groups:
        say(*notes)
        raise SentiglotError("There is nothing to summarise.")
    return summary, "group" if columns.group is None else table.header[columns.group], notes


def _options(arguments: Namespace) -> dict[str, Any]:
    names = ("timezone", "date_order", "by_language", "drivers")
    every = arguments.every or ("day" if arguments.time else None)
    return {"every": every, **{name: getattr(arguments, name) for name in names}}


def _columns(table: "Table", text_at: int, arguments: Namespace) -> "Columns":
    from sentiglot.summary_jobs import TIME_NAMES, Columns

    time_at = table.column(arguments.time, TIME_NAMES if arguments.every else ())
    if arguments.every and time_at is None:
        raise table.unclear("has no one column of times", "Choose one with --time.")
    group_at, label_at = table.column(arguments.by, ()), table.column(arguments.label, ())
    return Columns(text_at, group_at, time_at, label_at)
