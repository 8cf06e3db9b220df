"""Single cells: names, numbers and labels as people type them, and text that is safe in CSV."""

import math
import re
import unicodedata

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d{1,3})?", re.IGNORECASE).fullmatch
_FORMULA = re.compile(r"\s*+[-=+@＝＋－＠]|[\t\r]").match
_LABEL = re.compile(
    r"(?:very|extremely|strongly|somewhat|slightly|label)?"
    r"(pos(?:iti[vf][aeo]?)?|neg(?:ati[vf][aeo]?)?|neu(?:t|tr[aeo]l?)?)"
).fullmatch
# No name or number is longer, and normalising a run of combining marks takes quadratic time.
_LONGEST = 200
_SIGNS = {"pos": 1, "neg": -1, "neu": 0, "+": 1, "-": -1}


def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation.

    >>> fold(" Tweet_Text "), fold("Négatif.")
    ('tweettext', 'negatif')
    """
    letters = unicodedata.normalize("NFKD", name.lstrip()[:_LONGEST])
    return "".join(filter(str.isalnum, letters)).casefold()


def number(cell: str) -> float | None:
    """Scores and labels are never in the thousands, so a comma is a decimal one.

    >>> [number(cell) for cell in ("-0,5", "−1", " +.25", "nan", "1e999", "")]
    [-0.5, -1.0, 0.25, None, None, None]
    """
    if len(cell := cell.strip()) > _LONGEST:
        return None
    plain = unicodedata.normalize("NFKC", cell).strip().replace("−", "-").replace("–", "-")
    value = float(plain.replace(",", ".")) if _NUMBER(plain) else math.nan
    return value if math.isfinite(value) else None


def sign_named(cell: str) -> int | None:
    """The sign of a label in words.

    >>> [sign_named(cell) for cell in ("pos", "Very negative", "Neutre", "post", "1")]
    [1, -1, 0, None, None]
    """
    named = _LABEL(fold(cell))
    return _SIGNS.get(named[1][:3] if named else cell.strip())


def is_formula(text: str) -> bool:
    """Whether a spreadsheet would work this text out, were it typed into a cell."""
    return _FORMULA(text) is not None and not _NUMBER(text)


def csv_cell(text: str) -> str:
    """Quoted where it must be, and never a formula in a spreadsheet.

    >>> print(*map(csv_cell, ["=)", "-_-", "-0.5", 'a "b"']))
    '=) '-_- -0.5 "a ""b""\"
    """
    if is_formula(text):
        text = "'" + text
    # Six searches are quicker than one pattern. Many spreadsheets split at a semicolon too.
    if "," in text or '"' in text or "\n" in text or ";" in text or "\r" in text or "\t" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def unguarded(cell: str) -> str:
    """Without the apostrophe that `csv_cell` puts before a formula."""
    return cell[1:] if cell[:1] == "'" and _FORMULA(cell, 1) else cell
