import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentiglot.text.lettering import in_ordinary_letters
from sentiglot.text.markup import without_markup
from sentiglot.text.normalise import bare, compose, normaliser
from sentiglot.text.scanner import Kind
from sentiglot.text.speller import Speller, as_read, bare_key
from sentiglot.text.tokens import kind_of, scan, term_of, words

LANGUAGES = st.sampled_from(["eng", "tur", "srp", "cmn", "fra", "pes", "ron"])
LETTERS = "aeiIİıßéếọ̀ςйЉשָׁمَـيहिंक़्ก็ำ好樂がｶﾞ한 '’-"
TEXT = st.text(LETTERS, max_size=12)


def kinds(text):
    return [(token.kind, token.text) for token in scan(text, "eng")]


@pytest.mark.parametrize(
    ("language", "sent", "stored"),
    [
        ("tur", "MÜZİK ÇOK İYİ", "müzik çok iyi"),
        ("tur", "KIZGIN", "kızgın"),
        ("eng", "İSTANBUL IS", "istanbul is"),
        ("deu", "Große", "große"),
        ("ell", "ΚΑΛΌΣ", "καλός"),
        ("arb", "جَمِيـــل", "جميل"),
        ("heb", "טוֹב", "טוב"),
        ("pes", "مي‌كند", "میکند"),
        ("srp", "ЉУБАВ Ђак", "ljubav đak"),
        ("rus", "Любовь", "любовь"),
        ("cmn", "快樂", "快乐"),
        ("jpn", "楽しい", "楽しい"),
        ("eng", "𝐆𝐨𝐨𝐝 ｆｕｎ", "good fun"),
        ("eng", "isn’t won\u00adderful", "isn't wonderful"),
        ("hin", "यह खाना बहुत अच्छा है।", "यह खाना बहुत अच्छा है"),
        ("tha", "ทำดี", "ทำดี"),
        ("jpn", "ｶﾞﾝﾊﾞﾚ", "ガンバレ"),
        ("eng", "T__T ;-DDD &lt;33 (-:", "t_t ;d <3 (:"),
        ("fra", "Qu’il n'aime", "qu' il n' aime"),
    ],
)
def test_spellings_of_one_word_get_one_term(language, sent, stored):
    assert term_of(sent, language) == stored


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/happy-deals?a=:D",
        "www.happy.org",
        "happy.com/sad",
        "bit.ly/Good",
        "happy@example.org",
        "@happy_days",
        "http:/",
        "@счастье",
    ],
)
def test_links_and_handles_are_not_words(link):
    assert kinds(f"see {link}") == [("word", "see"), ("link", link)]


@pytest.mark.parametrize("text", ["at 12:30", "Note:Do it", "a<30", "Xdrive", "see:(below)", "1:3"])
def test_punctuation_is_not_mistaken_for_a_face(text):
    assert "emoticon" not in dict(kinds(text))


@pytest.mark.parametrize(
    ("text", "face"), [("ok:)", ":)"), ("Yes!:D", ":D"), ("fine.:-(", ":-("), ("да)))", ")))")]
)
def test_a_face_needs_no_space_before_it(text, face):
    assert kinds(text)[-1] == ("emoticon", face)


@pytest.mark.parametrize("emoji", ["❤️", "👍🏽", "👨‍👩‍👧", "🇳🇬", "1️⃣", "🤷🏿‍♀️"])
def test_an_emoji_of_several_code_points_is_one_token(emoji):
    assert kinds(f"a {emoji}{emoji}b")[1:3] == [("emoji", emoji)] * 2
    assert kind_of(term_of(emoji, "eng")) == "emoji"
    assert term_of(term_of(emoji, "eng"), "eng") == term_of(emoji, "eng")


@given(TEXT, LANGUAGES)
def test_a_term_is_its_own_term(text, language):
    term = term_of(text, language)
    assert term_of(term, language) == term
    assert bare(bare(term)) == bare(term)


@given(TEXT, LANGUAGES)
def test_composed_and_decomposed_text_get_one_term(text, language):
    forms = {term_of(unicodedata.normalize(form, text), language) for form in ("NFC", "NFD")}
    assert len(forms) == 1


@given(TEXT, LANGUAGES)
def test_a_corpus_is_read_as_a_request_is(text, language):
    assert " ".join(words(text, language)) == term_of(text, language)


@given(st.text(max_size=6) | st.text(LETTERS + "ΣΑǅÅΩ\u1100\u1161", max_size=6), LANGUAGES)
@settings(max_examples=1000)
def test_the_quick_ways_agree_with_the_normaliser(text, language):
    assert as_read(text) == in_ordinary_letters(compose(without_markup(text)))
    assert Speller(language).key(text, Kind.WORD) == normaliser(language)(text)
    assert bare_key(text) == bare(text) or not text.isalpha()


def test_a_pile_of_marks_is_cut_at_the_limit_for_streamed_text():
    assert len(compose("a" + "\u0301\u0323" * 5000)) <= 31
