"""Score the texts of a file, with no server running.

The output has your columns, then `label` and `score`. It is CSV, or by the name of --output
JSON Lines, Parquet or xlsx.
"""

import codecs
import gc
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from sentiglot.commands._files import (
    add_input,
    check_name,
    check_not_terminal,
    format_asked_by,
    input_file,
    output,
    say,
)
from sentiglot.commands._reading import add_release_options, open_analyser
from sentiglot.errors import SentiglotError

if TYPE_CHECKING:
    from sentiglot.formats.table import Table
    from sentiglot.formats.writers import Batch

_OUTPUT_FORMATS = ("csv", "jsonl", "parquet", "xlsx")
_BATCH = 2000
_GUARD_NOTE = (
    "Texts that now start with ', so that no spreadsheet takes them for a formula: {:,}. "
    "An --output that ends in .xlsx, .jsonl or .parquet keeps them unchanged."
)


def configure(parser: ArgumentParser) -> None:
    add_input(parser, ("csv", "tsv", "jsonl", "text"))
    add = parser.add_argument
    add("--language", "-l", help="a code; default: a column of languages, or else detection")
    add("--column", metavar="NAME", help="of the texts: a name, a number or a path, as data.text")
    add("--language-column", metavar="NAME", help="--language then fills its gaps")
    add("--no-header", action="store_true", help="the first row is a text too")
    add("--method", default="auto", help="default: %(default)s")
    add_release_options(parser)
    add("--no-neutral", action="store_true", help="every label is positive or negative")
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
    add("--workers", type=int, help="processes that score; default: 1")


def run(arguments: Namespace) -> None:
    if arguments.workers is not None and arguments.workers < 1:
        raise SentiglotError(f"--workers is {arguments.workers}. Use 1 or more.")
    # Modules, lexicons and rows leave no cycles, and searching them often is waste.
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        _score(arguments)
    finally:
        gc.set_threshold(*thresholds)


def _score(arguments: Namespace) -> None:
    from tqdm import tqdm

    from sentiglot.formats.cells import is_formula
    from sentiglot.formats.results import ScoredTable
    from sentiglot.formats.writers import WRITERS
    from sentiglot.jobs import Job, Plan, Tally, open_texts

    format_ = _output_format(arguments)
    file, column, total = input_file(arguments), arguments.column, Tally()
    with (
        open_texts(file, column, [arguments.language_column], arguments.no_header) as table,
        open_analyser(arguments.release) as analyser,
    ):
        added = [field.strip() for fields in arguments.add for field in fields.split(",")]
        explain = arguments.explain or "matches" in added
        how = arguments.lexicon, arguments.method, not arguments.no_neutral, explain
        plan = Plan(*how, arguments.language, *_columns(table, arguments))
        layout, job = ScoredTable(table.header, plan.fields(added)), Job(analyser, plan)
        pause = 0.2 if sys.stderr.isatty() else 10
        progress = tqdm(desc="Scoring", unit=" rows", unit_scale=True, delay=2, mininterval=pause)

        guarded = 0

        def batches() -> Iterator["Batch"]:
            nonlocal guarded
            for rows, results, tally in job.run(table.batches(_BATCH), arguments.workers):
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


def _output_format(arguments: Namespace) -> str:
    path, named = arguments.output, format_asked_by(arguments.output)
    format_: str = arguments.output_format or (named if named in _OUTPUT_FORMATS else "csv")
    check_name(path, format_, "End its name in .csv, .jsonl, .parquet or .xlsx, to match.")
    check_not_terminal(path, format_)
    if path and path.is_file() and arguments.file.is_file() and path.samefile(arguments.file):
        raise SentiglotError(f"{path} is the file that is read. Give the output another name.")
    return format_


def _columns(table: "Table", arguments: Namespace) -> tuple[int, int | None]:
    """Where the texts are, and the languages, if anywhere."""
    from sentiglot.jobs import LANGUAGE_NAMES, text_column

    if (text_at := text_column(table, arguments.column)) is None:
        raise table.unclear(
            "has no one column of texts",
            "Choose one with --column, or in nested JSON a path such as --column data.text. "
            "If those are no names, add --no-header; "
            "if each line is one text, use --format text.",
        )
    names = () if arguments.language else LANGUAGE_NAMES
    return text_at, table.column(arguments.language_column, names)
