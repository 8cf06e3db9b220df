import json

import pytest

from sentiglot_pipeline.cli import main


@pytest.fixture(autouse=True)
def english(empty_store, small_lexicon):
    empty_store.publish([small_lexicon("eng", good=0.6, bad=-0.6)], {})


def last_row(table):
    return [cell.strip() for cell in table.splitlines()[-1].strip("|").split("|")]


def test_a_target_that_is_not_found_counts_as_wrong(tmp_path, capsys):
    targets = {"tea": "positive", "cake": "negative", "absent": "negative"}
    (path := tmp_path / "eng.jsonl").write_text(
        json.dumps({"text": "good tea, bad cake", "targets": targets})
    )
    assert main(["evaluate", "targets", str(path), "--part", "all"]) == 0
    assert last_row(capsys.readouterr().out) == ["Mean", "3", "0.667", "0.750", "0.500"]


def test_shares_are_compared_with_the_true_ones(tmp_path, capsys):
    rows = "positive\tgood {0}\nnegative\tbad {0}\nneutral\tgood grief {0}\n"
    (path := tmp_path / "eng.dev.tsv").write_text(
        "label\ttext\n" + "".join(map(rows.format, "abc"))
    )
    assert main(["evaluate", "shares", str(path), "--rounds", "2"]) == 0
    misses, _ = capsys.readouterr().out.split("\n\n")
    assert last_row(misses)[-1] == "0.222"
