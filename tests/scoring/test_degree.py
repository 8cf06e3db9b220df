import pytest

from sentiglot.lexicons import NAME, Entry, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.alignment.grammar_table import with_written_grammar

WORDS = {
    "eng": {
        "better": 0.4, "worse": -0.6, "tastier": 0.5, "happy": 0.7, "kind": 0.6, "long": 0.0,
        "slow": -0.12, "table": 0.0, "impress": 0.5, "recommend": 0.15, "regrets": -0.4,
        "helpful": 0.6, "lovely": 0.7, "works": 0.1, "kinder": 0.5, "none": 0.0,
    },
    "deu": {"leider": -0.4, "empfehlen": 0.15},
    "spa": {"mejor": 0.5, "podría": 0.0, "nunca": 0.0, "ser": 0.0, "demasiado": 0.0, "largo": 0.0},
    "cmn": {"好": 0.6, "太好": 0.1},
}  # fmt: skip
GLOSSES = {"mejor": "better", "podría": "could", "nunca": "never", "ser": "be", "demasiado": "too"}


def scorer_of(language):
    entries = [Entry(t, s, glosses=(GLOSSES.get(t, t),)) for t, s in WORDS[language].items()]
    entries.append(Entry("welsh", 0.0, sources=(NAME,)))
    induced = {"desirable": ["recommend", "empfehlen", "works"]}
    rules = Model(with_written_grammar(induced, language))
    return Scorer(Lexicon(language, "combined", entries, {"rules": rules}))


@pytest.mark.parametrize(
    ("language", "text", "label", "rule"),
    [
        ("eng", "It couldn't be tastier", "positive", "superlative"),
        ("eng", "It could not be worse", "negative", "superlative"),
        ("eng", "I was never more happy", "positive", "superlative"),
        ("eng", "I cannot recommend it enough", "positive", "superlative"),
        ("eng", "It is not better", "negative", "negation"),
        ("eng", "I was never happy", "negative", "negation"),
        ("eng", "He is not kind enough", "negative", "negation"),
        ("spa", "No podría ser mejor", "positive", "superlative"),
        ("spa", "Nunca dormí mejor", "positive", "superlative"),
        ("eng", "It should be better", "negative", "wish"),
        ("spa", "Podría ser mejor", "negative", "wish"),
        ("eng", "Now I could sleep better", "positive", None),
        ("eng", "The film is too long", "negative", "excess"),
        ("spa", "Es demasiado largo", "negative", "excess"),
        ("eng", "You are too kind", "positive", "intensifier"),
        ("eng", "For me too table four", "neutral", None),
        ("eng", "He is too welsh", "neutral", None),
        ("eng", "It is very slow", "negative", "intensifier"),
        ("eng", "It never fails to impress", "positive", None),
        ("eng", "No regrets", "positive", "negation"),
        ("eng", "I do not think that the menu on page two is helpful", "negative", "negation"),
        ("eng", "None of the guides on our tour were helpful", "negative", "negation"),
        ("eng", "I can't believe how lovely it is", "positive", None),
        ("eng", "They couldn't be kinder", "positive", "superlative"),
        ("eng", "Isn't it lovely?", "neutral", "negation, question"),
        ("eng", "Why isn't it helpful?", "negative", "negation"),
        ("deu", "Leider nicht zu empfehlen", "negative", None),
        ("cmn", "不太好", "negative", "negation"),
    ],
)
def test_words_of_degree(language, text, label, rule):
    result = scorer_of(language).method(explain=True)(text)
    assert result.label == label
    assert rule is None or rule in [match.rule for match in result.matches]


def test_too_leaves_an_overridden_word_its_score():
    scorer = scorer_of("eng").with_overrides({"long": None})
    assert scorer.method()("The film is too long").score == 0


def test_what_is_not_too_long_is_no_excess():
    result = scorer_of("eng").method(explain=True)("The film is not too long")
    assert "long" not in [match.term for match in result.matches]
