import csv
import io
import zipfile

import pandas as pd
import pytest

from sentiglot.commands._files import DUMP_FORMATS
from sentiglot.formats.dumps import DUMPS


def column(output, name):
    return [row[name] for row in csv.DictReader(io.StringIO(output, newline=""))]


def test_score_keeps_the_users_columns_and_adds_ours(run):
    output = run("score in.csv -l en", 'Tweet;score\n"good\rday";-0,5\n=) null;+1+cmd\n;3\n')
    assert output.startswith("Tweet,input_score,label,score\n")
    assert column(output, "Tweet") == ["good\rday", "'=) null", ""]
    assert column(output, "input_score") == ["-0,5", "'+1+cmd", "3"]
    assert column(output, "label") == ["positive", "negative", "neutral"]
    assert "Rows scored: 3. 1 positive (33%)" in run.said
    assert "have no text: 1" in run.said


def test_a_column_of_languages_is_used_and_a_row_at_fault_is_kept_and_named(run):
    table = "text,lang\nkyau,Hausa\nbon,fr\ngood,en-GB\ngood,\n"
    output = run("score -l en --language-column lang", table)
    assert column(output, "label") == ["positive", "", "positive", "positive"]
    assert "Not scored, on line 3: 'fr' (French) is not served" in run.said
    assert column(run("score", "text,lang\nkyau,ha\n"), "label") == ["positive"]


def test_workers_give_the_same_rows_and_summary(run, monkeypatch):
    monkeypatch.setattr("sentiglot.jobs.BATCH", 2)
    table = "text,lang\n" + "".join(f"good {at},en\nkyau,ha\nbon,fr\n" for at in range(10))
    alone, together = (run(f"score --workers {n}", table) for n in (1, 2))
    assert alone == together
    assert "Rows scored: 20." in run.said
    assert "Not scored, on lines 4, 7, 10, 13, 16 and 5 more" in run.said


def test_plain_text_is_scored_and_explained(run):
    output = run("score -l en --explain", "not good, sorry\nnan\n")
    assert column(output, "text") == ["not good, sorry", "nan"]
    assert "good -0." in column(output, "matches")[0]


def test_a_doubtful_table_is_refused_with_the_fix(run):
    assert "'Nr', 'Inhalt'. Choose one with --column" in run("score in.csv", "Nr,Inhalt\n1,x", 1)
    assert "--no-header" in run("score in.csv -l en", "1,good\n2,bad\n", 1)
    output = run("score in.csv -l en --no-header --column 2", "1,good\n2,bad\n")
    assert column(output, "label") == ["positive", "negative"]
    assert "no method 'trained'" in run("score -l en --method trained", "good", 1)


def test_a_run_that_fails_leaves_the_old_output_alone(run, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    assert "line 3" in run("score in.csv -l en -o out.csv", "id,text\n1,a\n2,b,c\n3,d\n", 1)
    assert "is the file that is read" in run("score in.csv -l en -o in.csv", "text\na\n", 1)
    assert (tmp_path / "out.csv").read_text() == "old"


def test_export_takes_the_format_from_the_name_and_says_the_licence(run, tmp_path):
    assert tuple(DUMPS) == DUMP_FORMATS
    run("export -l ha -o ha.vader.txt")
    assert (tmp_path / "ha.vader.txt").read_text() == "kyau\t2.8\n"
    assert "Licence: CC BY-SA 4.0" in run.said
    run("export --all --format afinn --min-strength 0.6 -o all.zip")
    archive = zipfile.ZipFile(tmp_path / "all.zip")
    assert archive.read("eng-combined.afinn.txt") == b"bad\t-3\ngood\t3\n"


def test_corrections_add_up_and_are_listed_and_removed(run):
    run("import in.csv -l en --corrections", "term,score\nBad,0.8\nnull,0\n")
    run("import -l en --corrections", "sick\t0.5\n")
    listed = "term\tscore\tlanguage\nbad\t0.8\teng\nnull\t0.0\teng\nsick\t0.5\teng\n"
    assert run("corrections") == listed
    assert column(run("score -l en", "bad\nnull\n"), "label") == ["positive", "neutral"]
    assert "no correction of 'good'" in run("corrections -l en --remove bad good", status=1)
    run("corrections -l en --remove BAD")
    assert run("lookup -l en bad sick").split()[1::4] == ["-0.6", "0.5"]
    assert "removed: 2" in run("corrections -l en --remove-all")
    assert "lines 1 and 2" in run("import -l en --corrections", "bad,1\nBad,-1\n", 1)


@pytest.mark.parametrize("format_", ["csv", "vader", "afinn", "liwc"])
def test_of_an_edited_dump_only_the_edits_become_corrections(run, format_):
    edited = run(f"export -l en --format {format_}").replace("good", "sick")
    run(f"import -l en --corrections --format {format_}", edited)
    assert [line.split()[0] for line in run("corrections").splitlines()] == ["term", "sick"]


def test_a_list_becomes_a_lexicon_of_its_own_in_any_language(run):
    assert "--corrections" in run("import -l en", "sick,1\n", 1)
    assert "cannot name" in run("import -l en --lexicon corrections", "sick,1\n", 1)
    run("import -l en --lexicon mine", "sick,1\n")
    output = run("score -l en --lexicon mine", "sick\nnot sick\ngood\n")
    assert column(output, "label") == ["positive", "negative", "neutral"]
    run("import -l tlh --scale 5 --credit Ann --licence CC0", "Word,Score\nQaQ,4\n")
    assert run("export -l tlh --format vader") == "qaq\t3.2\n"
    assert "Licence: CC0.\nCredit: combined: Ann (CC0)." in run.said


def test_an_import_that_is_not_open_withholds_only_itself(run, monkeypatch):
    monkeypatch.setenv("SENTIGLOT_OPEN_ONLY", "true")
    run("import -l en --lexicon mine", "sick,1\n")
    assert "--open" in run.said
    assert "no lexicon 'mine'" in run("export -l en --lexicon mine", status=1)
    assert "good" in run("export -l en")


def test_export_can_be_held_to_open_lexicons(run):
    run("import -l tlh --scale 5", "Word,Score\nQaQ,4\n")
    assert "Not all of its sources are open" in run("export -l tlh --open", status=1)
    run("export --all --open -o open.zip")
    names = zipfile.ZipFile("open.zip").namelist()
    assert "eng-combined.tsv" in names and "tlh-combined.tsv" not in names


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("a.xlsx", lambda name: pd.read_excel(name, engine="openpyxl")),
        ("a.PARQUET", pd.read_parquet),
        ("a.jsonl", lambda name: pd.read_json(name, lines=True)),
    ],
)
def test_the_outputs_name_chooses_a_format_that_keeps_the_texts(run, name, read):
    run(f"score -o {name} --add coverage", "text,lang\n@ann good,en\n=) bon,fr\n")
    assert "start with '" not in run.said
    frame = read(name)
    assert list(frame.columns) == ["text", "lang", "label", "score", "coverage"]
    assert list(frame.text) == ["@ann good", "=) bon"]
    assert (frame.label[0], frame.coverage[0], frame.score[0] > 0) == ("positive", 1, True)
    assert frame.score.isna()[1]


def test_csv_says_how_many_texts_it_guarded_and_which_formats_keep_them(run):
    run("score -l en", "@ann good\nbad\n")
    assert "formula: 1. An --output that ends in .xlsx" in run.said
    assert "'cover' is no field" in run("score -l en --add cover", "good", 1)


def test_a_nested_column_is_scored(run):
    page = '{"data": [{"text": "good"}, {"text": "bad"}]}'
    assert column(run("score -l en --column data.text", page), "label") == ["positive", "negative"]


def test_a_huge_cell_is_that_rows_fault_and_is_kept(run):
    output = run("score in.csv -l en", f"id,text\n1,{'good ' * 100_000}\n2,bad\n")
    assert column(output, "label") == ["", "negative"]
    assert len(column(output, "text")[0]) == 500_000
    assert "Not scored, on line 2" in run.said


@pytest.mark.parametrize(
    "command",
    [
        "score -l en -o a.ods",
        "score -l en -o a.csv --output-format xlsx",
        "export -l en -o a.xls",
        "export -l en -o a.tsv.gz",
        "export -l en -o a.xlsx --format tsv",
        "export --all -o a.csv",
    ],
)
def test_a_file_is_never_another_kind_than_its_name_says(run, tmp_path, command):
    assert "would not be a" in run(command, "good", 1)
    assert not list(tmp_path.glob("a.*"))


def test_an_import_may_be_several_files_and_keeps_no_name_of_them(run, empty_store, tmp_path):
    (tmp_path / "secret-positive.txt").write_text("sick\n")
    (tmp_path / "secret-negative.txt").write_text("meh\n")
    run("import secret-positive.txt secret-negative.txt -l en --lexicon mine")
    assert run("export -l en --lexicon mine --format afinn") == "meh\t-5\nsick\t5\n"
    assert "secret" not in repr(empty_store.release()) + run.said
