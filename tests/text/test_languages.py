import pytest
from hypothesis import given
from hypothesis import strategies as st
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from sentiglot.errors import UnknownLanguageError
from sentiglot.text.detect import Detector
from sentiglot.text.languages import DEFAULT_MEMBERS, name_of, resolve
from sentiglot.text.tokens import scan


@pytest.mark.parametrize(
    ("code", "tags"),
    [
        ("heb", ["iw", "he", "heb", "HE", "he-IL"]),
        ("cmn", ["zh", "zh-CN", "zh-TW", "zho", "chi", "zh-Hant-HK", "zh-cmn-Hans"]),
        ("nob", ["no", "nb", "nor"]),
        ("por", ["pt_BR", "pt-PT", " pt "]),
        ("swh", ["sw", "swa", "swh"]),
        ("tgl", ["tl", "fil"]),
        ("ron", ["mo", "mol", "rum"]),
        ("prs", ["prs"]),
        ("gaz", ["om", "orm"]),
    ],
)
def test_old_regional_and_macrolanguage_codes_are_one_language(code, tags):
    assert {resolve(tag) for tag in tags} == {code}


@pytest.mark.parametrize("tag", ["xx", "German", "de--", "d", "\x00", "\ud800", "de" * 500])
def test_what_is_no_code_is_named_in_the_error(tag):
    with pytest.raises(UnknownLanguageError, match="not a language code"):
        resolve(tag)


def test_default_members_resolve_to_themselves():
    for member in DEFAULT_MEMBERS.values():
        assert resolve(member) == member
        assert name_of(member)


def test_detection_stays_among_the_served_languages():
    text = "Das ist ein wunderschöner Tag, und wir gehen spazieren"
    assert Detector(["deu", "eng", "swh"]).detect([text])[0][0] == "deu"
    assert Detector(["nld", "eng"]).detect([text])[0][0] in ("nld", "und")
    assert Detector([]).detect([text]) == [("und", 0.0)]


@pytest.mark.parametrize("text", ["🎉🎉", "", "@anna https://example.org/guten-tag 12 :)"])
def test_a_text_without_words_has_no_language(text):
    assert Detector(["deu", "eng"]).detect([text]) == [("und", 0.0)]


@pytest.fixture(scope="module")
def py3langid():
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(["de", "en", "sr", "ru", "zh", "ja", "sw"])
    return identifier


PIECES = ["der Tag", "WHAT", "a day", "одличан", "odličan", "今日は", "很好", "nzuri", "e\u0301"]
PIECES += ["@anna", "#tag", "😀", "\0", "\ud83d", "12", "www.a.org/", "!", "\n", "\U00020000"]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map(" ".join), min_size=1, max_size=5))
def test_a_batch_gets_what_py3langid_gives_the_words_of_each_text(py3langid, texts):
    found = Detector(set(map(resolve, py3langid.labels))).detect(texts)
    for text, (code, confidence) in zip(texts, found, strict=True):
        words = " ".join(span.text for span in scan(text, "und") if span.kind in ("word", "run"))
        if any(map(str.isalpha, words)):
            label, expected = py3langid.classify(words)
            assert (code, confidence) == (resolve(label), pytest.approx(expected, abs=0.002))
        else:
            assert (code, confidence) == ("und", 0.0)
