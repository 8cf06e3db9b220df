"""Which cells of a table are terms and which are scores, in people's lists and published ones."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sentiglot.formats.cells import fold, number, sign_named, unguarded
from sentiglot.formats.layout import SAMPLE, Row
from sentiglot.formats.review_sheet import ANSWER, ReviewSheet, is_review_sheet
from sentiglot.formats.scales import OURS, Scale
from sentiglot.formats.table import Table, TableFile, lines_named, open_table
from sentiglot.lexicons import LONGEST_TERM, SHARED_LANGUAGE, Entry
from sentiglot.text.tokens import term_of

_TERM_NAMES = ("term", "word", "token", "phrase", "lemma", "terms", "words")
_SCORE_NAMES = ("score", "polarity", "sentiment", "valence", "weight", "value", "label")
# Beside "positive" and "negative", NRC's lexicon has emotions, and Loughran's these others.
_CATEGORIES = {
    *("anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"),
    *("constraining", "litigious", "superfluous", "uncertainty"),
}
# What spreadsheets call the row below a table, folded.
_TOTALS = {
    *("total", "totals", "grandtotal", "subtotal", "sum", "average", "mean", "count", "totale"),
    *("totaal", "totalgeneral", "somme", "suma", "summe", "gesamt", "ergebnis", "gesamtergebnis"),
    *("mittelwert", "moyenne", "promedio", "итог", "итого", "合计", "合計", "总计"),
}
_SENTIWS_TERM = re.compile(r"(.+)\|[A-Z]{2,7}").fullmatch
_ENDS_IN_SCORE = re.compile(r'\t|[,;|][\s"]*([-+−]?[\d.,]+|pos\w*|neg\w*)[\s",;|]*$', re.I).search


class Scored(NamedTuple):
    """A term as it is typed. `further` has the cells for an entry's other fields, by name."""

    line: int
    text: str
    score: float
    further: dict[str, str] = {}  # noqa: RUF012


class WordList(NamedTuple):
    """A file's terms. `scale` is there if the layout tells it."""

    rows: list[Scored]
    notes: list[str]
    scale: Scale | None = None
    has_header: bool = False


def read_word_list(file: TableFile, term: str | None, score: str | None) -> WordList | ReviewSheet:
    """`term` and `score` are the columns that the user chose, if any."""
    if not (term or score) and (found := _one_polarity(file)):
        return found

    def is_data(cells: list[str]) -> bool:
        is_scored = any(_score(cell) is not None for cell in cells[1:])
        is_header = {term, score}.intersection(cells) or _has_both_signs(cells)
        return is_scored and not is_header

    names = [*filter(None, (term, score)), *_TERM_NAMES, *_SCORE_NAMES, ANSWER]
    with open_table(file, names, is_data, may_be_text=False, chosen=(term, score)) as table:
        rows = list(table)
    if not (term or score) and is_review_sheet(table):
        return ReviewSheet(table, rows)
    whole, rows = rows, _without_sparse_totals(rows)
    if signed := _by_category(table, rows, term, score):
        return WordList(signed, table.notes + _left_out(whole, rows), OURS, table.has_header)
    term_at, score_at = _columns(table, term, score)
    rows = _without_totals(rows, term_at, score_at)
    notes = table.notes + _left_out(whole, rows)
    scored = list(_scored(table, rows, term_at, score_at))
    if scored and all(_SENTIWS_TERM(row.text) for row in scored):
        return WordList(list(_inflected(scored, rows)), notes, OURS)
    scale = None
    if not any(number(cells[score_at]) is not None for _, cells in rows):
        scale = OURS
    elif _is_nrc_vad(table.header, scored):
        scale = Scale(0, 1)
    return WordList(scored, notes, scale, table.has_header)


def _score(cell: str) -> float | None:
    value = number(cell)
    return sign_named(cell) if value is None and cell.strip() not in ("-", "+") else value


def _has_both_signs(cells: Sequence[str]) -> bool:
    return {"positive", "negative"} <= set(map(fold, cells[1:]))


def _columns(table: Table, term: str | None, score: str | None) -> tuple[int, int]:
    term_at, score_at = table.column(term, _TERM_NAMES), table.column(score, _SCORE_NAMES)
    if len(table.header) == 2 and term_at is None and score_at is not None:
        term_at = 1 - score_at
    if not table.has_header or len(table.header) == 2:
        term_at = term_at or 0
        score_at = int(term_at == 0) if score_at is None else score_at
    if term_at is None or score_at is None or term_at == score_at or len(table.header) < 2:
        raise table.unclear(
            "has no one column of terms and one of scores",
            "Name them `term` and `score`, or give `import` --term-column and --score-column. "
            "A list of words alone needs `positive` or `negative` in its file name.",
        )
    return term_at, score_at


def _scored(table: Table, rows: list[Row], term_at: int, score_at: int) -> Iterator[Scored]:
    places = {name: table.column(None, [name]) for name in Entry._fields[2:]}
    further = {name: at for name, at in places.items() if at not in (None, term_at, score_at)}
    for line, cells in rows:
        if (value := _score(cells[score_at])) is None:
            fault = f"the score {cells[score_at][:40]!r} is no number. Write 0 for a neutral term."
            raise table.fault(line, fault)
        given = {name: cell for name, at in further.items() if (cell := cells[at or 0].strip())}
        yield Scored(line, unguarded(cells[term_at].strip()), value, given)


def _without_sparse_totals(rows: list[Row]) -> list[Row]:
    """A last row that starts with "Total" is no term if it has a gap where no other row has."""
    end = len(rows)
    while end > 1 and fold(next(filter(str.strip, rows[end - 1][1]))) in _TOTALS:
        end -= 1
    columns = zip(*(cells for _, cells in rows[:end]), strict=True)
    filled = [at for at, column in enumerate(columns) if all(map(str.strip, column))]
    while end < len(rows) and all(rows[end][1][at].strip() for at in filled):
        end += 1
    return rows[:end]


def _without_totals(rows: list[Row], term_at: int, score_at: int) -> list[Row]:
    """Without the last rows that sum up the scores. "total" may also be a term."""
    end = len(rows)
    while end > 1 and fold(rows[end - 1][1][term_at]) in _TOTALS:
        end -= 1
    for start in range(end, min(len(rows), end + len(_TOTALS))):
        above, cells = [cells for _, cells in rows[:start]], rows[start][1]
        if (value := number(cells[score_at])) is None:
            continue
        total = math.fsum(_score(row[score_at]) or 0 for row in above)
        adds_up = any(abs(value - summary) < 0.0051 for summary in (total, total / start, start))
        stands_out = cells[term_at].strip()[0].isupper() and not any(
            row[term_at][:1].isupper() for row in above
        )
        if (adds_up or stands_out) if start > 1 else (adds_up and stands_out):
            return rows[:start]
    return rows


def _left_out(whole: list[Row], kept: list[Row]) -> list[str]:
    lines = [line for line, _ in whole[len(kept) :]]
    return [f"Left out the totals on {lines_named(lines, len(lines))}."] if lines else []


def _one_polarity(file: TableFile) -> WordList | None:
    """Words without scores, whose sign is in the file's name, as in Bing Liu's lists."""
    signs = {sign_named(word) for word in re.findall("[a-z]+", file.path.stem.lower())} - {None}
    if len(signs) != 1 or not file.path.is_file():
        return None
    with open_table(replace(file, format="text"), _TERM_NAMES, lambda _: True) as table:
        if len(table.header) > 1:
            return None
        words = [(line, cells[0].strip()) for line, cells in table if cells[0][0] != ";"]
    if not words or words[0][1][0] in "{[" or any(_ENDS_IN_SCORE(word) for _, word in words):
        return None
    if any(re.search(rf"[,;|]\W?{ANSWER}\b", line, re.I) for _, line in words[:SAMPLE]):
        return None
    sign = float(signs.pop() or 0)
    words = words[fold(words[0][1]) in _TERM_NAMES :]
    note = f"By the file's name, every term has the score {sign:g}."
    return WordList([Scored(line, word.strip('"'), sign) for line, word in words], [note], OURS)


def _by_category(
    table: Table, rows: list[Row], term: str | None, score: str | None
) -> list[Scored] | None:
    """NRC's layouts, and tidytext's. Only the categories `positive` and `negative` count.

    A row has a word and a category, with or without a 0 or 1 that says whether it applies.
    Or the categories are columns of 0 and 1.
    """
    values = [set(column) for column in zip(*(cells for _, cells in rows), strict=True)]
    flags = [at for at, found in enumerate(values) if all(number(c) in (0, 1) for c in found)]
    categories = [at for at, found in enumerate(values) if _are_categories(found)]
    signs = {at: sign for at in flags if (sign := sign_named(table.header[at]))}
    taken = {*flags, *categories}
    others = [at for at in range(len(values)) if at not in taken]
    term_at = table.column(term, _TERM_NAMES)
    if not others or (score and table.column(score, ()) not in taken):
        return None
    term_at = others[0] if term_at is None else term_at
    if sorted(signs.values()) == [-1, 1] and not score and table.column(None, ["score"]) is None:
        return [
            Scored(line, cells[term_at], sum(s for at, s in signs.items() if number(cells[at])))
            for line, cells in rows
        ]
    if len(categories) != 1 or len(flags) > 1:
        return None
    has_others = any(sign_named(cell) is None for cell in values[categories[0]])
    if not has_others and not (flags and 2 * len(values[term_at]) <= len(rows)):
        return None
    # A word has many rows, in which it may be typed differently.
    terms = {word: term_of(word[:LONGEST_TERM], SHARED_LANGUAGE) for word in values[term_at]}
    found: dict[str, tuple[int, str, set[int]]] = {}
    for line, cells in rows:
        word = cells[term_at]
        *_, applying = found.setdefault(terms[word] or word, (line, word.strip(), set()))
        if not flags or number(cells[flags[0]]):
            applying.add(sign_named(cells[categories[0]]) or 0)
    return [Scored(line, word, sum(applying)) for line, word, applying in found.values()]


def _are_categories(cells: set[str]) -> bool:
    if len(cells) > 10 * len(_CATEGORIES):
        return False
    others = [cell for cell in cells if fold(cell) not in _CATEGORIES]
    return bool(others) and all(fold(cell) and sign_named(cell) is not None for cell in others)


def _inflected(scored: list[Scored], rows: list[Row]) -> Iterator[Scored]:
    """SentiWS has "mies|ADJX", a score, and then the forms "miese,mieser", which share it."""
    for row, (_, cells) in zip(scored, rows, strict=True):
        forms = [row.text.rpartition("|")[0], *",".join(cells[2:]).split(",")]
        yield from (row._replace(text=form.strip()) for form in forms if form.strip())


def _is_nrc_vad(header: list[str], rows: list[Scored]) -> bool:
    """Its first version runs from 0 to 1, and its second from -1 to 1."""
    is_named = {"valence", "arousal", "dominance"} <= set(map(fold, header))
    return is_named and all(0 <= row.score <= 1 for row in rows)
