import argparse
import itertools

import pytest

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry, Lexicon
from sentiglot.store.upgrade import open_store
from sentiglot_pipeline.commands.evaluate import bpe_paper
from sentiglot_pipeline.evaluation.bpe_paper.speakers import read_sheet

WORDS = ["".join(letters) for letters in itertools.product("bdfg", "aeiou", "klmn")]
SIGNS = {word: 1 if number % 2 else -1 for number, word in enumerate(WORDS)}


def write(path, header, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{left}\t{right}\n" for left, right in [*header, *rows]), "utf-8")


@pytest.fixture
def evaluate(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SENTIGLOT_DATABASE_URL", f"sqlite:///{tmp_path / 'store.db'}")
    monkeypatch.setenv("SENTIGLOT_BUNDLE_DIR", str(tmp_path / "no-bundle"))
    entries = [Entry(word, 0.8 * sign) for word, sign in SIGNS.items()]
    seen = {"sources": [{"name": "gatitos"}]}
    with open_store() as store:
        lexicons = [Lexicon("deu", "zs", entries), Lexicon("deu", "da", entries, about=seen)]
        store.publish(lexicons, {})
    header = [("term", "score")]
    write(tmp_path / "gold/deu-gpc.tsv", header, SIGNS.items())
    for name in ("eng-mpqa", "eng-huliu"):
        write(tmp_path / f"gold/{name}.tsv", header, [(w + "y", s) for w, s in SIGNS.items()])

    def run(*options):
        parser = argparse.ArgumentParser()
        bpe_paper.configure(parser)
        bpe_paper.run(parser.parse_args([str(tmp_path), *map(str, options)]))
        return " ".join(capsys.readouterr().out.split())

    return run


def test_rows_and_tables_that_cannot_run_say_why(evaluate):
    text = evaluate()
    assert "| deu | 1.000 | 80 | 80 | 0.903 | 788 | 2,827 |" in text
    assert "jpn cannot run: Release" in text
    assert "Table 2 cannot run" in text


def test_a_word_list_that_the_build_saw_is_no_test(evaluate, tmp_path):
    write(tmp_path / "parallel/gatitos/en_de.tsv", [], [(word + "y", word) for word in WORDS])
    text = evaluate("--tables", 8, "--languages", "de")
    assert "| deu | 1.000 | 80 | | | 0.898 | 0.548 | `da` was built from its word list" in text


def test_tweets_are_scored_beside_the_peer(evaluate, tmp_path):
    tweets = [("positive" if sign > 0 else "negative", word) for word, sign in SIGNS.items()]
    write(tmp_path / "texts/mozetic/deu.train.tsv", [("label", "text")], tweets[:40])
    write(tmp_path / "texts/mozetic/deu.dev.tsv", [("label", "text")], tweets[40:])
    backwards = [(word, -sign) for word, sign in SIGNS.items()]
    write(tmp_path / "peers/chen-skiena/deu.tsv", [("term", "score")], backwards)
    assert "| deu | 0.000 | 1.000 | 1.000 | 1.000 |" in evaluate("--tables", 7)


def test_a_sheet_goes_out_blank_and_comes_back_as_tau(evaluate, tmp_path):
    sheet = tmp_path / "sheet.csv"
    evaluate("--languages", "de", "--write-sheet", sheet)
    header, *rows = sheet.read_text("utf-8-sig").splitlines()
    assert sorted(rows) == [f"{word}," for word in WORDS]
    labels = [row + ("Positive" if SIGNS[row[:-1]] > 0 else "negative") for row in rows[1:]]
    sheet.write_text("\n".join([header, rows[0] + "unclear", *labels]), "utf-8")
    with pytest.raises(SentiglotError, match="File exists"):
        evaluate("--languages", "de", "--write-sheet", sheet)
    assert "| 2-way | 1.000 | 79 |" in evaluate(
        "--tables", 9, "--languages", "de", "--sheets", sheet
    )


def test_a_sheet_may_come_back_as_a_spreadsheet_saved_it(tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("My sheet\n\nLabel;Term;Note\nNEUTRAL; Tisch ;x\n;;\n;Haus\n", "utf-8-sig")
    assert read_sheet(sheet, "deu") == {"tisch": 0}
    sheet.write_text("term,label\ngut,fine\n", "utf-8")
    with pytest.raises(SentiglotError, match="line 2: 'fine' is not a label"):
        read_sheet(sheet, "deu")
