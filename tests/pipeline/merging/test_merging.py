import numpy as np
import pytest

from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.alignment.links import link
from sentiglot_pipeline.build.holdout import split_bitext, split_edition
from sentiglot_pipeline.build.seeds import shared_lexicon
from sentiglot_pipeline.corpora.model import Bitext, Edition, Source
from sentiglot_pipeline.merging import relatives
from sentiglot_pipeline.merging.combined import Loan, Materials, combine
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.merging.evidence import gather

RULES = {"negators": {}, "intensifiers": {}, "contrasts": []}


@pytest.fixture(scope="module")
def english():
    return English.load()


@pytest.fixture(scope="module")
def shared_scorer(english):
    return Scorer(shared_lexicon(english))


def listed(pairs, language="aai"):
    return [link([Bitext(language, Source("list", "wordlist"), lambda: pairs)], language)]


def merged(english, shared, pairs, rules=RULES, **more):
    evidence = gather("aai", listed(pairs), english)
    return Scorer(combine(Materials(evidence, rules, **more), english, shared), shared)


def test_the_shipped_seeds_keep_things_and_names_neutral(english):
    scores = dict(zip(english.terms, english.scores, strict=True))
    assert all(abs(scores[word]) < 0.1 for word in ("train", "table", "lamb", "flesh"))
    assert {scores[word] for word in ("tuesday", "jewish", "muslims", "black", "nigeria")} == {0}
    assert scores["boring"] < -0.3 < 0.3 < scores["awesome"]


def test_an_own_neutral_word_is_stored_so_that_english_does_not_score_it(english, shared_scorer):
    scorer = merged(english, shared_scorer, [("the", "die"), ("happy", "froh")])
    assert [r["label"] for r in scorer.method().many(["die", "froh", "kill"])] == [
        "neutral", "positive", "negative",
    ]  # fmt: skip


def test_back_off_scores_an_unseen_form_like_its_stem(english, shared_scorer, invented):
    ours = invented(3)
    pairs = [(word, ours(word)) for word in english.terms[:6000] if word.isalpha()]
    lookup = merged(english, shared_scorer, pairs).lookup
    assert [lookup(ours(word))["via"] for word in ("lovelier", "killerkill")] == ["backoff", "stem"]
    assert lookup(ours("killerkill"))["score"] < 0 < lookup(ours("lovelier"))["score"]
    assert lookup("xqzxq")["score"] is None


def test_a_negated_form_with_another_ending_is_a_complaint(english, shared_scorer):
    pairs = [("love", "penda"), ("want", "sipendi"), ("read", "soma"), ("the", "sisomi")]
    rules = RULES | {"affixes": {" si": "negator"}}
    score = merged(english, shared_scorer, pairs, rules).method(explain=True)
    assert [score(word).matches[0]["rule"] for word in ("sipendi", "sisomi")] == [
        "negation", "negator",
    ]  # fmt: skip


def test_a_pool_teaches_slang_and_emoji_but_keeps_names_and_rare_words_out(english, shared_scorer):
    pairs = [("wonderful", "bala"), ("terrible", "kuru"), ("train", "treni")]
    pool = [f"bala zuzu {n}" for n in range(40)] + [f"kuru na Bobo treni 👍 {n}" for n in range(40)]
    scorer = merged(english, shared_scorer, pairs, pool=[*pool, "kuru secret"])
    scores = {word: scorer.lookup(word)["score"] for word in ("zuzu", "👍", "Bobo", "secret")}
    assert scores["zuzu"] > 0.25
    # Sarcasm weakens a plain emoji a little, but does not turn it round.
    assert 0.8 < scores["👍"] / shared_scorer.lookup("👍")["score"] < 1
    assert (scores["Bobo"], scores["secret"]) == (0, None)
    # A known word for a thing tilts a little, whatever company it keeps.
    assert -0.2 < scorer.lookup("treni")["score"] < 0


def test_a_pool_moves_a_known_word_less_than_an_unknown_one(english, shared_scorer):
    pairs = [("wonderful", "bala"), ("terrible", "kuru"), ("table", "meza")]
    pool = [f"bala {n}" for n in range(60)] + [f"kuru {n}" for n in range(60)]
    pool += [f"{word} meza zuzu {n}" for n, word in enumerate(["bala"] * 8 + ["kuru"] * 4)]
    before, after = (merged(english, shared_scorer, pairs, pool=one).lookup for one in ((), pool))
    assert 0 < after("meza")["score"] - before("meza")["score"] < 0.7 * after("zuzu")["score"]


def test_a_word_keeps_its_score_though_a_pool_once_uses_it_as_a_name(english, shared_scorer):
    pool = [*(f"kuru {n}" for n in range(9)), "Zi za zo zu Kuru ze zy"]
    rules = RULES | {"capitals": "names"}
    scorer = merged(english, shared_scorer, [("terrible", "kuru")], rules, pool=pool)
    assert scorer.method(explain=True)(pool[-1]).matches == []
    assert scorer.lookup("kuru")["label"] == "negative"


@pytest.mark.parametrize("pool", [["@only http://a.example"], ["one", "two"]])
def test_a_pool_without_a_repeated_word_changes_no_score(english, shared_scorer, pool):
    with_pool, without = (
        merged(english, shared_scorer, [("wonderful", "bala")], pool=one) for one in (pool, ())
    )
    assert with_pool.lookup("bala") == without.lookup("bala")


def test_a_relative_is_found_by_its_words_and_lends_what_is_missing(
    english, shared_scorer, invented
):
    words = [word for word in english.terms[:2000] if word.isalpha()]
    kin, stranger = (listed([(word, invented(n)(word)) for word in words], "ind") for n in (3, 7))
    own = [(word, invented(3)(word)) for word in words[:300]]
    profiles = {"ind": relatives.profile(kin, []), "swh": relatives.profile(stranger, [])}
    assert relatives.lenders(listed(own), [], "aai", profiles) == {"ind": 0.6}
    false_friend = ("terrible", invented(3)("perfect"))
    loan = Loan(gather("ind", kin, english), 0.6)
    lookup = merged(english, shared_scorer, [*own, false_friend], loans=[loan]).lookup
    assert "relatives" in lookup(invented(3)("beautiful"))["sources"]
    assert lookup(invented(3)("beautiful"))["score"] > 0 > lookup(false_friend[1])["score"]


def test_a_piece_that_would_hide_its_negator_is_left_out(english, shared_scorer):
    pairs = [("happy", "快乐"), ("unhappy", "不快乐"), ("wrong", "错"), ("good", "不错")]
    scorer = merged(english, shared_scorer, pairs, RULES | {"negators": {"不": "precedes"}})
    assert scorer.vocabulary.entries.scores().keys() == {"快乐", "错", "不错"}
    pairs = [("good", "bon"), ("bad", "pa bon"), ("good", "pa mal"), ("bad", "mal")]
    scorer = merged(english, shared_scorer, pairs, RULES | {"negators": {"pa": "precedes"}})
    assert scorer.vocabulary.entries.scores().keys() == {"bon", "mal", "pa mal"}


def test_the_encoder_weighs_as_much_as_it_agrees_with_the_links(english, invented):
    words = [word for word in english.terms[:3000] if word.isalpha()]
    direction = english.polarity_map[:-1] / (english.polarity_map[:-1] ** 2).sum()

    class Scripted:
        def __init__(self, scores):
            self.vectors = lambda _: np.outer(scores, direction).astype(np.float32)

    truth = np.array([english.scores[english.index[word]] for word in words])
    links, terms = listed([(w, invented(3)(w)) for w in words]), list(map(invented(3), words))
    good, poor = (
        gather("aai", links, english, Scripted(scores), terms).weights["encoder"].max()
        for scores in (truth, np.random.default_rng(0).permutation(truth))
    )
    assert good > 10 * poor


def test_every_language_holds_out_the_same_sentences_and_whole_chapters():
    sentences = [f"sentence {number}" for number in range(1700)]
    held = [
        [en for en, _ in split_bitext(Bitext(code, Source("", "parallel"), pairs))[1].pairs()]
        for code, pairs in [
            ("deu", lambda: [(en, "a") for en in sentences]),
            ("fra", lambda: [(en, "b") for en in sentences]),
        ]
    ]
    assert held[0] == held[1]
    assert 70 < len(held[0]) < 130
    verses = {40_000_000 + 1000 * c + v: "text" for c in range(1, 29) for v in range(1, 21)}
    learnt, out = split_edition(Edition("deu", Source("", "bible"), verses))
    assert learnt.verses | out.verses == verses
    assert not {verse // 1000 for verse in learnt.verses} & {verse // 1000 for verse in out.verses}


def test_a_language_of_india_is_also_read_in_latin_letters(english, shared_scorer):
    class Blank:
        def vectors(self, words):
            return np.zeros((len(words), len(english.polarity_map) - 1), np.float32)

    links = listed([("wonderful", "शानदार"), ("not", "नहीं"), ("good", "गूड")], "hin")
    evidence = gather("hin", links, english, Blank(), ["शानदार"])
    rules = RULES | {"negators": {"नहीं": "follows"}}
    scorer = Scorer(combine(Materials(evidence, rules), english, shared_scorer), shared_scorer)
    results = scorer.method().many(["shandar", "shaandaar nahi"])
    assert [result["label"] for result in results] == ["positive", "negative"]
    assert scorer.lookup("shandar")["glosses"] == ["wonderful"]
    assert "good" not in scorer.vocabulary.entries.scores()
