"""The formats in which a lexicon is handed out, alone or in an archive."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sentiglot.errors import UnavailableError
from sentiglot.formats import rows, tools
from sentiglot.formats.notice import Notice
from sentiglot.formats.writers import Sink

# It takes under half the time of the default level, for files that are 6% larger.
DEFLATE_LEVEL = 4
_TEXT = "text/plain; charset=utf-8"
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Dump(NamedTuple):
    """`write` turns pages of entries into pieces of the file. `note` says what it cannot hold."""

    media_type: str
    suffix: str
    write: Callable[[rows.Pages, Notice], Iterator[bytes]]
    note: str = ""


DUMPS = {
    "tsv": Dump("text/tab-separated-values; charset=utf-8", "tsv", rows.tsv),
    "csv": Dump("text/csv; charset=utf-8", "csv", rows.csv),
    "xlsx": Dump(_WORKBOOK, "xlsx", rows.xlsx),
    "jsonl": Dump("application/jsonl", "jsonl", rows.jsonl),
    "parquet": Dump("application/vnd.apache.parquet", "parquet", rows.parquet),
    "vader": Dump(_TEXT, "vader.txt", tools.vader, tools.VADER_NOTE),
    "afinn": Dump(_TEXT, "afinn.txt", tools.afinn, tools.AFINN_NOTE),
    "liwc": Dump(_TEXT, "dic", tools.liwc, tools.LIWC_NOTE),
}


def dump_format(name: str) -> Dump:
    """The format of that name."""
    if name not in DUMPS:
        raise UnavailableError(f"{name[:40]!r} is not a format. Use {', '.join(DUMPS)}.")
    return DUMPS[name]


def format_named_by(file_name: str) -> str | None:
    """The format that a file's name tells.

    >>> [format_named_by(name) for name in ("sw.CSV", "vader_lexicon.txt", "invaders.txt")]
    ['csv', 'vader', None]
    """
    name = file_name.lower()
    by_suffix = (format_ for format_, dump in DUMPS.items() if name.endswith(f".{dump.suffix}"))
    return next(by_suffix, None) or tool_named_by(name)


def tool_named_by(file_name: str) -> str | None:
    """The tool whose name is a word of a file's name, as in AFINN-111.txt."""
    return next((w for w in re.findall("[a-z]+", file_name.lower()) if w in tools.SCALES), None)


def archive(files: Iterable[tuple[str, Iterable[bytes]]]) -> Iterator[bytes]:
    """A zip file of named streams. Its members have no date, so equal content is an equal file."""
    sink = Sink()
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=DEFLATE_LEVEL) as zipped:
        for name, pieces in files:
            with zipped.open(name, "w") as file:
                for piece in pieces:
                    file.write(piece)
                    yield sink.take()
            zipped.getinfo(name).external_attr = 0o644 << 16
    yield sink.take()
