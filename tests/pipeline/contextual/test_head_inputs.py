from dataclasses import replace

import numpy as np
import pytest

from sentiglot.contextual.classifier import ContextualClassifier
from sentiglot.contextual.head import class_probabilities
from sentiglot.lexicons import Entry, Lexicon
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.contextual.inputs import head_inputs
from sentiglot_pipeline.contextual.own import adapted, lexicon_only
from sentiglot_pipeline.contextual.shared import read_examples
from sentiglot_pipeline.contextual.words import polar_words
from sentiglot_pipeline.corpora.labelled import Labelled

ENTRIES = [Entry("good", 0.6), Entry("😀", 0.7, "emoji"), Entry("😠", -0.7, "emoji")]
SCORER = Scorer(Lexicon("eng", "combined", ENTRIES))


class Counting:
    """An encoder whose dimensions count three strings."""

    def vectors(self, texts):
        counts = [[text.count(part) for part in ("rain", "sun", "😀")] for text in texts]
        return np.array(counts, np.float32)


def head_with(*to_sign):
    head = lexicon_only("counting", 3)
    head.weights[:3, 0] = to_sign
    return replace(head, clarity=-0.5)


def test_fitting_computes_what_serving_computes():
    texts = ["rain 😀", "sun, 1 star", "good sun 😠😠", "rain"]
    head, auto = head_with(-2, 2, 5), SCORER.method()
    inputs = head_inputs(texts, auto, Counting())
    served = ContextualClassifier(auto, head, Counting, None).many(texts)
    assert class_probabilities(*head.log_odds(inputs.rows, inputs.hidden)) == pytest.approx(
        np.array([[*result.probabilities.values()] for result in served]), abs=0.002
    )


def test_the_shared_head_learns_neither_from_emoji_nor_from_texts_that_have_no_words():
    found = Labelled("set", "eng", ["rain 😀", "😠", "sun"], ["positive", "negative", "neutral"])
    examples = read_examples([found], {"eng": 1.0}, Counting(), lambda _: SCORER)
    assert examples.labels.tolist() == ["positive", "neutral"]
    assert examples.features[:, :3].tolist() == [[1, 0, 0], [0, 1, 0]]
    assert examples.hidden[0] > 0 == examples.hidden[1]


def test_an_own_head_does_not_credit_the_words_with_what_the_emoji_said():
    def learnt(*texts):
        inputs = head_inputs(texts * 20, SCORER.method(), Counting())
        head = adapted(head_with(0, 0, 0), inputs, ["positive", "negative"] * 20, has_neutral=False)
        return head.weights[0, 0]

    assert learnt("rain", "sun") > 10 * learnt("rain 😀", "sun 😠") >= 0


def test_only_polar_words_are_labelled():
    labels = polar_words(["rain", "sun", "road", "door", "bus"], head_with(-4, 4, 0), Counting())
    assert labels.keys() == {"rain", "sun"}
    assert labels["rain"] == -labels["sun"] < -0.5
