"""Table 9: a sheet of words for speakers to label, and τ from the sheets that they return."""

import csv
import random
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from sentiglot.errors import SentiglotError
from sentiglot.formats.cells import fold, sign_named
from sentiglot.formats.table import TableFile, open_table
from sentiglot.lexicons import Lexicon
from sentiglot.text.tokens import term_of
from sentiglot_pipeline.evaluation.metrics import scores_of, word_agreement
from sentiglot_pipeline.evaluation.report import Cell, table

_WORDS = 199
_HEADER = ("term", "label (positive, negative, neutral or unclear)")
_LABEL_NAMES = ("label", fold(_HEADER[1]))
_TITLE = "Table 9: τ with speakers' labels, as the mean over their sheets."
NO_SHEETS = (
    f"{_TITLE}\n\n- It cannot run without sheets. Write one with --languages CODE --write-sheet "
    "FILE, have speakers fill in copies, and pass those with --sheets."
)


def write_sheet(lexicon: Lexicon, path: Path, seed: int) -> int:
    """Words in random order and without our scores, which would sway a speaker. Gives how many."""
    # A term that starts with a letter is never a formula to a spreadsheet.
    terms = [entry.term for entry in lexicon.entries if entry.term[0].isalpha()]
    sample = random.Random(seed).sample(terms, min(_WORDS, len(terms)))
    try:
        # Excel reads a file as UTF-8 only if it has the byte order mark.
        with path.open("x", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([_HEADER, *((term, "") for term in sample)])
    except OSError as error:
        raise SentiglotError(f"{path}: {error.strerror}. Choose another name.") from None
    return len(sample)


def read_sheet(path: Path, language: str) -> dict[str, float]:
    """1, 0 or -1 by term, without the unclear and the unlabelled."""
    labels = {}
    with open_table(TableFile(path), ("term", *_LABEL_NAMES), may_be_text=False) as sheet:
        term_at, label_at = sheet.column(None, ["term"]), sheet.column(None, _LABEL_NAMES)
        if term_at is None or label_at is None:
            raise sheet.unclear("lacks the columns 'term' and 'label'", "Put the header back.")
        for line, cells in sheet:
            if (sign := sign_named(label := cells[label_at].strip())) is not None:
                labels[term_of(cells[term_at], language)] = float(sign)
            elif label and fold(label) != "unclear":
                raise sheet.fault(line, f"{label[:40]!r} is not a {_HEADER[1]}.")
    return labels


def table_9(lexicon: Lexicon, paths: Sequence[Path]) -> str:
    ours = scores_of(lexicon.entries)
    sheets = [read_sheet(path, lexicon.language) for path in paths]
    for path, sheet in zip(paths, sheets, strict=True):
        if len(sheet.keys() & ours.keys()) < 2:
            raise SentiglotError(
                f"{path} labels fewer than two words of {lexicon.language}'s `{lexicon.name}`. "
                "Fill it in, or give its language with --languages."
            )
    polar = [{term: label for term, label in sheet.items() if label} for sheet in sheets]
    rows: list[list[Cell]] = []
    for name, labelled, paper in (
        ("2-way", polar, (0.474, 0.542)),
        ("3-way", sheets, (0.357, 0.361)),
    ):
        found = [word_agreement(ours, sheet) for sheet in labelled]
        size = round(fmean(one.overlap for one in found))
        rows.append([name, fmean(one.tau for one in found), size, *paper])
    return f"{_TITLE}\n\n" + table(["Labels", "τ", "Size", "paper hil", "paper bod"], rows)
