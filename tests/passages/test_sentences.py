import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiglot.passages.sentences import sentence_spans


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("deu", "Wir kommen um 14.30 Uhr.| Dr. Lee war z. B. am 3. März da.| gut so"),
        ("deu", "Um 14.30 Uhr bzw. später.| Es kostet ca. 3 Euro."),
        ("eng", "I met Dr. Lee at 2.30 p.m. today.| loved it!!!| never again.|Really"),
        ("eng", "J. K. Rowling, e.g. this one, is fine.| So am I.| It is 10.| Good"),
        ("eng", "It is ok.| I feel ill.| I said no.| Bad."),
        ("eng", "the food... awful...| Never again"),
        ("eng", "Great! 😀 :)| Bad.| See http://a.b/c?d=1.| Or amazon.com now"),
        ("eng", 'He said "I love it."| "Why?" she asked.'),
        ("eng", "One line|\nanother\n\n👍"),
        ("fra", "Le Dr. Lee est là.| Bof !| M. Dupont non."),
        ("spa", "Bien.| ¡Mal!| ¿No?| Creo que no.| Adiós"),
        ("rus", "Dr. Lee тут.| Плохо, т. е. ужасно."),
        ("smo", "E lelei.| E leaga."),
        ("cmn", "很好。|但是太贵了！|「真的吗？」|好"),
        ("jpn", "「いい！」と言った。|悪い。"),
        ("hin", "यह अच्छा है।| वह बुरा है।"),
        ("urd", "یہ اچھا ہے۔| وہ برا ہے؟| جی"),
        ("amh", "ጥሩ ነው።| መጥፎ ነው።"),
        ("ell", "Τι κάνεις;| Καλά."),
        ("hye", "Լավ է։| Վատ է։"),
        ("mya", "ကောင်းတယ်။| မကောင်းဘူး။"),
        ("khm", "ល្អ។| អាក្រក់។"),
        ("tha", "อาหารอร่อยมาก| แต่บริการแย่ มาก"),
    ],
)
def test_sentences_end_at_the_bars(language, marked):
    text = marked.replace("|", "")
    found = [text[start:end] for start, end in sentence_spans(text, language)]
    assert found == [sentence.strip() for sentence in marked.split("|")]


@given(st.text('aA1 .!?…。\n"):😀é好\ud83d'))
def test_the_sentences_hold_the_whole_text_once(text):
    found = "".join(text[start:end] for start, end in sentence_spans(text, "eng"))
    assert "".join(found.split()) == "".join(text.split())


def test_each_sentence_has_its_own_verdict_and_offsets(analyser):
    text = "😀 I love the cafe\u0301. It has doors. The staff are rude."
    result = analyser.score(text, language="en", sentences=True)
    assert [(text[one.start : one.end], one.label) for one in result.sentences] == [
        ("😀 I love the cafe\u0301.", "positive"),
        ("It has doors.", "neutral"),
        ("The staff are rude.", "negative"),
    ]
    in_units = analyser.score(text, language="en", sentences=True, offsets="utf16")
    assert [one.end for one in in_units.sentences] == [one.end + 1 for one in result.sentences]
    plain = analyser.score(text, language="en")
    assert plain == {name: result[name] for name in result.keys() - {"sentences", "mixed"}}


@pytest.mark.parametrize(
    ("text", "mixed"),
    [
        ("Great food. Rude staff.", True),
        ("I love it but it is terrible", True),
        ("Great food, not rude", False),
        ("Terrible. Not great.", False),
        ("", False),
    ],
)
def test_mixed_takes_clear_opinions_of_both_signs(analyser, text, mixed):
    assert analyser.score(text, language="en", sentences=True).mixed is mixed
