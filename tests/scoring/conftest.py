import numpy as np
import pytest

from sentiglot.lexicons import NAME, Entry, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.tokens import kind_of, term_of

SHARED = {"❤": 0.8, "👍": 0.6, "😂": 0.3, "🎉": 0.7, ":(": -0.7, ":)": 0.7, ":/": -0.4}
SHARED |= {"cool": 0.5, "die": -0.7, "fed up": -0.6}
WORDS = {
    "eng": {
        "good": 0.6, "god": 0.2, "great": 0.8, "lovely": 0.7, "nice": 0.5, "happy": 0.7,
        "awful": -0.6, "terrible": -0.8, "bad": -0.6, "fed": 0.25, "fed up": -0.6, "won": 0.6,
        "fed up with life": -0.9, "service": 0.0, "train": 0.05, "dull": -0.3,
    },
    "tur": {"iyi": 0.6, "kötü": -0.6},
    "fra": {"généreux": 0.6, "aime": 0.7, "marche": 0.0, "marché": 0.3},
    "arb": {"جميل": 0.7},
    "cmn": {"快乐": 0.8, "不快": -0.5, "今天": 0.0},
    "tha": {"ความสุข": 0.8, "ด": 0.3, "ทำ": 0.0, "ดี": 0.6},
    "hin": {"अच्छा": 0.7},
    "deu": {"große": 0.2, "freude": 0.8, "gut": 0.6, "die": 0.0},
    "srp": {"odličan": 0.8},
    "vie": {"hạnh phúc": 0.8, "hơi ấm": 0.4},
}  # fmt: skip
RULES = {
    "eng": {
        "negators": dict.fromkeys(["not", "isn't", "nothing"], "precedes"),
        "intensifiers": {"very": "precedes"},
        "contrasts": ["but"],
    },
    "cmn": {"negators": {"不": "precedes"}},
    "fra": {"negators": {"n'": "precedes", "pas": "both"}},
    "tur": {"negators": {"değil": "follows"}},
}


def table(rows):
    return list(rows), np.array(list(rows.values()), np.float32).reshape(len(rows), -1)


MODELS = {
    "backoff": Model({"floor": 0.2, "confidence": 0.3}, *table({"happi": 1.8, "ness ": -0.1})),
    "ml": Model(
        {"kernel": "linear", "gamma": 1, "intercept": -0.1, "limit": 5},
        weights=np.array([[1, 2, 1]], np.float32),
    ),
    "maxent": Model(
        {"intercept": 0.1, "thresholds": [0.2, 0.8]},
        *table({"yay": 2, "meh": -0.5, "train late": -3, "#win": 2, "good": 1}),
    ),
    "trained": Model(
        {"intercepts": [0.05, -1.0], "lexicon": [2.0, 3.0], "gain": 4.0},
        *table({" yay ": [4, 4], "good": [1, 0], "ish ": [-9, 9]}),
    ),
}


def entries(scores, language):
    terms = {term_of(text, language): score for text, score in scores.items()}
    return [Entry(term, score, kind_of(term), glosses=("gloss",)) for term, score in terms.items()]


@pytest.fixture(scope="session")
def scorers():
    shared = Scorer(Lexicon("und", "combined", entries(SHARED, "und"), {"ml": MODELS["ml"]}))
    found = {"und": shared}
    for language, scores in WORDS.items():
        models = {"rules": Model(RULES.get(language, {})), **(MODELS if language == "eng" else {})}
        own = [*entries(scores, language), Entry("jewish", 0.0, sources=(NAME,))]
        found[language] = Scorer(Lexicon(language, "combined", own, models), shared)
    return found


@pytest.fixture(scope="session")
def score(scorers):
    def run(text, language="eng", method="weighted", **options):
        return scorers[language].method(method, explain=True, **options)(text)

    return run
