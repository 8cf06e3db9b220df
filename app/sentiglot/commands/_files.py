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

DUMP_FORMATS = ("tsv", "csv", "jsonl", "parquet", "vader", "afinn", "liwc")


def add_input(parser: ArgumentParser, formats: Iterable[str]) -> None:
    add = parser.add_argument
    add("file", type=Path, nargs="?", default="-", metavar="FILE", help="default: standard input")
    add("--format", choices=formats, help="default: told by the file's name and content")
    add("--sheet", help="of a workbook in which several fit")
    add("--encoding", default="utf-8", help="default: %(default)s")


def input_file(arguments: Namespace) -> "TableFile":
    from sentiglot.formats.table import TableFile

    if str(arguments.file) == "-" and sys.stdin.isatty():
        say("Reading standard input. End it with Ctrl-D, or name a file.")
    return TableFile(arguments.file, arguments.format, arguments.sheet, arguments.encoding)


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
