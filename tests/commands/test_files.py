import csv
import io
import sys
import zipfile

import pytest

from sentiglot.cli import main
from sentiglot.commands import score
from sentiglot.commands._files import DUMP_FORMATS
from sentiglot.formats.dumps import DUMPS
from sentiglot.lexicon import Model


@pytest.fixture
def run(empty_store, small_lexicon, capsys, tmp_path, monkeypatch):
    rules = {"rules": Model({"negators": {"not": "precedes"}})}
    many = {f"w{letter}": 0.45 for letter in "abcdefghijkl"}
    english = small_lexicon("eng", good=0.6, bad=-0.6, null=-0.5, models=rules, **many)
    empty_store.publish([english, small_lexicon("hau", kyau=0.7)], {})
    monkeypatch.chdir(tmp_path)

    def run(command, content="", status=0):
        (tmp_path / "in.csv").write_text(content)
        piped = io.BufferedReader(io.BytesIO(content.encode()))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
        assert main(command.split()) == status
        out, run.said = capsys.readouterr()
        return run.said if status else out

    return run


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
    monkeypatch.setattr(score, "_BATCH", 2)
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
