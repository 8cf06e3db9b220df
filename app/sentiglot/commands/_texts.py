"""What the commands that score a file of texts have in common."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentiglot.commands._files import (
    add_input,
    check_name,
    check_not_terminal,
    format_asked_by,
    input_file,
)
from sentiglot.commands._reading import add_release_options
from sentiglot.errors import SentiglotError
from sentiglot.long_jobs import seconds_between_reports

if TYPE_CHECKING:
    from sentiglot.formats.layout import OnBadRow
    from sentiglot.formats.table import Table
    from sentiglot.jobs import Plan


def add_text_file(parser: ArgumentParser, is_optional: bool = False) -> None:
    add_input(parser, ("csv", "tsv", "jsonl", "text"), is_optional=is_optional)
    add = parser.add_argument
    add("--column", metavar="NAME", help="of the texts: a name, a number or a path, as data.text")
    add("--no-header", action="store_true", help="the first row is a text too")


def add_text_options(parser: ArgumentParser) -> None:
    add_text_file(parser)
    add = parser.add_argument
    add("--language", "-l", help="a code; default: a column of languages, or else detection")
    add("--language-column", metavar="NAME", help="--language then fills its gaps")
    add("--method", default="auto", help="default: %(default)s")
    add_release_options(parser)
    add("--no-neutral", action="store_true", help="every label is positive or negative")
    add(
        "--target",
        action="append",
        default=[],
        metavar="NAME[=ALIAS,…]",
        help="the sentiment toward this brand, person or aspect; may be repeated",
    )
    add("--workers", type=int, help="processes that score; default: 1")


def open_input(
    arguments: Namespace, others: Iterable[str | None] = (), on_bad_row: "OnBadRow | None" = None
) -> "AbstractContextManager[Table]":
    """The user's file. `others` are further columns that the user named."""
    from sentiglot.jobs import open_texts

    file, chosen = input_file(arguments), [arguments.language_column, *others]
    return open_texts(file, arguments.column, chosen, arguments.no_header, on_bad_row)


def plan_of(table: "Table", arguments: Namespace, explain: bool = False) -> "Plan":
    from sentiglot.jobs import Plan

    if arguments.workers is not None and arguments.workers < 1:
        raise SentiglotError(f"--workers is {arguments.workers}. Use 1 or more.")
    how = arguments.lexicon, arguments.method, not arguments.no_neutral, explain
    columns = find_columns(table, arguments, seeks_languages=not arguments.language)
    return Plan(*how, arguments.language, *columns, targets=_targets(arguments.target))


def output_format(arguments: Namespace, formats: Sequence[str]) -> str:
    """The one of `formats` that the options ask for, or CSV. Refuses an output that cannot be."""
    path, named = arguments.output, format_asked_by(arguments.output)
    format_: str = arguments.output_format or (named if named and named in formats else "csv")
    *endings, last = (f".{name}" for name in formats)
    check_name(path, format_, f"End its name in {', '.join(endings)} or {last}, to match.")
    check_not_terminal(path, format_)
    check_not_input(path, arguments)
    return format_


def check_not_input(path: Path | None, arguments: Namespace) -> None:
    read = arguments.file
    if path and read and path.is_file() and read.is_file() and path.samefile(read):
        raise SentiglotError(f"{path} is the file that is read. Give the output another name.")


def progress_bar() -> Any:
    """It shows only once the work has taken two seconds."""
    from tqdm import tqdm

    pause = seconds_between_reports()
    return tqdm(desc="Scoring", unit=" rows", unit_scale=True, delay=2, mininterval=pause)


def _targets(given: list[str]) -> dict[str, list[str]] | None:
    """Each target with its aliases.

    >>> _targets(["Delta=DL, @DeltaAssist", "battery"])
    {'Delta': ['DL', '@DeltaAssist'], 'battery': []}
    """
    targets: dict[str, list[str]] = {}
    for name, _, aliases in (one.partition("=") for one in given):
        targets.setdefault(name.strip(), []).extend(
            filter(None, map(str.strip, aliases.split(",")))
        )
    return targets or None


def find_columns(
    table: "Table", arguments: Namespace, seeks_languages: bool
) -> tuple[int, int | None]:
    """Where the texts are, and the languages, if the user named their column or it is sought."""
    from sentiglot.jobs import LANGUAGE_NAMES, text_column

    if (text_at := text_column(table, arguments.column)) is None:
        raise table.unclear(
            "has no one column of texts",
            "Choose one with --column, or in nested JSON a path such as --column data.text. "
            "If those are no names, add --no-header; "
            "if each line is one text, use --format text.",
        )
    names = LANGUAGE_NAMES if seeks_languages else ()
    return text_at, table.column(arguments.language_column, names)
