"""Reading a lexicon: one of our dumps, another tool's list, or a table of terms and scores."""

import json
import re
from collections.abc import Iterable
from contextlib import ExitStack
from statistics import fmean
from typing import NamedTuple, cast, get_args

from sentiglot.errors import SentiglotError
from sentiglot.formats import scales, tools
from sentiglot.formats.cells import fold, number, unguarded
from sentiglot.formats.dumps import format_named_by, tool_named_by
from sentiglot.formats.review_sheet import ReviewSheet
from sentiglot.formats.scales import OURS, Scale
from sentiglot.formats.spellings import stored_term
from sentiglot.formats.table import TableFile, decoded, lines_named
from sentiglot.formats.word_lists import Scored, WordList, read_word_list
from sentiglot.lexicons import LONGEST_TERM, Entry, Kind
from sentiglot.text.normalise import normaliser
from sentiglot.text.tokens import kind_of

_FLAGS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_THOUSANDS = re.compile(r"[\s.,](?=\d{3}\b)")
# The database stores no NUL or half of an emoji.
_IS_PIECE = re.compile(r"[^\s\0\ud800-\udfff]+").fullmatch
_MOST_SUPPORT = 2**31 - 1
# Any of the formats that have every field of an entry.
FULL_DUMP = "full"
# Corrections run from -1 to 1, and a few of them may well all be positive.
_FEW_CORRECTIONS = 50


class Listed(NamedTuple):
    """An entry as its file has it. Its term is empty if texts cannot be matched against it.

    `format` is that of the dump which the row may be from: a tool's name, or `FULL_DUMP`.
    """

    line: int
    text: str
    entry: Entry
    format: str | None = None


def read_listed(
    file: TableFile,
    language: str,
    scale: Scale | None = None,
    columns: tuple[str | None, str | None] = (None, None),
    are_corrections: bool = False,
) -> tuple[list[Listed] | ReviewSheet, list[str]]:
    """The rows, with scores from -1 to 1, and notes for the user. `columns` are term and score.

    A review sheet is told by its header, and is handed over as it is.
    """
    if isinstance(found := _read(file, *columns), ReviewSheet):
        return found, found.table.notes
    scale = scale or _known_scale(file, found)
    if not scale and not (are_corrections and len(found.rows) <= _FEW_CORRECTIONS):
        _refuse_ambiguous(file, found)
    scale = scale or OURS
    for row in found.rows:
        if not scale.low <= row.score <= scale.high:
            raise SentiglotError(
                f"{file}, line {row.line}: the score {row.score:g} is outside {scale}. Mend it, "
                "or give the largest possible score with --scale, or both ends with --range."
            )
    notes = found.notes + [f"Scores were taken to run from {scale}."] * (scale != OURS)
    format_ = _dump_format(file, found, scale)
    return [_listed(file, row, scale, language, format_) for row in found.rows], notes


def read_unscaled(file: TableFile, language: str) -> list[Listed]:
    """The rows, with scores of any size, of which 0 is neutral."""
    if isinstance(found := _read(file, None, None), ReviewSheet):
        raise SentiglotError(f"{file} is a review sheet. Give it to `sentiglot import`.")
    if not _known_scale(file, found):
        _refuse_ambiguous(file, found)
    return [_listed(file, row, found.scale or OURS, language) for row in found.rows]


def merged(rows: list[Listed], file: TableFile | str) -> tuple[list[Entry], list[str]]:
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


def _read(file: TableFile, term: str | None, score: str | None) -> WordList | ReviewSheet:
    found = _read_liwc(file) if _is_liwc(file) else read_word_list(file, term, score)
    if not found.rows:
        raise SentiglotError(f"{file} has no terms. Add a row with a term and a score.")
    return found


def _is_liwc(file: TableFile) -> bool:
    return (file.format or format_named_by(file.path.name)) == "liwc"


def _dump_format(file: TableFile, found: WordList, scale: Scale | None = None) -> str | None:
    if _is_liwc(file):
        return "liwc"
    if any({"kind", "confidence", "support"} <= row.further.keys() for row in found.rows):
        return FULL_DUMP
    return next((tool for tool in tools.SCALES if scales.of_tool(tool) == scale), None)


def _known_scale(file: TableFile, found: WordList) -> Scale | None:
    """The one that the layout, the format, the file's name or the scores leave no doubt of."""
    if file.format in tools.SCALES or found.scale:
        return scales.of_tool(file.format) or found.scale
    if _dump_format(file, found) == FULL_DUMP:
        return OURS
    scores = [row.score for row in found.rows]
    # Under a header, a file that is named for a tool may have been rescaled.
    is_rescaled = found.has_header and max(map(abs, scores)) <= 1
    named = None if is_rescaled else scales.of_tool(tool_named_by(file.path.name))
    return named or (None if file.format else scales.told_by_scores(scores, found.has_header))


def _refuse_ambiguous(file: TableFile, found: WordList) -> None:
    if scales.is_ambiguous(scores := [row.score for row in found.rows]):
        raise SentiglotError(
            f"{file} has scores from {min(scores):g} to {max(scores):g} and none below 0, so its "
            "scale is ambiguous: the low ones may be negative or only weakly positive. Give "
            "`import` the scale's ends, as in --range 0 1 or --range 1 9, or --scale 1 if 0 is "
            "neutral. For other commands, write the negative scores with a minus sign."
        )


def _listed(
    file: TableFile, row: Scored, scale: Scale, language: str, format_: str | None = None
) -> Listed:
    try:
        entry = _entry(row.text, scale.to_ours(row.score), language, row.further)
    except (ValueError, RecursionError) as error:
        fix = "Mend it, or give the column another name."
        raise SentiglotError(f"{file}, line {row.line}: {error}. {fix}") from None
    return Listed(row.line, row.text, entry, format_)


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


def _read_liwc(file: TableFile) -> WordList:
    with ExitStack() as stack:
        signed = list(tools.liwc_rows(decoded(file.open(stack), file), str(file)))
    rows, stems = [], 0
    for line, (text, sign) in signed:
        if sign:
            is_stem = text.endswith("*") and text[:1].isalpha()
            stems += is_stem
            given = {"kind": "subword"} if is_stem and " " not in text else {}
            rows.append(Scored(line, text[:-1] if is_stem else text, float(sign), given))
    counts = {
        "Terms left out, being in no category of sentiment": len(signed) - len(rows),
        "Stems with '*', which now match inside unknown words": stems,
    }
    return WordList(rows, [f"{note}: {count:,}." for note, count in counts.items() if count], OURS)
