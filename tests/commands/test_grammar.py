HEADER = "word\trole\tside\tsource\tglosses\n"


def label(run, text):
    return run("score in.csv -l en --method weighted", f"text\n{text}\n").split(",")[-2]


def test_a_word_is_corrected_listed_and_taken_back(run):
    assert run("grammar -l en") == HEADER + "not\tnegator\tprecedes\tparallel text\t\n"
    assert label(run, "nae good") == "positive"
    run("grammar -l en --set Nae negator --side precedes")
    assert "nae\tnegator\tprecedes\tcorrection\t\n" in run("grammar -l en")
    assert label(run, "nae good") == "negative"
    run("grammar -l en --remove nae")
    assert label(run, "nae good") == "positive"


def test_corrections_of_grammar_and_of_scores_leave_each_other_alone(run):
    run("grammar -l en --set nae negator")
    run("import in.csv -l en --corrections", "term,score\nbraw,0.7\n")
    assert label(run, "nae braw") == "negative"
    run("corrections -l en --remove-all")
    assert label(run, "nae good") == "negative"


def test_an_edited_list_changes_only_the_rows_that_differ(run):
    listed = run("grammar -l en")
    assert "nothing was published" in run("grammar -l en --import in.csv", listed)
    edited = "Word;Role\nnot;Plain\nhowbeit;contrast\n"
    assert "changed: 2." in run("grammar -l en --import in.csv", edited)
    assert [label(run, text) for text in ("not good", "bad howbeit good")] == ["positive"] * 2


def test_a_wrong_role_or_word_is_named_and_nothing_changes(run):
    table = "word,role\nnae,negator\nfoo,verb\n"
    assert "line 3: 'verb' is no role" in run("grammar -l en --import in.csv", table, status=1)
    assert "no word" in run("grammar -l en --set ... negator", status=1)
    assert "no correction of 'nae'" in run("grammar -l en --remove nae", status=1)
