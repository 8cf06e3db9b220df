"""Reading a lexicon: one of our dumps, another tool's list, or a table of terms and scores."""

import json
import re
from collections.abc import Iterable
from contextlib import ExitStack
from statistics import fmean
from typing import NamedTuple, cast, get_args

from sentiglot.errors import SentiglotError
from sentiglot.formats import tools
from sentiglot.formats.cells import fold, number, sign_named, unguarded
from sentiglot.formats.dumps import format_named_by
from sentiglot.formats.spellings import stored_term
from sentiglot.formats.table import Table, TableFile, decoded, lines_named, open_table
from sentiglot.lexicon import LONGEST_TERM, Entry, Kind
from sentiglot.text.normalise import normaliser
from sentiglot.text.tokens import kind_of

_TERM_NAMES = ("term", "word", "token", "phrase", "lemma", "terms", "words")
_SCORE_NAMES = ("score", "polarity", "sentiment", "valence", "weight", "value", "label")
_FLAGS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_THOUSANDS = re.compile(r"[\s.,](?=\d{3}\b)")
# The database stores no NUL or half of an emoji.
_IS_PIECE = re.compile(r"[^\s\0\ud800-\udfff]+").fullmatch
_MOST_SUPPORT = 2**31 - 1


class Listed(NamedTuple):
    """An entry as its file has it. Its term is empty if texts cannot be matched against it."""

    line: int
    text: str
    entry: Entry


def read_listed(
    file: TableFile,
    language: str,
    scale: float | None = None,
    columns: tuple[str | None, str | None] = (None, None),
) -> tuple[list[Listed], list[str]]:
    """The rows, with scores from -1 to 1, and notes for the user. `columns` are term and score."""
    format_ = file.format or format_named_by(file.path.name)
    if format_ == "liwc":
        return _read_liwc(file, language)
    rows, table = _read_table(file, language, columns)
    tool = file.format or (None if table.has_header else format_)
    scale = scale or tools.SCALES.get(tool or "") or _scale(table, rows, is_told=bool(file.format))
    for line, _, entry in rows:
        if abs(entry.score) > scale:
            fault = f"the score {entry.score:g} is outside {-scale:g} to {scale:g}."
            fix = (
                "Mend it, or name the largest possible score with --scale, or the list's --format."
            )
            raise table.fault(line, f"{fault} {fix}")
    scaled = [row._replace(entry=row.entry._replace(score=row.entry.score / scale)) for row in rows]
    return scaled, table.notes + [f"Scores were divided by {scale:g}."] * (scale != 1)


def read_unscaled(file: TableFile, language: str) -> list[Listed]:
    """The rows, with their scores on whatever scale the file has."""
    if (file.format or format_named_by(file.path.name)) == "liwc":
        return _read_liwc(file, language)[0]
    return _read_table(file, language, (None, None))[0]


def merged(rows: list[Listed], file: TableFile) -> tuple[list[Entry], list[str]]:
    """An entry for each term, and notes. Spellings that share a term get the mean score."""
    notes = []
    if unread := [row for row in rows if not row.entry.term]:
        fault = (
            f"{lines_named((row.line for row in unread), len(unread))}, as {unread[0].text[:40]!r}"
        )
        if 2 * len(unread) > len(rows):
            raise SentiglotError(f"{file} has mostly terms that no text can match: {fault}.")
        notes.append(f"Left out terms that are no word, phrase, emoji or known emoticon: {fault}.")
    entries, differing = [], []
    for first, *others in by_term(rows):
        scores = [row.entry.score for row in (first, *others)]
        if len(set(scores)) > 1:
            differing.append(first.line)
            first = first._replace(entry=first.entry._replace(score=round(fmean(scores), 4)))
        entries.append(first.entry)
    if differing:
        lines = lines_named(differing, len(differing))
        notes.append(f"Terms that come again with another score have the mean: {lines}.")
    return entries, notes


def by_term(rows: Iterable[Listed]) -> Iterable[list[Listed]]:
    """The rows of each term."""
    groups: dict[str, list[Listed]] = {}
    for row in rows:
        if row.entry.term:
            groups.setdefault(row.entry.term, []).append(row)
    return groups.values()


def _read_table(
    file: TableFile, language: str, columns: tuple[str | None, str | None]
) -> tuple[list[Listed], Table]:
    names = [*filter(None, columns), *_TERM_NAMES, *_SCORE_NAMES]

    def is_data(cells: list[str]) -> bool:
        is_scored = any(_score(cell) is not None for cell in cells[1:])
        return is_scored and not set(columns).intersection(cells)

    with open_table(file, names, is_data, may_be_text=False) as table:
        rows = _entries(table, language, *columns)
    if not rows:
        raise SentiglotError(f"{file} has no terms. Add a row with a term and a score.")
    return rows, table


def _score(cell: str) -> float | None:
    value = number(cell)
    return sign_named(cell) if value is None and cell.strip() not in ("-", "+") else value


def _entries(table: Table, language: str, term: str | None, score: str | None) -> list[Listed]:
    term_at, score_at = table.column(term, _TERM_NAMES), table.column(score, _SCORE_NAMES)
    if len(table.header) == 2 and term_at is None and score_at is not None:
        term_at = 1 - score_at
    if not table.has_header or len(table.header) == 2:
        term_at = term_at or 0
        score_at = int(term_at == 0) if score_at is None else score_at
    if term_at is None or score_at is None or term_at == score_at or len(table.header) < 2:
        raise table.unclear(
            "has no one column of terms and one of scores",
            "Name them `term` and `score`, or give `import` --term-column and --score-column.",
        )
    places = {name: table.column(None, [name]) for name in Entry._fields[2:]}
    further = {name: at for name, at in places.items() if at not in (None, term_at, score_at)}
    rows = []
    for line, cells in table:
        if (value := _score(cells[score_at])) is None:
            fault = f"the score {cells[score_at][:40]!r} is no number. Write 0 for a neutral term."
            raise table.fault(line, fault)
        text = unguarded(cells[term_at].strip())
        given = {name: cell for name, at in further.items() if (cell := cells[at or 0].strip())}
        try:
            rows.append(Listed(line, text, _entry(text, value, language, given)))
        except (ValueError, RecursionError) as error:
            raise table.fault(line, f"{error}. Mend it, or give the column another name.") from None
    return rows


def _entry(text: str, score: float, language: str, given: dict[str, str]) -> Entry:
    """`given` has the cells of an entry's further fields."""
    kind = fold(given.get("kind", ""))
    confidence = number(given.get("confidence", "1"))
    support = number(_THOUSANDS.sub("", given.get("support", "0")))
    strong = _FLAGS.get(given.get("strong", "0").lower().removesuffix(".0"))
    checks = {
        "kind": (not kind or kind in get_args(Kind), f"one of {', '.join(get_args(Kind))}"),
        "confidence": (confidence is not None and 0 <= confidence <= 1, "a number from 0 to 1"),
        "support": (
            support is not None and 0 <= support <= _MOST_SUPPORT and not support % 1,
            "a count",
        ),
        "strong": (strong is not None, "0 or 1"),
    }
    for name, (is_right, wanted) in checks.items():
        if not is_right:
            raise ValueError(f"`{name}` is {given[name][:40]!r}, and not {wanted}")
    # A subword may begin with a vowel sign, which no word does.
    text = text if len(text) <= LONGEST_TERM else ""
    piece = normaliser(language)(text) if kind == "subword" else ""
    term = piece if _IS_PIECE(piece) else stored_term(text, language)
    return Entry(
        term,
        score,
        cast(Kind, kind) if kind and " " not in term else kind_of(term),
        confidence or 0.0,
        int(support or 0),
        bool(strong),
        _strings(given.get("glosses", "")),
        _strings(given.get("sources", "")),
    )


def _strings(cell: str) -> tuple[str, ...]:
    """A JSON list, or items joined by "|". The database stores no NUL or half of an emoji."""
    is_json = cell == "[]" or (cell.startswith('["') and cell.endswith('"]'))
    items = map(str, json.loads(cell)) if is_json else unguarded(cell).split("|")
    return tuple(item.replace("\0", "").encode(errors="replace").decode() for item in items if item)


def _scale(table: Table, rows: list[Listed], is_told: bool) -> float:
    """Without a header, scores past 1 on both sides are another tool's, if they fit just one."""
    scores = [row.entry.score for row in rows]
    if is_told or table.has_header or min(scores) >= -1 or max(scores) <= 1:
        return 1.0
    largest, are_whole = max(map(abs, scores)), not any(score % 1 for score in scores)
    if are_whole:
        return tools.SCALES["afinn"] if largest == tools.SCALES["afinn"] else 1.0
    return tools.SCALES["vader"] if 3 < largest <= tools.SCALES["vader"] else 1.0


def _read_liwc(file: TableFile, language: str) -> tuple[list[Listed], list[str]]:
    with ExitStack() as stack:
        signed = list(tools.liwc_rows(decoded(file.open(stack), file), str(file)))
    rows, stems = [], 0
    for line, (text, sign) in signed:
        if sign:
            is_stem = text.endswith("*") and text[:1].isalpha()
            stems += is_stem
            given = {"kind": "subword"} if is_stem and " " not in text else {}
            entry = _entry(text[:-1] if is_stem else text, float(sign), language, given)
            rows.append(Listed(line, text, entry))
    if not rows:
        raise SentiglotError(f"{file} has no term in a category of sentiment.")
    notes = {
        "Terms left out, being in no category of sentiment": len(signed) - len(rows),
        "Stems with '*', which now match inside unknown words": stems,
    }
    return rows, [f"{note}: {count:,}." for note, count in notes.items() if count]
