import csv
import io
from itertools import product
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentiglot import Analyser
from sentiglot.errors import SentiglotError
from sentiglot.formats.lexicons import read_listed
from sentiglot.formats.review_sheet import Question, write_sheet
from sentiglot.formats.table import TableFile
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.review.forms import FormFinder
from sentiglot.settings import read_settings

TEXTS = "text\nDas Konzert war geil\n=geil und krass\nEin geiler #tag\nnicht krass\nkrasse Sache\n"
HEADER = "word,answer,now,glosses,example,other forms,language\n"


@pytest.fixture
def german(empty_store):
    """Invented stems show that "-e" and "-er" keep the sense, and "-los" and "-ee" do not."""
    entries = [
        Entry("geil", -0.3, confidence=0.4, support=3, glosses=("wanton",)),
        Entry("geile", -0.3, confidence=0.4),
        Entry("geilee", -0.3, support=5, glosses=("jelly",)),
        Entry("geillos", -0.2),
        Entry("hell", 0.1, support=9, glosses=("bright",)),
        Entry("heller", 0.1, support=9, glosses=("penny",)),
        Entry("nicht", 0.0, support=9, glosses=("not",)),
    ]
    for first, second in product("bdfkm", "aiou"):
        stem, gloss = f"{first}{second}st", (f"{first}{second}x",)
        entries += [Entry(stem + end, 0.6, glosses=gloss) for end in ("", "e", "er")]
        entries += [
            Entry(stem + "los", -0.6, glosses=gloss),
            Entry(stem + "ee", 0, glosses=("sea",)),
        ]
    rules = {"rules": Model({"negators": {"nicht": "precedes"}})}
    empty_store.publish([Lexicon("deu", "combined", entries, rules)], {})


def rows_of(text):
    return {row["word"]: row for row in csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))}


def corrected(run):
    rows = csv.DictReader(io.StringIO(run("corrections")), delimiter="\t")
    return {row["term"]: float(row["score"]) for row in rows}


def test_the_sheet_asks_about_the_words_of_the_texts(run, german):
    rows = rows_of(run("review -l de in.csv --words 12", TEXTS))
    assert len(rows) == 12
    assert list(rows["geil"].values()) == [
        *("geil", "", "negative", "wanton", "“Das Konzert war geil”", "geiler, geile", "deu")
    ]
    assert (rows["krass"]["now"], rows["krass"]["other forms"]) == ("unknown", "krasse")
    assert rows["krass"]["example"] == "“=geil und krass”"
    assert not {"nicht", "tag", "geiler", "krasse"} & set(rows)


def test_without_texts_it_asks_about_doubtful_entries_and_not_about_corrected_ones(run, german):
    assert list(rows_of(run("review -l de --words 1"))) == ["geil"]
    run("import -l de", "word,answer\ngeil,positive")
    assert not {"geil", "geile"} & set(rows_of(run("review -l de")))


def test_texts_in_other_languages_are_left_out(run, german):
    rows = rows_of(run("review -l de in.csv", "text,lang\nkrass,German\nawesome,en\n"))
    assert "krass" in rows and "awesome" not in rows
    assert "Texts in other languages left out: 1." in run.said


def test_a_workbook_comes_back_and_corrects_every_form(run, german):
    run("review -l de in.csv -o sheet.xlsx", TEXTS)
    book = openpyxl.load_workbook("sheet.xlsx")
    assert {cell.data_type for row in book.active for cell in row if cell.value} == {"s"}
    for word, answer, *_ in book.active:
        answer.value = {"geil": "Positive", "krass": 0.9}.get(word.value, answer.value)
    book.save("sheet.xlsx")
    assert "geil: -0.3 -> 0.5 (also geiler, geile)" in run("import sheet.xlsx -l de")
    assert corrected(run) == {"geil": 0.5, "geile": 0.5, "geiler": 0.5, "krass": 0.9, "krasse": 0.9}
    with Analyser(read_settings().database_url) as analyser:
        for method in analyser.scorer("de").methods:
            result = analyser.score("Ein geiler Abend", language="de", method=method, explain=True)
            assert (result.label, result.matches[0].via) == ("positive", "override")
    assert "with answers" in run("review -l de -o sheet.xlsx", status=1)

    assert "geile\t0.5\tdeu\tgeil\n" in run("corrections")
    assert "removed: 3." in run("corrections -l de --remove geil")
    assert set(corrected(run)) == {"krass", "krasse"}


def test_an_empty_sheet_changes_nothing(run, german, empty_store):
    before = empty_store.current_id()
    assert "corrected: 0 " in run("import -l de", run("review -l de"))
    assert empty_store.current_id() == before


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("geil,+\nhell,very negative", {"geil": 0.5, "geile": 0.5, "hell": -0.8}),
        ("geil,neutral,negative,,,,deu\nhell,?", {"geil": 0}),
        ('geil,"0,7",negative,,,"Geilste; geile",deu', {"geil": 0.7, "geilste": 0.7, "geile": 0.7}),
        ("geil,positive\ngeile,negative", {"geil": 0.5, "geile": -0.5}),
        ("geil,1,negative,,,both,deu\nhell,-1,neutral,,,both,deu", {"geil": 1, "hell": -1}),
        ("nicht,negative", {}),
        ("bast,positive", {"bast": 0.6}),
        ("bast,slightly positive", {"bast": 0.3, "baste": 0.3, "baster": 0.3}),
    ],
)
def test_answers(run, german, rows, expected):
    run("import -l de", HEADER + rows)
    assert corrected(run) == expected


def test_a_later_answer_replaces_the_forms_but_no_correction_of_their_own(run, german):
    run("import -l de", HEADER + 'geil,1,negative,,,"geiler, geilste",deu')
    run("import -l de --corrections", "term,score\ngeile,0.2")
    run("import -l de --corrections --forms", "term,score\ngeil,0.4\nbast,0.1")
    assert corrected(run) == {"geil": 0.4, "geile": 0.2, "bast": 0.1, "baste": 0.1, "baster": 0.1}


@pytest.mark.parametrize(
    ("options", "row", "message"),
    [
        ("-l de", "geil,yes", "line 3: the answer 'yes' is not understood"),
        ("-l de", "geil,5", "line 3: the answer 5 is outside -1 to 1"),
        ("-l de", "?bel,negative", "'?bel' may have lost letters"),
        ("-l de", ",negative", "line 3: '' is no word"),
        ("-l de", "Hell,negative", "lines 2 and 3 give 'hell' two scores"),
        ("-l en", "geil,1,,,,,deu", "Import it with --language deu"),
        ("-l de --replace", "", "cannot become one"),
    ],
)
def test_a_faulty_sheet_corrects_nothing(run, german, options, row, message):
    assert message in run(f"import {options}", f"{HEADER}hell,positive\n{row}", status=1)
    assert not corrected(run)


def test_a_sheet_is_known_whatever_its_name_and_however_it_was_saved(run, german):
    Path("negative.csv").write_text("Our words;;\r\n\r\nAnswer;WORD;Now\r\npos;geil;negative\r\n")
    run("import negative.csv -l de")
    assert corrected(run) == {"geil": 0.5, "geile": 0.5}


@settings(max_examples=60)
@given(example=st.text(), answer=st.text("posneg-+1.,? "), forms=st.lists(st.text(), max_size=2))
def test_no_cell_disturbs_the_next_row(tmp_path_factory, example, answer, forms):
    questions = [Question("eins", "neutral", [example], example, forms)]
    text = b"".join(write_sheet(questions, "deu", "csv")).decode()
    path = tmp_path_factory.getbasetemp() / "sheet.csv"
    path.write_bytes((text.replace("eins,", f'eins,"{answer}"', 1) + "zwei,negative\n").encode())
    try:
        answers = read_listed(TableFile(path), "deu")[0].answers("deu")
    except SentiglotError as error:
        assert "line 2" in str(error)
    else:
        assert (answers[-1].term, answers[-1].score) == ("zwei", -0.5)
        assert all(-1 <= one.score <= 1 for one in answers)


@pytest.mark.parametrize(
    ("language", "word", "forms", "others"),
    [
        ("de", "arm", {"armen"}, {"armee", "warm"}),
        ("en", "hope", {"hopes"}, {"hopeless", "hopper"}),
        ("sw", "nzuri", {"mzuri"}, {"zuia"}),
        ("ko", "지루하다", {"지루한"}, {"지불하다"}),
    ],
)
def test_forms_in_the_bundled_lexicons(language, word, forms, others):
    found = set(FormFinder(Analyser().scorer(language).vocabulary).forms(word))
    assert forms <= found and not others & found
