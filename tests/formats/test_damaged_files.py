import hashlib
import io
import json
import lzma
import math

import numpy as np
import openpyxl
import pytest

from sentiglot.formats.bundle import read_bundle, write_bundle
from sentiglot.formats.dumps import DUMPS
from sentiglot.formats.lexicons import merged, read_listed
from sentiglot.formats.notice import Notice
from sentiglot.formats.review_sheet import ReviewSheet
from sentiglot.formats.table import TEXT_NAMES, TableFile, open_table
from sentiglot.formats.workbooks import read_sheets
from sentiglot.lexicons import Entry, Lexicon, Model
from tests.formats.fuzzing import Packed, fuzz, ods, unzipped, zipped

ENTRIES = [
    Entry("gut", 0.6, "word", 0.9, 1200, True, ("good", "well"), ("bible",)),
    Entry("lieb", 0.5, "subword"),
    Entry("na toll", -0.8, "phrase"),
    Entry(":)", 0.4, "emoji"),
]


def dumped(name):
    return b"".join(DUMPS[name].write([ENTRIES], Notice("1", "deu", "combined", "MIT", [])))


def workbook():
    book = openpyxl.Workbook()
    for row in (["text", "when"], ["gut", 45000.5], ["=1+1", True], ["#N/A", 7]):
        book.active.append(row)
    book.active["B2"].number_format = "yyyy-mm-dd"
    book.create_sheet("Notes").append(["By Ann"])
    book.save(data := io.BytesIO())
    members = unzipped(data.getvalue()).items()
    return {name: part for name, part in members if "theme" not in name and "Props" not in name}


TABLES = {
    "a.csv": 'Title\n\nid,text\n1,"a ""b"",\nc"\n2,d\n',
    "a.tsv": 'id\ttext\n1\t"a\tb"\n2\t"opens\n3\tc\n',
    "a.txt": "Well, yes\nno\n",
    "a.jsonl": '{"text": "a", "n": [1, {"b": 2.5}]}\n\n{"text": null, "m": true}\n',
    "a.json": '[{"text": "a", "n": [1]},\n {"text": "b"}]',
    "a.parquet": dumped("parquet"),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_damaged_table_gives_whole_rows_or_is_named(tmp_path, name):
    def read(folder):
        with open_table(TableFile(folder / name), TEXT_NAMES) as table:
            for _, cells in table:
                assert list(map(type, cells)) == [str] * len(table.header)

    fuzz(tmp_path, {name: TABLES[name]}, read)


@pytest.mark.parametrize("members", [workbook(), ods()], ids=["xlsx", "ods"])
def test_a_damaged_workbook_gives_rows_or_is_named(tmp_path, members):
    def read(folder):
        for rows in read_sheets((folder / "a.xlsx").read_bytes(), "a.xlsx").values():
            assert all(type(cell) is str for cells in rows for cell in cells)

    fuzz(tmp_path, {"a.xlsx": Packed(zipped, members)}, read)


@pytest.mark.parametrize("form", DUMPS)
def test_a_damaged_lexicon_gives_entries_that_can_be_stored_or_is_named(tmp_path, form):
    name = f"a.{DUMPS[form].suffix}"

    def read(folder):
        file = TableFile(folder / name)
        for entry in merged(read_listed(file, "deu")[0], file)[0]:
            assert math.isfinite(entry.score) and abs(entry.score) <= 1
            assert b"\0" not in "".join([entry.term, *entry.glosses, *entry.sources]).encode()
            assert entry.term.split() == entry.term.split(" ")

    fuzz(tmp_path, {name: dumped(form)}, read)


def test_a_damaged_review_sheet_gives_answers_or_is_named(tmp_path):
    def read(folder):
        found, _ = read_listed(TableFile(folder / "a.csv"), "deu")
        for answer in found.answers("deu") if isinstance(found, ReviewSheet) else ():
            assert abs(answer.score) <= 1
            assert b"\0" not in "".join([answer.term, *(answer.forms or ())]).encode()

    rows = 'gut,very positive,neutral,"gute, guter",deu\nmies,-0.5,,,\nso,,neutral,,deu\n'
    fuzz(tmp_path, {"a.csv": "word,answer,now,other forms,language\n" + rows}, read)


def test_a_term_is_never_what_the_database_refuses(tmp_path):
    terms = "li\0eb", "lieb\ud83d", "ab" * 2000
    rows = [{"term": term, "score": 1, "kind": "subword"} for term in terms]
    (path := tmp_path / "a.json").write_text(json.dumps(rows))
    assert [row.entry.term for row in read_listed(TableFile(path), "deu")[0]] == [""] * 3


@pytest.mark.parametrize("checksum", ["stale", "renewed"])
def test_a_damaged_bundle_is_read_or_named(tmp_path, checksum):
    model = Model({"c": 1}, ["gut"], np.ones((1, 2), np.float32))
    write_bundle(tmp_path, [Lexicon("deu", "zs", ENTRIES, {"m": model})], {})
    manifest, path = (tmp_path / "manifest.json").read_text(), tmp_path / "lexicons-deu.xz"
    packed = Packed(
        lambda inner: lzma.compress(inner[""], preset=0), {"": lzma.decompress(path.read_bytes())}
    )

    def read(folder):
        if checksum == "renewed":
            files = {"deu": hashlib.sha256(path.read_bytes()).hexdigest()}
            (folder / "manifest.json").write_text(
                json.dumps(json.loads(manifest) | {"files": files})
            )
        bundle = read_bundle(folder)
        assert type(bundle.normaliser) is int
        for language in bundle.files:
            assert {lexicon.language for lexicon in bundle.read(language)} <= {language}

    stale = {path.name: path.read_bytes(), "manifest.json": manifest}
    fuzz(tmp_path, stale if checksum == "stale" else {path.name: packed}, read)
