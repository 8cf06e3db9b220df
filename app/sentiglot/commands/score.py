"""Score the texts of a file, with no server running.

The output is comma-separated UTF-8: your columns, then `label` and `score`.
"""

import gc
import sys
from argparse import ArgumentParser, Namespace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from sentiglot.commands._files import add_input, input_file, output, say
from sentiglot.commands._reading import add_release_options, open_analyser
from sentiglot.errors import SentiglotError

if TYPE_CHECKING:
    from sentiglot.formats.table import Table

_LANGUAGE_NAMES = ("language", "lang", "languagecode", "langcode", "locale")
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".tsv", ".json", ".jsonl", ".parquet")
_BATCH = 2000


def configure(parser: ArgumentParser) -> None:
    add_input(parser, ("csv", "tsv", "jsonl", "text"))
    add = parser.add_argument
    add("--language", "-l", help="a code; default: a column of languages, or else detection")
    add("--column", metavar="NAME", help="of the texts, by name or number")
    add("--language-column", metavar="NAME", help="--language then fills its gaps")
    add("--no-header", action="store_true", help="the first row is a text too")
    add("--method", default="auto", help="default: %(default)s")
    add_release_options(parser)
    add("--no-neutral", action="store_true", help="every label is positive or negative")
    add("--explain", action="store_true", help="add the column `matches`: what made each score")
    add("--output", "-o", type=Path, metavar="FILE", help="default: standard output")
    add("--bom", action="store_true", help="start with the mark by which Excel knows UTF-8")
    add("--workers", type=int, help="processes that score; default: 1")


def run(arguments: Namespace) -> None:
    _check_output(arguments.output, arguments.file)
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

    from sentiglot.commands._scoring import Job, Plan, Tally, added_columns, as_csv
    from sentiglot.formats.cells import csv_lines
    from sentiglot.formats.table import TEXT_NAMES, open_table

    file, column, total = input_file(arguments), arguments.column, Tally()
    names = [column] if column and not column.isdecimal() else TEXT_NAMES
    may_be_text = column in (None, "text") and not arguments.language_column
    with (
        open_table(file, names, lambda _: arguments.no_header, may_be_text) as table,
        open_analyser(arguments.release) as analyser,
    ):
        how = arguments.lexicon, arguments.method, not arguments.no_neutral, arguments.explain
        plan = Plan(*how, arguments.language, *_columns(table, arguments))
        job, rows = Job(analyser, plan), iter(table)
        added = added_columns(plan)
        batches = iter(lambda: list(islice(rows, _BATCH)), [])
        pause = 0.2 if sys.stderr.isatty() else 10
        progress = tqdm(desc="Scoring", unit=" rows", unit_scale=True, delay=2, mininterval=pause)
        with output(arguments.output) as out, progress:
            header = csv_lines([[*_renamed(table.header, added), *added]])
            out.write(header.encode("utf-8-sig" if arguments.bom else "utf-8", "replace"))
            for scored in job.run(batches, arguments.workers):
                out.write(as_csv(scored, added))
                total.add(scored.tally)
                progress.update(scored.tally.rows)
    say(*table.notes, *total.summary(), f"Release {analyser.release}.")


def _check_output(path: Path | None, source: Path) -> None:
    if path and path.suffix.lower() in _NOT_WRITTEN:
        raise SentiglotError(f"The output is CSV, so name it {path.with_suffix('.csv')}.")
    if path and path.is_file() and source.is_file() and path.samefile(source):
        raise SentiglotError(f"{path} is the file that is read. Give the output another name.")


def _columns(table: "Table", arguments: Namespace) -> tuple[int, int | None]:
    """Where the texts are, and the languages, if anywhere."""
    from sentiglot.formats.table import TEXT_NAMES

    text_at = table.column(arguments.column, TEXT_NAMES)
    if text_at is None and len(table.header) == 1 and not table.has_header:
        text_at = 0
    if text_at is None:
        raise table.unclear(
            "has no one column of texts",
            "Choose one with --column. If those are no names, add --no-header; "
            "if each line is one text, use --format text.",
        )
    names = () if arguments.language else _LANGUAGE_NAMES
    return text_at, table.column(arguments.language_column, names)


def _renamed(header: list[str], ours: list[str]) -> list[str]:
    """The user's names, making way for ours.

    >>> _renamed(["Label", "score", "input_score"], ["label", "score"])
    ['input_Label', 'input_input_score', 'input_score']
    """
    names = list(header)
    for at, name in enumerate(header):
        if name.lower() in ours:
            while name in names:
                name = f"input_{name}"
            names[at] = name
    return names
