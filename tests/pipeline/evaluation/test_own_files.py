import re

import openpyxl
import pytest

from sentiglot_pipeline.cli import main

SCORES = {"schön": 0.8, "gut": 0.5, "übel": -0.7}


@pytest.fixture
def evaluate(empty_store, small_lexicon, capsys):
    empty_store.publish([small_lexicon("deu", **SCORES)], {})

    def run(*arguments):
        assert main(["evaluate", *map(str, arguments), "-l", "de"]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize(
    ("command", "header", "row"),
    [
        ("words", ("term", "score"), "| 1.000 | 1.000 | 3 | 3 | 3 |"),
        ("texts", ("text", "label"), "| count | 1.000 (1.000 to 1.000) | 1.000 (1.000 to 1.000) |"),
    ],
)
def test_the_sheet_and_the_encoding_can_be_named(evaluate, tmp_path, command, header, row):
    rows = [header, *((word, round(5 * score)) for word, score in SCORES.items())]
    book = openpyxl.Workbook()
    book.active.append(header)
    june = book.create_sheet("June")
    for cells in rows:
        june.append(cells)
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "a.csv").write_text("".join(f"{a};{b}\n" for a, b in rows), "cp1252")
    assert row in evaluate(command, tmp_path / "a.xlsx", "--sheet", "June")
    assert row in evaluate(command, tmp_path / "a.csv", "--encoding", "cp1252")


def test_texts_of_one_class_have_no_accuracy(evaluate, tmp_path):
    (tmp_path / "a.csv").write_text("text,label\ngut,positive\nTisch,neutral\n")
    assert "| count | | 1.000 (1.000 to 1.000) |" in evaluate("texts", tmp_path / "a.csv")


def test_texts_get_a_confusion_matrix_and_figures_for_each_class(evaluate, tmp_path):
    rows = ["gut,positive"] * 30 + ["Tisch,positive"] * 10 + ["übel,negative"] * 20
    (tmp_path / "a.csv").write_text("\n".join(["text,label", *rows]))
    printed = evaluate("texts", tmp_path / "a.csv")
    assert "| Labelled negative | 20 | 0 | 0 |" in printed
    assert "| Labelled positive | 0 | 10 | 30 |" in printed
    # The binomial distribution puts 95% of 40 draws between 24 or 25 and 35 hits.
    assert re.search(
        r"\| positive \| 40 \| 1.000 \S+ to \S+ \| 0.750 \(0.6[02]\d to 0.875\)", printed
    )
