import csv
import datetime
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiglot.errors import SentiglotError
from sentiglot.formats.table import TEXT_NAMES, TableFile, open_table

HEADER = ["id", "text", "when"]
ROWS = [["1", 'Er sagt "nö", klar; ok', "a"], ["2", "two\nlines\there", ""], ["3", "null", "c"]]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def read(content, name="in.csv", **options):
        (path := folder / name).write_bytes(content.encode() if type(content) is str else content)
        with open_table(TableFile(path, **options), TEXT_NAMES) as table:
            rows = [table.header, *(cells for _, cells in table)]
        read.notes = " ".join(table.notes)
        return rows

    return read


def saved(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("name", ["in.csv", "in.TSV", "in.txt"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_table_reads_alike_however_it_was_saved(read, name, delimiter, quoting):
    untidy = [["Tweets", "", ""], ["By:", "Ann", ""], [], HEADER, ROWS[0], ["", " ", ""], *ROWS[1:]]
    assert read("\ufeff" + saved(untidy, delimiter=delimiter, quoting=quoting), name) == [
        HEADER,
        *ROWS,
    ]
    assert "above the table, on lines 1, 2" in read.notes
    assert "Empty rows left out: 1" in read.notes


@given(st.lists(st.text('a,;"\t\n ', min_size=1).filter(str.strip), min_size=1, max_size=6))
def test_any_text_survives_a_spreadsheets_csv(read, texts):
    rows = [["id", "text"], *([str(at), text] for at, text in enumerate(texts))]
    assert read(saved(rows)) == read(saved(rows, delimiter=";")) == rows


def test_quotation_marks_in_unquoted_tsv_are_text_and_swallow_no_row(read):
    texts = ['"opens', "plain", 'closes"', '"Quote" he said', '"whole"', '"never closed']
    rows = [["id", "text"], *([str(at), text] for at, text in enumerate(texts))]
    assert read("".join("\t".join(row) + "\n" for row in rows), "in.tsv") == rows


def test_one_column_and_plain_text_keep_their_commas(read):
    texts = ["Well, yes", '"No", she said', "a, b, c"]
    expected = [["text"], *([text] for text in texts)]
    assert read("\n".join(texts), "in.txt") == read("\n".join(["text", *texts])) == expected
    assert read(saved(expected)) == expected


def test_json_objects_give_every_key_a_column(read):
    objects = [{"text": "nan", "id": 2**70}, {"text": "\ud83d", "user": {"a": [1]}, "id": None}]
    expected = [["text", "id", "user"], ["nan", str(2**70), ""], ["\ud83d", "", '{"a": [1]}']]
    assert read("\r\n\r\n".join(map(json.dumps, objects)), "in") == expected
    assert read(json.dumps(objects, indent=1), "in.json") == expected


def test_a_workbook_is_read_from_the_sheet_that_fits_as_its_cells_are_shown(read):
    rows = [["Title"], [], HEADER, [7, "gut", datetime.date(2024, 2, 1)], [0.1 + 0.2, "#N/A", True]]
    expected = [HEADER, ["7", "gut", "2024-02-01"], ["0.3", "#N/A", "TRUE"]]
    assert read(workbook(Notes=[["Made by Ann"]], Data=rows), "in.xlsx") == expected
    assert "'Data', and not ['Notes']" in read.notes
    two = workbook(May=rows[:4], June=rows)
    assert read(two, "in.xlsx", sheet="june") == expected
    with pytest.raises(SentiglotError, match=r"'May', 'June'.*--sheet"):
        read(two, "in.xlsx")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("id,text\n1,ok\n2,well, no\n3,ok\n", "line 3: it has 3 cells"),
        ('id,text\n1,ok\n2,"opens\n3,lost\n', "line 3: a cell opens with a quotation mark"),
        ("id,text\n1,schön\n".encode("cp1252"), "--encoding cp1252"),
        ("id,text\n1,gut\n".encode("utf-16-le"), "not in the encoding utf-8"),
        ('{"text": "a"}\n{"text": \n', "line 2: this is not JSON"),
        ('{"text": "a"}\n[1]\n', "line 2: '[1]' is no JSON object"),
        (b"PK\x03\x04 and no more", "no workbook"),
        (b"PAR1 and no more", "damaged"),
        ("\n,,\n", "is empty"),
    ],
)
def test_what_cannot_be_read_is_named(read, content, words):
    with pytest.raises(SentiglotError) as caught:
        read(content)
    assert words in str(caught.value)


def test_another_encoding_is_read_when_it_is_named(read):
    for encoding in ("cp1252", "utf-16"):
        assert read(saved([HEADER, *ROWS]).encode(encoding), encoding=encoding)[1:] == ROWS
