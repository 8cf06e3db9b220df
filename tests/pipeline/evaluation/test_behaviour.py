from collections import Counter

import pytest

from sentiglot.text.languages import resolve
from sentiglot_pipeline.cli import main
from sentiglot_pipeline.evaluation.behaviour import read_cases, suite_file

CASES = """\
group	kind	language	text	expected
easy	plain	de	gut	positive
easy	plain	de	übel	negative
easy	factual	de	Tisch	neutral
easy	factual	fr	table	not negative
hard	idioms	de	gut und gerne	neutral
hard	idioms	fr	bon	not negative
hard	idioms	fr	mal	not negative
"""


@pytest.fixture
def evaluate(empty_store, small_lexicon, tmp_path, capsys):
    lexicons = [small_lexicon("deu", gut=0.7, übel=-0.7), small_lexicon("fra", bon=0.7, mal=-0.7)]
    empty_store.publish(lexicons, {})

    def run(content, *options, succeeds=True):
        (tmp_path / "cases.tsv").write_text(content)
        status = main(["evaluate", "behaviour", str(tmp_path / "cases.tsv"), *options])
        assert (status == 0) == succeeds
        return " ".join("".join(capsys.readouterr()).split())

    return run


def test_shares_are_given_by_group_kind_and_language(evaluate):
    printed = evaluate(CASES)
    assert "| easy | 4 | 1.000 | | hard | 3 | 0.333 | | Total | 7 | 0.714 |" in printed
    assert "| easy | factual | 2 | 1.000 | | hard | idioms | 3 | 0.333 |" in printed
    assert "| de | 4 | 0.750 | 1.000 | 0.000 | | fr | 3 | 0.667 | 1.000 | 0.500 |" in printed


def test_sentences_are_shown_only_on_request_and_only_if_wrong(evaluate):
    assert "gerne" not in evaluate(CASES)
    printed = evaluate(CASES, "--failures")
    assert "idioms | de | gut und gerne | expected neutral, got positive +0." in printed
    assert "Tisch" not in printed


def test_a_table_needs_no_groups_and_an_empty_language_is_detected(evaluate):
    printed = evaluate("Kind;Language;Text;Expected\nplain;;Das Essen ist gut;Not negative\n")
    assert "| (detected) | 1 | 1.000 |" in printed


def test_a_sentence_that_cannot_be_scored_counts_as_wrong(evaluate):
    printed = evaluate("language,text,expected\nde,gut,positive\nja,机,neutral\n")
    assert "| Total | 2 | 0.500 |" in printed
    assert "1 not scored" in printed


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text\tlanguage\ngut\tde\n", "needs one column named 'expected'"),
        ("text\texpected\ngut\tfine\n", "line 2: 'fine' is no expected label"),
        ("text\texpected\n\tneutral\n", "line 2: it has no text"),
        ("text\texpected\n", "has no sentences"),
    ],
)
def test_a_faulty_table_is_refused(evaluate, content, message):
    assert message in evaluate(content, succeeds=False)


def test_the_two_parts_have_the_same_kinds_and_share_no_sentence():
    train, dev = (read_cases(suite_file(split)) for split in ("train", "dev"))
    assert {(case.group, case.kind) for case in train} == {(case.group, case.kind) for case in dev}
    sentences = Counter(
        (case.language and resolve(case.language), case.text.casefold()) for case in train + dev
    )
    assert max(sentences.values()) == 1
