"""Score the texts of a file, with no server running.

The output has your columns, then `label` and `score`. It is CSV, or by the name of --output
JSON Lines, Parquet or xlsx.
"""

import codecs
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from sentiglot.commands._files import output, say
from sentiglot.commands._reading import open_analyser
from sentiglot.commands._texts import (
    add_text_options,
    open_input,
    output_format,
    plan_of,
    progress_bar,
)
from sentiglot.long_jobs import seldom_collecting

if TYPE_CHECKING:
    from sentiglot.formats.writers import Batch

_OUTPUT_FORMATS = ("csv", "jsonl", "parquet", "xlsx")
_GUARD_NOTE = (
    "Texts that now start with ', so that no spreadsheet takes them for a formula: {:,}. "
    "An --output that ends in .xlsx, .jsonl or .parquet keeps them unchanged."
)


def configure(parser: ArgumentParser) -> None:
    add_text_options(parser)
    add = parser.add_argument
    add("--sentences", action="store_true", help="add the columns `sentences` and `mixed`")
    add("--explain", action="store_true", help="add the column `matches`: what made each score")
    add(
        "--add",
        action="append",
        default=[],
        metavar="FIELD",
        help="further columns, as coverage,method",
    )
    add("--output", "-o", type=Path, metavar="FILE", help="default: standard output")
    add("--output-format", choices=_OUTPUT_FORMATS, help="default: told by --output, or csv")
    add("--bom", action="store_true", help="start with the mark by which Excel knows UTF-8")


@seldom_collecting()
def run(arguments: Namespace) -> None:
    from sentiglot.formats.cells import is_formula
    from sentiglot.formats.results import ScoredTable
    from sentiglot.formats.writers import WRITERS
    from sentiglot.jobs import BATCH, Job, Tally

    format_, total = output_format(arguments, _OUTPUT_FORMATS), Tally()
    with open_input(arguments) as table, open_analyser(arguments.release) as analyser:
        added = [field.strip() for fields in arguments.add for field in fields.split(",")]
        added += ["sentences", "mixed"] * arguments.sentences
        plan = plan_of(table, arguments, arguments.explain).yielding(added)
        layout = ScoredTable(table.header, plan.fields(added), plan.targets or ())
        job, progress = Job(analyser, plan), progress_bar()
        guarded = 0

        def batches() -> Iterator["Batch"]:
            nonlocal guarded
            for rows, results, tally in job.run(table.batches(BATCH), arguments.workers):
                if format_ == "csv":
                    guarded += sum([is_formula(cells[plan.text_at]) for _, cells in rows])
                yield layout.batch(rows, results)
                total.add(tally)
                progress.update(tally.rows)

        with output(arguments.output) as out, progress:
            out.write(codecs.BOM_UTF8 if arguments.bom and format_ == "csv" else b"")
            out.writelines(WRITERS[format_](layout.columns, batches()))
    notes = [_GUARD_NOTE.format(guarded)] if guarded else []
    say(*table.notes, *total.summary(), *notes, f"Release {analyser.release}.")
