import numpy as np
import pytest
from sklearn.svm import SVC

from sentiglot.lexicons import NAME, Entry, Lexicon
from sentiglot.methods.trained import Trained
from sentiglot.methods.weighted import length_scale
from sentiglot.releases.parts import Parts
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.build.texts import Texts
from sentiglot_pipeline.build.training import Trainee, calibrated, pooled_models, train
from sentiglot_pipeline.classifiers import ml
from sentiglot_pipeline.classifiers.design import design, ngram_table
from sentiglot_pipeline.classifiers.trained import fit_trained
from sentiglot_pipeline.cli import main
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation.texts import accuracy, three_class_f1
from sentiglot_pipeline.workers import Workers

ENTRIES = [Entry("happy", 0.7), Entry("awful", -0.7), Entry("peter", 0.0, sources=(NAME,))]


def lexicon(language="eng", **models):
    return Lexicon(language, "combined", ENTRIES, models)


def labelled(invented, size, seed, language="eng"):
    rows = [row for row in invented(0).sentences(size, seed) if " not " not in row[0]]
    return Labelled("sample", language, *map(list, zip(*rows, strict=True)))


def test_trained_learns_the_words_that_the_lexicon_lacks(invented):
    scorer, unseen = Scorer(lexicon()), labelled(invented, 200, 2)
    model = fit_trained(scorer, [labelled(invented, 400, 1)])
    assert three_class_f1(scorer, "auto", unseen) < 0.6
    assert three_class_f1(Scorer(lexicon(trained=model)), "auto", unseen) > 0.97


def test_trained_keeps_no_handle_link_rare_string_or_weight_for_a_name(invented):
    found = labelled(invented, 300, 1)
    texts = [
        f"@zzuser http://qq.example/ww {text}" + " Peter" * 3 * (label == "negative")
        for text, label in zip(found.texts, found.labels, strict=True)
    ]
    texts[0] += " xyjk 0441234567"
    model = fit_trained(Scorer(lexicon()), [found._replace(texts=texts)])
    assert not {"zz", "qq", "ww", "xy", "jk", "4412"} & set(model.features)
    result = Scorer(lexicon(trained=model)).method(explain=True)("Peter")
    assert (result["label"], result["matches"]) == ("neutral", [])


def test_without_neutral_labels_the_calibration_decides_what_is_neutral(invented):
    found = labelled(invented, 400, 1).polar()
    score = Scorer(lexicon(trained=fit_trained(Scorer(lexicon()), [found]))).method()
    assert [score(text)["label"] for text in ("the road", "so lovely")] == ["neutral", "positive"]


def test_training_computes_what_the_scorer_computes(invented):
    found, scorer = labelled(invented, 200, 1), Scorer(lexicon())
    model = fit_trained(scorer, [found])
    tokens, texts, _ = design(scorer, found.texts)
    table, names = ngram_table([token.key for token in tokens], (2, 3, 4, 5))
    weights = dict(zip(model.features, model.weights[:, 0], strict=True))
    own = table @ [weights.get(name, 0) for name in names] * [t.key != "peter" for t in tokens]
    values = own + model.parameters["lexicon"][0] * np.array([token.value for token in tokens])
    method = Trained(model, scorer.vocabulary.own, scorer.vocabulary.rules)
    documents, gain = map(scorer.reader.read, found.texts), model.parameters["gain"]
    polarity = [gain * length_scale(d) * method.judge(d).total for d in documents]
    assert polarity == pytest.approx(texts @ values + model.parameters["intercepts"][0], abs=1e-4)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_ml_is_served_as_scikit_learn_fitted_it(monkeypatch, kernel):
    counts = [(good, bad) for good in range(4) for bad in range(4) if good != bad] * 3
    texts = ["happy " * good + "awful " * bad for good, bad in counts]
    labels = ["positive" if good > bad else "negative" for good, bad in counts]
    monkeypatch.setattr(ml, "_GRID", {"kernel": [kernel], "C": [1.0]})
    monkeypatch.setattr(ml, "_ENOUGH", 0)
    model = ml.fit_ml([(Scorer(lexicon()), Labelled("sample", "eng", texts, labels))])
    points = np.array(counts) * [0.7, -0.7]
    expected = SVC(kernel=kernel, gamma=0.3).fit(points, labels).decision_function(points)
    scores = [result["score"] for result in Scorer(lexicon(ml=model)).method("ml").many(texts)]
    assert scores == pytest.approx(np.tanh(expected), abs=0.02)


def test_ml_does_not_learn_from_a_few_texts_that_praise_is_long():
    texts = ["happy " * (4 + n % 3) for n in range(30)] + ["awful"] * 30
    found = Labelled("reviews", "eng", texts, ["positive"] * 30 + ["negative"] * 30)
    score = Scorer(lexicon(ml=ml.fit_ml([(Scorer(lexicon()), found)]))).method("ml")
    assert [score(text)["label"] for text in ("happy", "awful")] == ["positive", "negative"]


def test_sets_of_several_languages_give_the_pooled_models_once(invented):
    codes = ("deu", "fra", "spa")
    sets = [labelled(invented, 300, seed, code) for seed, code in enumerate(codes)]
    texts = Texts(sets, [labelled(invented, 99, 7, "deu")])
    trainees = [Trainee(Parts({"base": lexicon(code)}), anew=True) for code in codes]
    shared = pooled_models({}, trainees, texts)
    assert shared["combined"].models.keys() == {"ml"}
    assert pooled_models(shared, trainees, texts) == {}
    outcomes = train(trainees, shared, texts, Workers())
    fitted = calibrated(shared["combined"], outcomes, texts).models["calibration"].parameters
    assert fitted["trained"] == fitted["weighted"] != fitted["count"]
    assert "calibration" not in calibrated(shared["combined"], outcomes[:2], texts).models
    german = outcomes[0].parts.merged()
    assert german.about["quality"]["accuracy"]["sample"]["auto"] == 1
    other = Labelled("other", "ita", ["happy", "awful"], ["positive", "negative"])
    assert accuracy(Scorer(lexicon("ita"), Scorer(shared["combined"])), "ml", other) == 1


def test_the_commands_report_accuracy_before_and_after(empty_store, invented, tmp_path, capsys):
    empty_store.publish([lexicon()], {})
    path = str(invented(0).write_labelled(tmp_path / "labelled.tsv"))
    assert main(["train", "-l", "en", "--labelled", path]) == 0
    row = capsys.readouterr().out.splitlines()[2].split("|")
    assert float(row[4]) < 0.6 < float(row[5])
    assert main(["evaluate", "texts", path, "-l", "en"]) == 0
    assert "| trained" in capsys.readouterr().out


def test_too_few_texts_are_refused_with_the_reason(empty_store, invented, tmp_path, capsys):
    before = empty_store.publish([lexicon()], {}).id
    path = str(invented(0).write_labelled(tmp_path / "labelled.tsv", size=8))
    assert main(["train", "-l", "en", "--labelled", path]) == 1
    assert "needs 10 positive texts or more" in capsys.readouterr().out
    assert empty_store.current_id() == before


def test_labelled_texts_may_be_in_another_encoding_or_one_of_several_sheets(
    empty_store, invented, tmp_path
):
    from openpyxl import Workbook

    empty_store.publish([lexicon()], {})
    rows = [("text", "label"), *((f"café {t}", label) for t, label in invented(0).sentences(200))]
    (tmp_path / "old.csv").write_text("\n".join(map(",".join, rows)), "cp1252")
    book = Workbook()
    for name, size in (("draft", 5), ("final", 151)):
        sheet = book.create_sheet(name)
        for row in rows[:size]:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    for name, option, size in (
        ("old.csv", "--encoding=cp1252", 200),
        ("book.xlsx", "--sheet=final", 150),
    ):
        command = ["train", "-l", "en", "--force", "--labelled", str(tmp_path / name)]
        assert (main(command), main([*command, option])) == (1, 0)
        model = empty_store.load("eng").models["trained"]
        assert (model.parameters["texts"], "café" in model.features) == (size, True)
