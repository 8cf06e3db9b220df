from dataclasses import replace

import numpy as np
import pytest

from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.alignment.links import link
from sentiglot_pipeline.build.seeds import shared_lexicon
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.corpora.model import Bitext, Source
from sentiglot_pipeline.merging import tuning
from sentiglot_pipeline.merging.combined import scorer_of
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.merging.evidence import gather
from sentiglot_pipeline.merging.model_labelled import is_candidate, read_labels, write_labels
from sentiglot_pipeline.merging.opinions import Opinions


@pytest.fixture(scope="module")
def english():
    return English.load()


def tuned(english, words, labels):
    """The scores of the words after tuning on texts that each translate one of them."""
    pairs = [(word, f"x{word}") for word in words]
    links = link([Bitext("aai", Source("list", "wordlist"), lambda: pairs)], "aai")
    evidence = replace(gather("aai", [links], english), features=np.zeros((0, 2), np.float32))
    scorer = scorer_of(Opinions.of(evidence, english), "aai", {}, Scorer(shared_lexicon(english)))
    found = Labelled("set", "aai", [text for _, text in pairs] * 500, labels * 500)
    # The last feature is the gate, which is wide open for a word of opinion.
    features = np.zeros((len(english.terms), 2), np.float32)
    features[english.index["sluggish"], -1] = 1
    blank = replace(english, polarity_map=np.zeros(2, np.float32))
    scores, _ = tuning.tune(blank, features, [tuning.sample(found, evidence, blank, scorer)])
    return [scores[english.index[word]] for word in words]


def test_tuning_cannot_turn_a_listed_word_round(english):
    lovely, _ = tuned(english, ["lovely", "door"], ["negative", "positive"])
    assert lovely > 0.3


def test_tuning_makes_an_opinion_only_of_a_word_that_may_hold_one(english):
    words, labels = ["monday", "table", "door", "sluggish"], ["negative"] * 4
    labels[2] = "positive"
    unlisted = replace(english, listed=0 * english.listed)
    monday, table, door, sluggish = tuned(unlisted, words, labels)
    assert monday == 0
    assert -0.06 < table < -0.02
    assert 0.02 < door < 0.06
    assert sluggish < -0.25


def test_the_shipped_seeds_find_no_opinion_in_function_words_and_topics(english):
    words = "our we for why they new tomorrow music album government police bus"
    assert max(abs(english.scores[english.index[word]]) for word in words.split()) < 0.15


def test_the_shipped_seeds_know_complaints_that_the_lists_lack(english):
    for word in "expensive", "late", "overpriced", "mediocre", "unreliable":
        assert english.scores[english.index[word]] <= -0.2, word


def test_the_model_labelled_words_are_as_the_command_writes_them(english, tmp_path):
    labels = read_labels()
    assert all(is_candidate(word, ()) and 0.18 < abs(score) < 1 for word, score in labels.items())
    write_labels(labels, tmp_path / "labels.tsv")
    assert read_labels(tmp_path / "labels.tsv") == labels
    # The model never saw VADER's and AFINN's scores, so they check its signs.
    listed = dict(zip(english.terms, english.listed, strict=True))
    agree = [score * listed[word] > 0 for word, score in labels.items() if listed.get(word)]
    assert np.mean(agree) > 0.95
