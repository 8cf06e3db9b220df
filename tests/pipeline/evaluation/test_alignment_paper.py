import argparse
from contextlib import nullcontext

import pytest

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry, Lexicon
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.alignment.seeds import Seed
from sentiglot_pipeline.commands.evaluate import alignment_paper
from sentiglot_pipeline.evaluation import served
from sentiglot_pipeline.evaluation.alignment_paper import baselines, translation

WORDS = "good\tbueno\nbad\tmalo\nday\tdía\nfed up\tharto\nwicked\tgenial\ngreat\tgenial\n"


@pytest.fixture
def data(tmp_path):
    (tmp_path / "en-es.tsv").write_text(WORDS)
    (tmp_path / "seeds.tsv").write_text("good\t1\nbad\t-1\n")
    for part in ("noun", "verb", "adj", "adv"):
        (tmp_path / f"data.{part}").write_text("")
    (texts := tmp_path / "texts" / "mozetic").mkdir(parents=True)
    for code, good, bad in (("eng", "good", "bad"), ("spa", "bueno", "malo")):
        rows = [f"positive\t{good} :) #n{n}\nnegative\t{bad} :( #n{n}\n" for n in range(99)]
        (texts / f"{code}.train.tsv").write_text("label\ttext\n" + "".join(rows))
        rows = f"positive\t{good}\nnegative\t{bad}\nnegative\t{good}!\npositive\tzzz\n"
        (texts / f"{code}.dev.tsv").write_text("label\ttext\n" + rows)
    return tmp_path


def run(data, *options):
    alignment_paper.configure(parser := argparse.ArgumentParser())
    given = [str(data), "--seeds", str(data / "seeds.tsv"), "--wordnet", str(data), *options]
    alignment_paper.run(parser.parse_args(given))


def test_the_command_prints_each_row_measured_on_the_covered_texts(data, capsys):
    run(data, "--languages", "en", "es")
    output = capsys.readouterr().out
    cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in output.splitlines()]
    rows = [row for row in cells if row and row[0][:2] in ("C_", "L_", "E_")]
    assert "the data differ" in output
    assert len(rows) == 6 + 8
    assert ["L_M+W+align", "75.0", "50.0", "100.0", "66.7", "100.0", "50.0", "66.7"] in rows
    assert {row[1] for row in rows if row[0].startswith("C_manual")} == {"100.0"}


def test_a_language_without_tweets_is_named(data):
    with pytest.raises(SentiglotError, match="texts in por"):
        run(data)


def test_a_word_list_translates_tweets_and_strong_seeds(data):
    translate = translation.named(str(data / "en-es.tsv"), "spa")
    assert translate(["A good day :) #yes", "Fed up", "zzz"]) == ["bueno día :) #yes", "harto", ""]
    good, bad = Seed(1, True), Seed(-1, True)
    seeds = {"good": good, "bad": Seed(-0.25), "fed up": bad, "great": good, "wicked": bad}
    entries = baselines.translated_lexicon(seeds | {"evil day": bad}, translate, "spa")
    assert [(entry.term, entry.score) for entry in entries] == [("bueno", 1), ("harto", -1)]


def test_served_measures_the_methods_that_the_release_has(data, capsys, monkeypatch):
    scorer = Scorer(Lexicon("spa", "combined", [Entry("malo", -0.9)]))
    monkeypatch.setattr(served, "served", lambda: nullcontext((None, lambda *_: scorer)))
    run(data, "--served", "--languages", "es")
    rows = [line.replace("|", " ").split() for line in capsys.readouterr().out.splitlines()]
    assert ["rule", "25.0", "0.0", "0.0", "0.0", "100.0", "100.0", "100.0"] in rows
    assert not any("fusion" in row for row in rows)
