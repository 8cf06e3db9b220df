"""What all readers share."""

from pathlib import Path
from typing import NamedTuple

from app.errors import SentiglotError


class BrokenEditionError(SentiglotError):
    """An edition cannot be read. The message names the file, and the line where there is one."""

    code = "broken-edition"


class Reading(NamedTuple):
    """An edition's verses, with the credit and the licence that its files state."""

    verses: dict[int, str]
    credit: str = ""
    licence: str = ""


def broken(path: Path | str, line: int, fault: str) -> BrokenEditionError:
    return BrokenEditionError(f"{path}, line {line}: {fault}")


def lines_of(content: bytes, path: Path | str) -> list[str]:
    """Only CR and LF end a line: `str.splitlines` would also cut a verse at U+2028 or U+0085."""
    lines: list[str] = []
    try:
        lines.extend(line.decode() for line in content.removeprefix(b"\xef\xbb\xbf").splitlines())
    except UnicodeDecodeError:
        raise broken(path, len(lines) + 1, "this is not UTF-8. Save the file as UTF-8.") from None
    return lines
