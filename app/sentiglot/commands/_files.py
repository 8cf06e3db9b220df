"""What the commands that read or write a file have in common."""

import shutil
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from sentiglot.errors import SentiglotError

if TYPE_CHECKING:
    from sentiglot.formats.table import TableFile

DUMP_FORMATS = ("tsv", "csv", "xlsx", "jsonl", "parquet", "vader", "afinn", "liwc")
# The endings by which other programs choose how to open a file, and the format that each asks for.
_KNOWN_SUFFIXES = {"ndjson": "jsonl", "pq": "parquet"} | {
    suffix: suffix
    for suffix in (
        *("csv", "tsv", "xlsx", "xlsm", "xls", "ods", "json", "jsonl", "parquet", "feather", "xml"),
        *("html", "pdf", "docx", "db", "sqlite", "zip", "gz", "bz2", "xz", "zst", "tar"),
    )
}


def add_input(
    parser: ArgumentParser, formats: Iterable[str], several: bool = False, is_optional: bool = False
) -> None:
    add = parser.add_argument
    count, default = ("*", [Path("-")]) if several else ("?", "-")
    add(
        "file",
        type=Path,
        nargs=count,
        default=None if is_optional else default,
        metavar="FILE",
        help="- is standard input" if is_optional else "default: standard input",
    )
    add("--format", choices=formats, help="default: told by the file's name and content")
    add("--sheet", help="of a workbook in which several fit")
    add("--encoding", default="utf-8", help="default: %(default)s")


def input_file(arguments: Namespace, path: Path | None = None) -> "TableFile":
    """The file that the arguments name, or `path`, where they name several."""
    from sentiglot.formats.table import TableFile

    path = path or arguments.file
    if str(path) == "-" and sys.stdin.isatty():
        say("Reading standard input. End it with Ctrl-D, or name a file.")
    return TableFile(path, arguments.format, arguments.sheet, arguments.encoding)


def format_asked_by(path: Path | None) -> str | None:
    """The kind of file that a name promises, if its ending is a well-known one."""
    return _KNOWN_SUFFIXES.get(path.suffix.lower()[1:]) if path else None


def check_name(path: Path | None, format_: str, fix: str) -> None:
    """Refuses a name that promises another kind of file than the one that is written."""
    if path and format_asked_by(path) not in (None, format_):
        raise SentiglotError(f"{path} would not be a {path.suffix} file. {fix}")


def check_not_terminal(path: Path | None, format_: str) -> None:
    if str(path or "-") == "-" and format_ in ("parquet", "xlsx", "zip") and sys.stdout.isatty():
        raise SentiglotError("This file is not text. Name a place for it with --output.")


@contextmanager
def output(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that takes the place of the old one only once it is whole."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    elif not (path := path.resolve()).parent.is_dir():
        raise SentiglotError(f"There is no folder {path.parent}. Make it first.")
    else:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".sentiglot-") as folder:
            with (partial := Path(folder, path.name)).open("wb") as file:
                yield file
            if path.exists():
                shutil.copymode(path, partial)
            partial.replace(path)


def say(*lines: str) -> None:
    """Tells the user, apart from the output."""
    for line in lines:
        print(line, file=sys.stderr)
