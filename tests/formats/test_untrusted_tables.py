"""A table runs nothing, reads no other file, and takes no more memory than its size allows."""

import io
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sentiglot.errors import SentiglotError
from sentiglot.formats import packed
from sentiglot.formats.table import TEXT_NAMES, TableFile, open_table
from tests.formats.fuzzing import ods, unzipped, written, zipped

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        with open_table(TableFile(written(tmp_path, {name: content}) / name), TEXT_NAMES) as table:
            return [cells for _, cells in table]

    return read


def workbook(*texts):
    book = openpyxl.Workbook()
    for text in ("text", *texts):
        book.active.append([text])
    book.save(data := io.BytesIO())
    return unzipped(data.getvalue())


def test_a_formula_is_its_saved_value_in_a_workbook_and_text_elsewhere(read):
    members = workbook("=1+1")
    members[SHEET] = members[SHEET].replace(b"<v></v>", b"<v>7</v>").replace(b"<v/>", b"<v>7</v>")
    assert read("a.xlsx", zipped(members)) == [["7"]]
    assert read("a.csv", "text\n=1+1\n") == [["=1+1"]]


@pytest.mark.parametrize("meaning", ['SYSTEM "{}"', '"expanded"'])
def test_a_workbooks_entities_are_not_resolved(read, tmp_path, meaning):
    (other := tmp_path / "other.txt").write_text("expanded")
    members = workbook("@@")
    doctype = f"<!DOCTYPE worksheet [<!ENTITY e {meaning.format(other.as_uri())}>]>"
    members[SHEET] = doctype.encode() + members[SHEET].replace(b"@@", b"&e;")
    with pytest.raises(SentiglotError, match=r"a\.xlsx cannot be read.*entity"):
        read("a.xlsx", zipped(members))


def test_a_small_workbook_cannot_fill_the_memory(read, monkeypatch):
    monkeypatch.setattr(packed, "LARGEST", 25_000_000)
    assert read("a.ods", zipped(ods())) == [["text  ", "1", "1"]]
    with pytest.raises(SentiglotError, match=r"a\.ods cannot be read within 100 MB"):
        read("a.ods", zipped(ods(rows=3000, spaces=100_000)))


def test_a_parquet_file_that_unpacks_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(packed, "LARGEST", 1000)
    pq.write_table(
        pa.table({"text": pa.repeat("a", 10**6)}), data := io.BytesIO(), max_rows_per_page=10**6
    )
    with pytest.raises(SentiglotError, match=r"a\.parquet cannot be read \(it unpacks to over"):
        read("a.parquet", data.getvalue())


@pytest.mark.parametrize(
    ("wrap", "options"),
    [
        (lambda text: text, {}),
        (lambda text: {"inner": [text]}, {}),
        (lambda text: text, {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}),
    ],
    ids=["dictionary", "nested", "delta"],
)
def test_a_string_that_parquet_repeats_counts_each_time(read, monkeypatch, wrap, options):
    texts = [None] * 6000 + [wrap("good " * 2000)] * 500
    pq.write_table(pa.table({"text": texts}), data := io.BytesIO(), **options)
    assert len(read("a.parquet", data.getvalue())) == 500
    monkeypatch.setattr(packed, "LARGEST", 2_000_000)
    with pytest.raises(SentiglotError, match="it unpacks to over"):
        read("a.parquet", data.getvalue())


def test_long_cells_come_in_short_batches(tmp_path):
    (path := tmp_path / "a.csv").write_text("text\n" + ("a" * 1_100_000 + "\n") * 5)
    with open_table(TableFile(path), TEXT_NAMES) as table:
        assert list(map(len, table.batches(1000))) == [2, 2, 1]


def test_a_quotation_that_never_ends_swallows_no_row(read):
    assert read("a.tsv", "id\ttext\n" + 'a"\t"b\n' * 1000) == [['a"', '"b']] * 1000


def test_keys_that_would_make_a_table_quadratic_are_refused(read):
    with pytest.raises(SentiglotError, match="3,000 columns"):
        read("a.jsonl", "\n".join(json.dumps({f"key{n}": n}) for n in range(3000)))
