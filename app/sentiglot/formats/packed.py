"""Files that a library unpacks or decodes for us: how large they may get, and their faults."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from sentiglot.errors import SentiglotError

# Any file may unpack to this many bytes. A whole Bible with every word tagged takes about 100 MB.
LARGEST = 500_000_000
# Past that, to so many times its size. Text packs to a fifth, and a workbook's XML to a fiftieth.
_MOST_GROWTH = 200


def limit_for(packed: int = 0, growth: int = _MOST_GROWTH) -> int:
    return max(LARGEST, growth * packed)


def within_limit(unpacked: int, packed: int = 0) -> None:
    """For use inside `naming_faults`."""
    if unpacked > (limit := limit_for(packed)):
        raise ValueError(f"it unpacks to over {limit:,} bytes")


@contextmanager
def naming_faults(
    name: object, fix: str, kind: type[SentiglotError] = SentiglotError
) -> Iterator[None]:
    """On a damaged file, libraries raise anything from KeyError to a panic of their Rust code."""
    try:
        yield
    except (kind, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        cause = " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__
        cause = f"{cause} is missing" if isinstance(error, KeyError) else cause
        raise kind(f"{name} cannot be read ({cause}). {fix}") from None


def open_zip(path: Path) -> ZipFile:
    """An archive whose members state sizes within the limit. `zipfile` stops at those sizes."""
    with ZipFile(path) as archive:
        within_limit(sum(member.file_size for member in archive.infolist()))
        # It unpacks bzip2 and LZMA first, and looks at the size afterwards.
        if {member.compress_type for member in archive.infolist()} - {ZIP_STORED, ZIP_DEFLATED}:
            raise ValueError("it is not zipped by the usual method, Deflate")
    return ZipFile(path)
