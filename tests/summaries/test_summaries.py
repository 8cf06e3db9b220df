import numpy as np
import pandas as pd
import pytest

from sentiglot import Analyser, SentiglotError
from sentiglot.formats.bundle import write_bundle
from sentiglot.lexicons import Entry, Model
from sentiglot.settings import Settings
from sentiglot.summaries import summariser
from sentiglot_pipeline.evaluation.shares import ScoredSet, intervals_table

WORDS = [f"w{first}{second}" for first in "abcdefgh" for second in "klmnopqr"]


@pytest.fixture(scope="module")
def analyser(tmp_path_factory, small_lexicon):
    rules = {"rules": Model({"negators": {"not": "precedes"}})}
    scores = {"good": 0.6, "bad": -0.6, "my": -0.1, "fed up": -0.7} | dict.fromkeys(WORDS, 0.4)
    german = small_lexicon("deu", models={"rules": Model({"negators": {"nicht": "both"}})})
    german.entries.append(Entry("gefällt", 0.6, "word", glosses=("pleases",)))
    czech = small_lexicon(
        "ces", dobrý=0.6, models={"rules": Model({"affixes": {" ne": "negator"}})}
    )
    lexicons = [czech, small_lexicon("eng", models=rules, **scores), german]
    write_bundle(folder := tmp_path_factory.mktemp("bundle"), lexicons, {})
    return Analyser(settings=Settings(bundle_dir=folder))


def test_shares_are_the_mean_probabilities(analyser):
    texts = ["good", "bad", "bad", "table"] * 25
    (group,) = analyser.summarise(texts, language="en").groups
    results = analyser.score(texts, language="en")
    assert (group.texts, group.labelled, group.correction) == (100, 0, None)
    assert not {"group", "period", "target", "language"} & group.keys()
    assert group.score == pytest.approx(np.mean([one.score for one in results]), abs=1e-4)
    for name, share in group.shares.items():
        mean = np.mean([one.probabilities[name] for one in results])
        assert share.low < share.estimate == pytest.approx(mean, abs=1e-4)
        assert 0.1 < share.high - share.low < 0.2


def test_columns_and_items_give_the_same_sorted_groups(analyser):
    frame = pd.DataFrame(
        {
            "text": ["good", "bad", "bad", "good"],
            "group": ["United", "Delta", " DELTA", None],
            "time": pd.to_datetime(["2026-03-01", "2026-03-02", "2026-03-08", "2026-03-01"]),
        }
    )
    options = {"language": "en", "every": "week", "totals": True}
    summary = analyser.summarise(frame.text, group=frame.group, time=frame.time, **options)
    assert summary == analyser.summarise(iter(frame.to_dict("records")), **options)
    assert pd.DataFrame(summary.groups).texts.tolist() == [2, 1, 1]
    assert [(one.group, one.period) for one in summary.groups] == [
        ("Delta", "2026-03-02"),
        ("United", "2026-02-23"),
        (None, "2026-02-23"),
    ]
    sizes = {name: [one.texts for one in groups] for name, groups in summary.totals.items()}
    assert sizes == {"all": [4], "groups": [2, 1, 1], "periods": [2, 2]}


def test_drivers_are_polar_and_stand_with_their_negator(analyser):
    texts = [
        "my day was not good",
        "not good, not good",
        "my, I am fed up",
        {"text": "good", "id": 7},
    ]
    (group,) = analyser.summarise(texts, language="en").groups
    drivers = {one.term: one for one in group.drivers}
    assert {term: one.texts for term, one in drivers.items()} == {
        "not good": 2,
        "fed up": 1,
        "good": 1,
    }
    assert (drivers["good"].example, drivers["good"].example_id) == ("good", 7)
    explained = analyser.score(texts[2], language="en", explain=True).matches[-1]
    assert drivers["fed up"].contribution == pytest.approx(explained.contribution / 4, abs=1e-4)


def test_a_driver_has_glosses_and_a_short_example(analyser):
    text = "la " * 500 + "gefällt mir nicht" + " la" * 500
    (driver,) = analyser.summarise([text], language="de").groups[0].drivers
    assert (driver.term, driver.glosses) == ("gefällt nicht", ["not pleases"])
    assert "gefällt mir nicht" in driver.example and len(driver.example) <= 280


def test_a_word_that_holds_its_negation_is_a_driver_as_written(analyser):
    (driver,) = analyser.summarise(["nedobrý"], language="cs").groups[0].drivers
    assert driver.term == "nedobrý" and driver.contribution < 0


def test_a_summary_by_target_and_language(analyser):
    texts = [
        "Delta is good, United is bad",
        "bad United",
        "good",
        {"text": "Delta", "language": "de"},
    ]
    summary = analyser.summarise(
        texts, language="en", targets=["Delta", "United"], by_language=True
    )
    assert [
        (g.target, g.language, g.texts, [d.term for d in g.drivers]) for g in summary.groups
    ] == [
        ("Delta", "deu", 1, []),
        ("Delta", "eng", 1, ["good"]),
        ("United", "eng", 2, ["bad"]),
    ]


def test_bad_items_are_named_and_the_rest_is_done(analyser):
    good = {"text": "good", "time": "2026-03-01"}
    faults = [{"time": "soon"}, {"text": " "}, {"label": "5"}, {"language": "xx"}, {"group": []}]
    items = [good] * 2001 + [good | fault | {"id": "x"} for fault in faults] + [None]
    summary = analyser.summarise(items, language="en", every="day")
    assert [one.texts for one in summary.groups] == [2001]
    assert [one.index for one in summary.errors] == list(range(2001, 2007))
    assert "'soon'" in summary.errors[0].error.detail and summary.errors[0].id == "x"


@pytest.mark.parametrize(
    "options",
    [{"every": "daily"}, {"drivers": -1}, {"by": "x"}, {"group": "name"}, {"time": [1, 2]}],
)
def test_a_faulty_option_is_refused_by_name(analyser, options):
    with pytest.raises(SentiglotError, match=next(iter(options))):
        analyser.summarise(["good"], language="en", **options)


def test_labels_correct_the_shares(analyser):
    """Here "good" is always sarcastic. Only the first group has labels."""
    items = [
        {"text": text, "group": group, "label": label if group == "a" and at < 50 else None}
        for group in "ab"
        for at in range(500)
        for text, label in (("good", "negative"), ("table", "0"))
    ]
    labelled, other = analyser.summarise(items, language="en").groups
    assert (labelled.labelled, labelled.correction, other.correction) == (100, "own", "borrowed")
    assert labelled.shares.negative.estimate == other.shares.negative.estimate == 0.5
    assert labelled.shares.positive.high < 0.05
    assert (other.shares.positive.low, other.shares.positive.high) == (0, 1)


@pytest.mark.parametrize("labels", [[0, 1], ["1", "5"]])
def test_numbers_on_an_unclear_scale_are_no_labels(analyser, labels):
    with pytest.raises(SentiglotError, match="scale is unclear"):
        analyser.summarise(["bad", "good"], label=labels, language="en")


def test_intervals_hold_the_truth_as_often_as_they_claim():
    random = np.random.default_rng(0)
    truth = np.eye(3)[random.choice(3, 3000, p=[0.6, 0.3, 0.1])]
    biased = np.exp(truth + random.normal([0, 0, 1], 1, truth.shape))
    scored = ScoredSet("made up", "eng", truth, truth, biased / biased.sum(1, keepdims=True))
    rows = [line.split("|") for line in intervals_table([scored], 200).splitlines()]
    held = [float(row[2]) for row in rows if row[1].startswith(" A ")]
    assert len(held) == 5 and min(held) > 0.92


def test_trimming_bounds_the_terms_and_keeps_the_drivers(analyser, monkeypatch):
    texts = [text for word in WORDS * 40 for text in (word, "bad")]
    (whole,) = analyser.summarise(texts, language="en", drivers=1).groups
    monkeypatch.setattr(summariser, "_TERMS", 10)
    monkeypatch.setattr(summariser, "_EXAMPLES", 3)
    assert analyser.summarise(texts, language="en", drivers=1).groups == [whole]
    counting = summariser.Summariser(analyser, {"language": "en", "drivers": 1})
    counting.count(summariser.Rows(texts), counting.score(texts))
    assert [len(tally.terms) for tally in counting.tallies.values()] == [10]
