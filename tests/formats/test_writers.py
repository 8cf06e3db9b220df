import io
import json

import openpyxl
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from sentiglot.errors import SentiglotError
from sentiglot.formats import writers
from sentiglot.formats.writers import WRITERS, Column

COLUMNS = [Column("text", str), Column("score", float)]
TEXTS = ["=1+1", "@ann hi", "-_-", "{=A1}", " 007 ", "<r>a</r>", "a\r\nb\x01", "_x0041_", "a:b"]


def written(format_, texts, scores=None):
    batch = [texts, scores or [0.5] * len(texts)]
    return io.BytesIO(b"".join(WRITERS[format_](COLUMNS, [batch])))


def read_back(format_, file):
    if format_ == "xlsx":
        book = CalamineWorkbook.from_filelike(file)
        return book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]
    records = map(json.loads, file) if format_ == "jsonl" else pq.read_table(file).to_pylist()
    return [list(record.values()) for record in records]


@pytest.mark.parametrize("format_", ["jsonl", "parquet", "xlsx"])
@settings(max_examples=20)
@given(st.lists(st.text("=@'<&r>\"\t\n\r\0 é😀_x", min_size=1), max_size=5))
def test_texts_are_unchanged(format_, texts):
    texts = TEXTS + texts
    assert read_back(format_, written(format_, texts)) == [[text, 0.5] for text in texts]


def test_a_workbook_has_no_formula_and_no_link():
    sheet = openpyxl.load_workbook(written("xlsx", [*TEXTS, "mailto:a@example.org"])).active
    assert {(cell.data_type, cell.hyperlink) for cell in sheet["A"]} == {("s", None)}
    assert (sheet["A2"].value, sheet["A2"].quotePrefix, sheet["B2"].value) == ("=1+1", True, 0.5)


@pytest.mark.parametrize(
    ("format_", "row"),
    [("jsonl", ["a\ud83d", None]), ("parquet", ["a?", None]), ("xlsx", ["a?", ""])],
)
def test_half_an_emoji_and_a_gap_stop_nothing(format_, row):
    assert read_back(format_, written(format_, ["a\ud83d"], [None])) == [row]


def test_what_excel_cannot_hold_is_refused(monkeypatch):
    assert read_back("xlsx", written("xlsx", ["a" * 32_767]))[0][0] == "a" * 32_767
    with pytest.raises(SentiglotError, match=r"Row 2 has a cell longer.*\.parquet"):
        written("xlsx", ["a" * 32_768])
    monkeypatch.setattr(writers, "_EXCEL_ROWS", 3)
    assert len(read_back("xlsx", written("xlsx", ["a", "b"]))) == 2
    with pytest.raises(SentiglotError, match="only 3 rows"):
        written("xlsx", ["a", "b", "c"])
