"""The sheet on which a speaker says whether words are positive, negative or neutral."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.formats import writers
from sentiglot.formats.cells import fold, number, sign_named, unguarded
from sentiglot.formats.layout import Row
from sentiglot.formats.scales import OURS, Scale
from sentiglot.formats.spellings import stored_term
from sentiglot.formats.table import Table, TableFile, open_table
from sentiglot.lexicons import LONGEST_TERM
from sentiglot.text.languages import name_of, resolve

WORD, ANSWER = "word", "answer"
_NOW, _FORMS, _LANGUAGE = "now", "other forms", "language"
# The columns, and their widths in a workbook.
_WIDTHS = {WORD: 20, ANSWER: 17, _NOW: 10, "glosses": 26, "example": 60, _FORMS: 36, _LANGUAGE: 10}
_LINE_HEIGHT = 15

# The strength of an answer in words, by how it begins. At 0.5 a word counts under every method.
_STRENGTHS = {"very": 0.8, "extremely": 0.8, "strongly": 0.8, "slightly": 0.3, "somewhat": 0.3}
USUAL_STRENGTH = 0.5
_CHOICES = [
    *("positive", "negative", "neutral"),
    *("very positive", "very negative", "slightly positive", "slightly negative"),
]
_NO_ANSWER = re.compile(r"\?*").fullmatch
# What a spreadsheet writes for a letter that the file's encoding lacks.
_LOST_LETTER = re.compile("[?\ufffd]").search
_FORM_SEPARATOR = re.compile(r"[,;|\r\n،、，]")

_INSTRUCTIONS = """\
How to answer
Each row has a word in {language}. The words where your answer helps most come first.
In the column "answer", choose positive, negative or neutral. You may also type a number \
from -1 (very negative) to 1 (very positive).
Think of how people mostly use the word. The example shows only one use.
Answer positive or negative only if the word itself tells how the writer feels, as "lovely" and \
"broken" do. Words such as "table", "big" and "very" are neutral.
Leave the answer empty if you are not sure, or if "now" is right already. Such a row changes \
nothing, so you may stop at any time.
"now" is what the computer thinks today, and "glosses" is what it thinks the word means in English.
"other forms" get the same answer. Delete any that is another word, and add any that is missing, \
with commas between them.
You may add words of your own in new rows, such as slang. They need only "word" and "answer".
Save the file and send it back."""


class Question(NamedTuple):
    """A row of the sheet. `label` is what a look-up says of the term today."""

    term: str
    label: str
    glosses: Sequence[str]
    example: str
    forms: Sequence[str]


class Answer(NamedTuple):
    """What a row says of a term. The term is empty if the `text` in its cell is none.

    Unless the score `is_exact`, it is that of a bare "positive" or the like, and may be exceeded.
    `forms` is None where they have yet to be found.
    """

    line: int
    text: str
    term: str
    score: float
    is_exact: bool
    forms: Sequence[str] | None


def write_sheet(questions: Sequence[Question], language: str, format_: str) -> Iterator[bytes]:
    """As xlsx or as CSV. In neither can a word or an example become a formula."""
    columns = [writers.Column(name, str) for name in _WIDTHS]
    rows = [
        (
            term,
            "",
            label,
            ", ".join(glosses),
            example and f"“{example}”",
            ", ".join(forms),
            language,
        )
        for term, label, glosses, example, forms in questions
    ]
    batches = [list(zip(*rows, strict=True))] if rows else []
    if format_ == "csv":
        yield codecs.BOM_UTF8
        yield from writers.csv(columns, batches)
    else:
        yield from writers.xlsx(
            columns, batches, lay_out=lambda book, sheet: _lay_out(book, sheet, language)
        )


def _lay_out(book: Any, sheet: Any, language: str) -> None:
    """Wide columns, a menu in each answer's cell, and the instructions on a second sheet."""
    plain = {"text_wrap": True, "valign": "top"}
    wrapped, heading = book.add_format(plain), book.add_format({"bold": True})
    to_fill = book.add_format(
        plain | {"bg_color": "#FFF8DC", "border": 1, "border_color": "silver"}
    )
    for at, (name, width) in enumerate(_WIDTHS.items()):
        sheet.set_column(at, at, width, to_fill if name == ANSWER else wrapped)
    # LibreOffice does not make a row as high as its wrapped text.
    sheet.set_default_row(3 * _LINE_HEIGHT)
    sheet.set_row(0, 1.2 * _LINE_HEIGHT, heading)
    at = list(_WIDTHS).index(ANSWER)
    hint = "Positive, negative or neutral? Leave it empty if unsure. See the sheet 'How to answer'."
    menu = {"validate": "list", "source": _CHOICES, "show_error": False, "input_message": hint}
    sheet.data_validation(1, at, sheet.xls_rowmax - 1, at, menu)

    title, *lines = _INSTRUCTIONS.format(language=name_of(language)).splitlines()
    help_ = book.add_worksheet(title)
    help_.set_column(0, 0, 120, wrapped)
    help_.set_default_row(2.5 * _LINE_HEIGHT)
    help_.write_string(0, 0, title, heading)
    help_.write_column(1, 0, lines)


def is_review_sheet(table: Table) -> bool:
    return {WORD, ANSWER} <= set(map(fold, table.header))


def has_answers(path: Path) -> bool:
    """Whether a file is a review sheet that somebody has begun to fill in."""
    # Latin-1 takes any bytes, so a sheet that was saved in another encoding is protected too.
    file = TableFile(path, encoding="latin-1")
    with suppress(SentiglotError), open_table(file, [WORD, ANSWER]) as table:
        if (at := table.column(None, [ANSWER])) is not None:
            return any(cells[at].strip() for _, cells in table)
    return False


class ReviewSheet(NamedTuple):
    """A sheet that came back. It needs only the columns of words and answers."""

    table: Table
    rows: list[Row]

    def answers(self, language: str, scale: Scale | None = None) -> list[Answer]:
        """The rows that have an answer. `scale` is that of the numbers."""
        places = {name: self.table.column(name, ()) for name in (WORD, ANSWER)}
        places |= {
            name: self.table.column(None, [fold(name)]) for name in (_NOW, _FORMS, _LANGUAGE)
        }
        answers = []
        for line, cells in self.rows:
            row = {
                name: unguarded(cells[at].strip()) for name, at in places.items() if at is not None
            }
            try:
                if not _NO_ANSWER(row[ANSWER]):
                    _check_language(row.get(_LANGUAGE, ""), language)
                    answers.append(_answer(line, row, language, scale or OURS))
            except SentiglotError as error:
                raise self.table.fault(line, str(error)) from None
        return answers


def _check_language(cell: str, language: str) -> None:
    if cell and (code := resolve(cell)) != language:
        raise SentiglotError(f"the word is in {name_of(code)}. Import it with --language {code}.")


def _answer(line: int, row: dict[str, str], language: str, scale: Scale) -> Answer:
    forms = None
    # A row that the speaker added has no label, and has yet to be given its forms.
    if _FORMS in row and (row[_FORMS] or row.get(_NOW)):
        terms = (_term(text.strip(), language) for text in _FORM_SEPARATOR.split(row[_FORMS]))
        forms = list(filter(None, terms))
    term = _term(row[WORD], language)
    return Answer(line, row[WORD], term, *_score(row[ANSWER], scale), forms)


def _term(text: str, language: str) -> str:
    if _LOST_LETTER(text):
        raise SentiglotError(
            f"{text[:40]!r} may have lost letters when the sheet was saved. Save it as xlsx or as "
            "'CSV UTF-8', or take the question mark out."
        )
    return stored_term(text, language) if len(text) <= LONGEST_TERM else ""


def _score(cell: str, scale: Scale) -> tuple[float, bool]:
    """An answer's score, and whether it says how strong the word is.

    >>> [_score(cell, OURS) for cell in ("Very negative", "pos", "-0,2")]
    [(-0.8, True), (0.5, False), (-0.2, True)]
    """
    if (value := number(cell)) is not None:
        if not scale.low <= value <= scale.high:
            raise SentiglotError(
                f"the answer {value:g} is outside {scale}. Mend it, or give the ends of the "
                "scale with --range."
            )
        return scale.to_ours(value), True
    if (sign := sign_named(cell)) is None:
        raise SentiglotError(
            f"the answer {cell[:40]!r} is not understood. Write positive, negative, neutral or a "
            f"number from {scale}, or leave it empty."
        )
    for word, strength in _STRENGTHS.items():
        if fold(cell).startswith(word):
            return sign * strength, True
    return sign * USUAL_STRENGTH, False
