import random
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from librt.vecs import vec

from sentiglot.errors import SentiglotError
from sentiglot.text.detect import BUNDLED_FILE, Detector, bundled_profiles
from sentiglot.text.detect.bayes import Evidence
from sentiglot.text.detect.features import ngram_features, words_of
from sentiglot.text.detect.hashes import word_hashes
from sentiglot.text.detect.profiles import Profiles

GERMAN = "Das ist ein wunderschöner Tag, und wir gehen spazieren"


@pytest.fixture(scope="module")
def detector():
    return Detector(bundled_profiles().languages)


def language(detector, text, among=None):
    return detector.detect([text], among)[0].language


EVERYDAY = {
    "eng": ["not great", "not fun", "no fun", "no love", "no joy", "not smart", "so good", "awful"],
    "deu": ["Nicht schlecht!", "furchtbar", "sehr gut"],
    "ita": ["che schifo", "bellissimo"],
    "por": ["que nojo", "muito bom"],
    "spa": ["genial", "qué asco"],
    "fra": ["c'est nul", "trop bien"],
    "tur": ["harika", "ÇOK İYİ"],
    "jpn": ["最悪", "すごい"],
    "cmn": ["太好了", "這個很難吃"],
    "rus": ["ужасно", "очень хорошо"],
}


@pytest.mark.parametrize(("code", "texts"), EVERYDAY.items())
def test_a_few_everyday_words_go_to_the_large_language(detector, code, texts):
    assert {text: language(detector, text) for text in texts} == dict.fromkeys(texts, code)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("smo", "Ua ou fiafia tele i lenei aso ona o le lelei o le tau"),
        ("hin", "yeh movie bahut achhi hai yaar"),
        ("hau", "Allah ya saka da alheri, thank you so much"),
        ("rus", "Купил новый phone, очень доволен"),
    ],
)
def test_small_languages_latin_spellings_and_mixed_texts(detector, code, text):
    assert language(detector, text) == code


@pytest.mark.parametrize("text", ["🎉🎉", "", "RT @anna https://example.org/guten-tag 12 :) :D"])
def test_a_text_without_words_has_no_language(detector, text):
    assert detector.detect([text]) == [("und", 0.0)]
    assert detector.rank([text]) == [[("und", 0.0)]]


def test_detection_stays_among_the_served_languages_and_the_candidates(detector):
    assert language(Detector(["deu", "eng", "swh"]), GERMAN) == "deu"
    assert language(Detector(["nld", "eng"]), GERMAN) in ("nld", "eng")
    assert Detector([]).detect([GERMAN]) == [("und", 0.0)]
    assert language(detector, "genial", ["deu", "swh"]) == "deu"
    assert language(detector, GERMAN, []) == language(detector, "გამარჯობა", ["swh"]) == "und"


def test_runners_up_follow_in_order(detector):
    [guesses] = detector.rank(["genial"], limit=3)
    confidences = [guess.confidence for guess in guesses]
    assert len({guess.language for guess in guesses}) == 3
    assert confidences == sorted(confidences, reverse=True) and sum(confidences) <= 1.002


def test_composed_and_decomposed_letters_are_the_same_words():
    text = "Tôi rất thích 한국어 がんばる"
    assert len(words_of(text)) == len(words_of(unicodedata.normalize("NFD", text)))
    assert words_of(text) == words_of(unicodedata.normalize("NFD", text))


PIECES = ["der Tag", "WHAT", "a day", "одличан", "odličan", "今日は", "很好", "nzuri", "e\u0301"]
PIECES += ["@anna", "#tag", "😀", "\0", "\ud83d", "12", "www.a.org/", "!", "\n", "\U00020000"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map(" ".join), max_size=5))
def test_a_text_gets_the_same_answer_alone_in_a_batch_and_ranked(detector, texts):
    alone = [detector.detect([text])[0] for text in texts]
    assert detector.detect(texts * 20) == alone * 20
    assert [guesses[0] for guesses in detector.rank(texts)] == alone


def test_the_ngrams_of_a_text_are_those_of_its_words():
    words = words_of(GERMAN)
    whole, apart = ngram_features([words]), ngram_features([[word] for word in words])
    assert sorted(whole.hashes) == sorted(apart.hashes)
    assert np.bincount(apart.texts).tolist() == [len(ngram_features([[w]]).hashes) for w in words]


def test_evidence_is_the_sum_of_each_words_weights():
    profiles, words = bundled_profiles(), words_of(GERMAN + " no la de qqzzy")
    evidence, size = Evidence(profiles), len(profiles.languages)
    for seed in range(1, 5):
        hashes = word_hashes(random.Random(seed).choices(words, k=4 * seed))
        expected, sums = np.zeros(size), vec[float]([0.0] * size)
        for feature in hashes:
            rows = profiles.hashes == feature
            np.add.at(expected, profiles.numbers[rows], profiles.weights[rows])
        evidence.add(sums, hashes, 1.0)
        assert list(sums) == expected.tolist() and expected.any()


@pytest.mark.parametrize("size", [0, 10, 100_000])
def test_a_damaged_file_is_named(tmp_path, size):
    path = tmp_path / "detector.npz"
    path.write_bytes(BUNDLED_FILE.read_bytes()[:size])
    with pytest.raises(SentiglotError, match=r"detector\.npz is missing or damaged"):
        Profiles.read(path)
