"""Text as networks deliver it: markup, fancy letters, masks, faces, ratings and romanisation."""

import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.markup import spans_without_markup, without_markup
from sentiglot.text.speller import as_read
from sentiglot.text.tokens import term_of


def matched(result, text):
    return [(text[m.start : m.end], m.term, m.via) for m in result.matches]


def scoring(language, entries, **rules):
    lexicon = Lexicon(language, "combined", entries, {"rules": Model(rules)})
    return Scorer(lexicon).method("weighted", explain=True)


@pytest.mark.parametrize(
    ("text", "label", "written"),
    [
        ("It isn&#39;t good", "negative", "good"),
        ("It isn&amp;amp;#x27;t g&#111;od", "negative", "g&#111;od"),
        ("<strong>not</strong>&nbsp;<i>good</i>", "negative", "good"),
        ("<li>not</li><li>good</li>", "positive", "good"),
        ("&lt;p class=&quot;bad&quot;&gt;good&lt;/p&gt;", "positive", "good"),
        ("<style>.bad{}</style><!-- bad --><img alt='bad > awful'>nice", "positive", "nice"),
        ('<a href="/t">#<span>awful</span></a>', "negative", "awful"),
        ("e\u0301 &#x1F44D;", "positive", "&#x1F44D;"),
        ("ⓖⓡⓔⓐⓣ", "positive", "ⓖⓡⓔⓐⓣ"),
        ("<b>ɴᴏᴛ ɢᴏᴏᴅ</b>", "negative", "ɢᴏᴏᴅ"),
        ("🅱🅰🅳", "negative", "🅱🅰🅳"),
    ],
)
def test_markup_and_fancy_letters_are_read_through(score, text, label, written):
    result = score(text)
    assert (result.label, matched(result, text)[-1][0]) == (label, written)


def test_offsets_in_markup_count_utf16_units(score):
    match = score('<p title="😀">good</p>', utf16=True).matches[0]
    assert (match.start, match.end) == (14, 18)


def test_a_handle_of_mastodon_is_no_word(score):
    mention = (
        '<span class="h-card"><a href="https://a.example/@happy">@<span>happy</span></a></span>'
    )
    assert score(f"<p>{mention} @ann@mastodon.happy</p>").matches == []


@pytest.mark.parametrize(
    "text",
    ["a < b and c > d", "a <b and c> d", "I <3 you >_<", "<angry>", "?a&copy=2; &notit;", "bɪɪ"],
)
def test_plain_text_survives(text):
    assert as_read(text) == text


PARTS = [
    "<b>",
    "</p>",
    "&amp;",
    "&",
    "lt;",
    "&#1;",
    "e",
    "\u0301",
    "😀",
    "good",
    " ",
    "(",
    ")",
    "^",
]
PARTS += ["_", "ಠ", "ㅠ", "★", "1", "/", "10", "star", ":", "+1", "b*d", "*", "ⓐ", "ⓑ", "@", "ω"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_tokens_and_matches_keep_their_order_and_lie_in_the_text(scorers, score, text):
    assert len(spans_without_markup(text)) == len(without_markup(text))
    spans = [(t.start, t.end) for t in scorers["eng"].reader.read(text).tokens if t.key[:1] != "#"]
    assert [at for span in spans for at in span] == sorted(at for span in spans for at in span)
    assert all(0 <= match.start < match.end <= len(text) for match in score(text).matches)


def test_escaping_does_not_change_a_score(score):
    text = "It isn't \"good\" & I'm >:( about it"
    assert score(html.escape(text)).score == score(text).score < 0


def test_stored_terms_are_spelt_as_before():
    terms = [term_of(text, "eng") for text in ("<b>x", "sh*t", "ɢᴏ", "10/10", "★", ":tada:")]
    assert terms == ["b x", "sh t", "ɢᴏ", "10 10", "", "tada"]


@pytest.mark.parametrize(
    "word", ["awf*l", "A***L", "a****", "terr1ble", "terr!ble", "t#@%ible", "te**le"]
)
def test_a_masked_word_is_a_negative_term(score, word):
    text = f"so {word} today"
    assert [(one[0], one[2]) for one in matched(score(text), text)] == [(word, "censored")]


@pytest.mark.parametrize("text", ["g**d", "b*d", "**so aw*** x", "Lehrer*innen", "aw!ful", "h2o"])
def test_other_words_with_signs_are_not_censored(score, text):
    assert score(text).matches == []


def test_umlauts_may_be_spelt_out_and_a_guess_yields_to_its_attested_twin():
    entries = [Entry("größe", 0.4), Entry("pot", 0.5), Entry("schön", 0.7, support=9)]
    entries += [Entry("schon", 0.0, support=9), Entry("ótimo", 0.6, support=3), Entry("otimo", 0.1)]
    text = "groesse poet schon schoen otimo"
    assert matched(scoring("deu", entries)(text), text) == [
        ("groesse", "größe", "folded"), ("schoen", "schön", "folded"), ("otimo", "ótimo", "folded"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "written", "via", "label"),
    [
        ("Out!:tada:", ":tada:", "shortcode", "positive"),
        (":+1::skin-tone-3:", ":+1::skin-tone-3:", "shortcode", "positive"),
        ("届いた＼(^o^)／", "(^o^)", "kaomoji", "positive"),
        ("（≧▽≦）", "（≧▽≦）", "kaomoji", "positive"),
        ("(´；ω；`)", "(´；ω；`)", "kaomoji", "negative"),
        ("so ಠ_ಠ", "ಠ_ಠ", "kaomoji", "negative"),
        ("╥﹏╥", "╥﹏╥", "kaomoji", "negative"),
    ],
)
def test_faces_in_other_forms(score, text, written, via, label):
    result = score(text)
    assert (result.label, matched(result, text)[0][::2]) == (label, (written, via))


def test_korean_tears_end_a_word():
    text = "슬퍼ㅠㅠ"
    result = scoring("kor", [Entry("슬퍼", -0.5), Entry("t_t", -0.5, "emoji")])(text)
    assert matched(result, text) == [("슬퍼", "슬퍼", "exact"), ("ㅠㅠ", "t_t", "kaomoji")]


@pytest.mark.parametrize("text", ["f(x, y) (a+b) (...) (?!) (>5%)", "a_b_a x^2^3", "1:100:5 :nil:"])
def test_brackets_and_colons_are_mostly_no_faces(score, text):
    assert score(text).matches == []


@pytest.mark.parametrize(
    ("language", "text", "rating"),
    [
        ("eng", "10/10 would buy again", "10/10"),
        ("eng", "I give it 8.5 / 10", "8.5/10"),
        ("eng", "Food: 2 out of 5.", "2/5"),
        ("eng", "One star from me", "1/5"),
        ("eng", "★☆☆☆☆", "1/5"),
        ("eng", "⭐️⭐️⭐️⭐️⭐️", "5/5"),
        ("deu", "zero Sterne", "0/5"),
        ("deu", "1 von 5 Sternen", "1/5"),
        ("fra", "Note : 17/20", "17/20"),
        ("cmn", "一星差评", "1/5"),
    ],
)
def test_ratings(score, language, text, rating):
    (match,) = score(text, language).matches
    value, scale = map(float, rating.split("/"))
    assert (match.term, match.via, match.score > 0) == (rating, "rating", value > scale / 2)


@pytest.mark.parametrize(
    "text",
    [
        "open 24/7", "due on 3/10", "10/10/2024", "03/10", "1/5 of voters", "9 out of 10 dentists",
        "a 5 star hotel", "we saw two stars", "thread (1/5)", "★ menu ★", "a.example/10/10", "50/5",
    ],
)  # fmt: skip
def test_dates_fractions_and_ornaments_are_no_ratings(score, text):
    assert score(text).matches == []


def test_the_word_for_star_may_come_from_a_gloss():
    assert scoring("fin", [Entry("tähti", 0.1, glosses=("star",))])("1 tähti").label == "negative"


@pytest.mark.parametrize(
    ("language", "word", "spellings"),
    [
        ("rus", "хорошо", "khorosho horosho xoro6o"),
        ("rus", "прекрасный", "prekrasnyj prekrasniy prekrasny"),
        ("ell", "ωραίο", "oraio wraio oreo"),
        ("arb", "حلو", "7elw helou 7ilo"),
        ("pes", "خوب", "khoob khub"),
        ("urd", "اچھا", "acha achha"),
        ("hin", "बढ़िया", "badhiya barhia"),
        ("ben", "ভালো", "bhalo valo"),
    ],
)
def test_romanised_words_are_found_however_they_are_spelt(language, word, spellings):
    word = term_of(word, language)
    result = scoring(language, [Entry(word, 0.6)])(spellings)
    assert matched(result, spellings) == [(one, word, "romanised") for one in spellings.split()]


def test_a_romanised_negator_negates_and_a_lone_latin_word_is_foreign():
    score = scoring("rus", [Entry("хорошо", 0.6), Entry("ne", 0.05)], negators={"не": "precedes"})
    assert score("ne horosho").label == "negative"
    assert score("кафе Horosho открыто").matches == []
