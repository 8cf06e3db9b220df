import random

import numpy as np
import pytest

from sentiglot.lexicons import Entry, Lexicon
from sentiglot.scoring.calibration import CALIBRATION, WITH_RULES, WITHOUT_RULES
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.calibration import fit_calibration, probabilities, read
from sentiglot_pipeline.corpora.labelled import LABELS, Labelled
from sentiglot_pipeline.evaluation.metrics import calibration_error
from sentiglot_pipeline.evaluation.probabilities import Answers, plot, probabilities_table

ENTRIES = [Entry("happy", 0.7), Entry("awful", -0.7), Entry("road", 0.0), Entry("town", 0.02)]
ENTRIES += [Entry("our", 0.18), Entry("new", 0.19)]
CUES = {"negative": "awful", "neutral": "road", "positive": "happy"}


def scorer(**models):
    return Scorer(Lexicon("epo", "combined", ENTRIES, models))


def labelled(noise, seed=0):
    chance = random.Random(seed)
    meant = chance.choices(LABELS, k=600)
    texts = [f"{CUES[label]} {chance.choice(['town', 'town!', 'xq'])}" for label in meant]
    labels = [chance.choice(LABELS) if chance.random() < noise else label for label in meant]
    return Labelled("sample", "epo", texts, labels)


@pytest.mark.parametrize(("method", "weights"), [("weighted", WITH_RULES), ("rule", WITHOUT_RULES)])
def test_fitting_computes_what_the_scorer_computes(method, weights):
    found = labelled(0).first(30)
    found.texts[:2] = "our new", "our new xq xq"
    fitted = probabilities(read(scorer(), method, found), weights, method == "weighted")
    served = Answers.of(found, lambda *_: scorer(), method).probabilities
    assert np.sort(fitted.T) == pytest.approx(np.sort(served), abs=0.005)


@pytest.mark.parametrize("noise", [0.1, 0.6])
def test_fitted_probabilities_are_as_sure_as_the_labels_allow(noise):
    model = fit_calibration({"epo": scorer()}, [labelled(noise)])
    answers = Answers.of(labelled(noise, seed=1), lambda *_: scorer(**{CALIBRATION: model}))
    assert answers.confidence.mean() == pytest.approx(1 - 2 * noise / 3, abs=0.07)
    assert calibration_error(answers.confidence, answers.is_right) < 0.08


def test_the_table_and_the_plot_tell_sets_that_were_left_out(tmp_path):
    sets = [labelled(0), labelled(0)._replace(name="afrisenti")]
    rows = probabilities_table(sets, lambda *_: scorer()).splitlines()[2:]
    cells = [[cell.strip() for cell in row.split("|")] for row in rows]
    assert [(row[1], row[4]) for row in cells] == [
        (name, "1.000") for name in ("sample", "Mean of the above", "afrisenti *")
    ]
    plot(sets, lambda *_: scorer(), tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
