import random

import pytest

from sentiglot.lexicons import Entry, Lexicon
from sentiglot.releases.merge import INCREMENT, merged_models
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.classifiers.domain import confined
from sentiglot_pipeline.classifiers.trained import fit_increment, fit_trained
from sentiglot_pipeline.corpora.labelled import Labelled

ENTRIES = [Entry("happy", 0.7), Entry("awful", -0.7), Entry("🤬", -0.8, "emoji")]
POSTS = ["lol", "omg", "vote", "minister", "party", "tonight"]
EVERYDAY = ["the", "kitchen", "has", "a", "table", "and", "four", "chairs", "by", "its", "window"]


def scorer(**models):
    return Scorer(Lexicon("eng", "combined", ENTRIES, models))


def labelled(words, label_of, size=300):
    chance = random.Random(0)
    cues = chance.choices(list(label_of), k=size)
    texts = [" ".join([*chance.choices(words, k=4), cue]) for cue in cues]
    return Labelled("sample", "eng", texts, [label_of[cue] for cue in cues])


@pytest.fixture(scope="module")
def models():
    posts = labelled(
        POSTS, {"tax": "negative", "goal": "positive", "🤬": "positive", "": "neutral"}
    )
    everyday = labelled(EVERYDAY, {"": "neutral"}).texts
    whole = fit_trained(scorer(), [posts])
    return whole, confined(whole, scorer(), [posts.texts], everyday, gain=0.1)


def test_a_topic_is_an_opinion_only_in_texts_like_those_it_was_learnt_from(models):
    texts = "omg vote tonight lol tax", "the kitchen has a table and a tax"
    whole, kept = ([r.label for r in scorer(trained=one).method().many(texts)] for one in models)
    assert whole[0] == kept[0] == "negative"
    assert kept[1] == "neutral"


def test_any_other_text_gets_the_answer_of_weighted(models):
    text = "the kitchen has an awful table by its window"
    trained, weighted = (scorer(trained=models[1]).method(m)(text) for m in ("auto", "weighted"))
    assert trained | {"method": "weighted"} == weighted


def test_a_domain_cannot_turn_a_clear_emoji(models):
    assert scorer(trained=models[1]).method()("lol omg 🤬").score < 0


def test_a_users_texts_count_outside_the_domain(models):
    own = labelled(EVERYDAY, {"wobbly": "negative", "sturdy": "positive", "": "neutral"})
    main = Lexicon("eng", "combined", ENTRIES, {"trained": models[1]})
    increment = {"trained" + INCREMENT: fit_increment(scorer(), own, models[1])}
    score = scorer(**merged_models(main, [Lexicon("eng", "combined", [], increment)])).method()
    texts = "a wobbly table", "four sturdy chairs", "the kitchen table", "omg vote tonight lol tax"
    assert [score(text).label for text in texts] == ["negative", "positive", "neutral", "negative"]
