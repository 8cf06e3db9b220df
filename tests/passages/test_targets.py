import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiglot import SentiglotError
from sentiglot.passages.mentions import Finder


@pytest.mark.parametrize(
    ("language", "name", "text", "mentions"),
    [
        ("eng", "Delta", "@delta, #Delta, DELTA's", ["@delta", "#Delta", "DELTA"]),
        (
            "eng",
            "Delta",
            "@DeltaAssist #WorstDeltaEver #deltafail",
            ["@DeltaAssist", "Delta", "delta"],
        ),
        ("eng", "Delta", "https://delta.com/x deltoid", []),
        ("eng", "@Delta", "Delta #delta @delta @DeltaAssist", ["@delta"]),
        (
            "eng",
            "Jet Blue",
            "JetBlue, jet-blue, @jetblue. Jet. Blue",
            ["JetBlue", "jet-blue", "@jetblue"],
        ),
        ("eng", "AT&T", "at&t and #ATT", ["at&t", "#ATT"]),
        ("eng", "battery", "batteries batter", ["batteries"]),
        ("eng", "car", "cars card care #carpet", ["cars"]),
        ("fra", "hôtel", "l'hotel, les Hôtels", ["hotel", "Hôtels"]),
        ("deu", "Deutsche Bahn", "der Deutschen Bahn, Bahnhof", ["Deutschen Bahn"]),
        ("rus", "батарея", "с батареей и батарею", ["батареей", "батарею"]),
        ("pol", "Biedronka", "z Biedronki", ["Biedronki"]),
        ("tur", "İstanbul", "istanbul'da İstanbuldaki", ["istanbul", "İstanbuldaki"]),
        ("fin", "Finnair", "Finnairilla", ["Finnairilla"]),
        ("arb", "خدمة", "والخدمة وخدمتهم", ["والخدمة", "وخدمتهم"]),
        ("kor", "배터리", "배터리가 좋다", ["배터리"]),
        ("cmn", "电池", "这个電池很好", ["電池"]),
        ("jpn", "iPhone", "新しいiPhoneは", ["iPhone"]),
        ("tha", "อาหาร", "ร้านนี้อาหารอร่อย", ["อาหาร"]),
    ],
)
def test_a_name_is_found_in_its_forms(language, name, text, mentions):
    spans = Finder({name: []}, language).find(text).get(name, [])
    assert [text[start:end] for start, end in spans] == mentions


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("I love Delta but United is terrible", {"Delta": "positive", "United": "negative"}),
        ("I love United but Delta is terrible", {"Delta": "negative", "United": "positive"}),
        ("I love Delta but United is terrible", {"Delta": "positive"}),
        ("I love Delta although United is terrible", {"Delta": "positive"}),
        ("Although the bus was terrible, Delta flew", {"Delta": "neutral"}),
        ("the terrible bus notwithstanding Delta flew", {"Delta": "neutral"}),
        ("I love Delta - the bus was terrible", {"Delta": "positive"}),
        ("great food and rude staff", {"food": "positive", "staff": "negative"}),
        ("the food is great and the staff rude", {"food": "positive", "staff": "negative"}),
        ("Food, wine and staff were great", {"food": "positive", "staff": "positive"}),
        ("The food, which came at 1,30, was terrible", {"food": "negative"}),
        ("The food is cheap but terrible", {"food": "negative"}),
        ("The food is not great", {"food": "negative"}),
        ("I went to Best Buy. The bus was terrible.", {"Best Buy": "neutral"}),
        ("@Delta I flew today. So rude!", {"Delta": "negative"}),
        ("@Delta hello. United is great", {"Delta": "neutral", "United": "positive"}),
    ],
)
def test_a_target_gets_the_sentiment_of_its_clauses(analyser, text, labels):
    result = analyser.score(text, language="en", targets=[*labels, "absent"])
    assert {one.target: one.label for one in result.targets} == labels


def test_targets_in_a_script_without_spaces(analyser):
    result = analyser.score("屏幕好，电池差", language="zh", targets=["电池", "屏幕"])
    assert [one.label for one in result.targets] == ["negative", "positive"]


@pytest.mark.parametrize("offsets", ["codepoints", "utf16"])
def test_mentions_and_matches_point_into_the_text_as_sent(analyser, offsets):
    text = "😀 cafe\u0301: DL is great. United is terrible. 😀 I love Delta Air Lines"
    targets = {"Delta": ["DL", "Delta Air Lines"]}
    options = {"targets": targets, "explain": True, "offsets": offsets}
    (delta,) = analyser.score(text, language="en", **options).targets
    codec, width = ("utf-16-le", 2) if offsets == "utf16" else ("utf-32-le", 4)

    def cut(places):
        return [text.encode(codec)[width * p.start : width * p.end].decode(codec) for p in places]

    assert cut(delta.mentions) == ["DL", "Delta Air Lines"]
    assert cut(delta.matches) == ["great", "love"]


def test_an_item_has_its_own_targets_or_its_own_fault(analyser):
    text = "great food, rude staff"
    items = [text, {"text": text, "targets": ["staff"]}, {"text": text, "targets": "staff"}]
    asked, own, faulty = analyser.score(items, language="en", targets=["food"])
    assert [one.target for one in asked.targets + own.targets] == ["food", "staff"]
    assert "where a list belongs" in faulty.error.detail
    assert "targets" not in analyser.score(items, language="en")[0]


def test_a_list_of_targets_may_change_between_calls(analyser):
    targets = ["food"]
    assert analyser.score("rude staff", language="en", targets=targets).targets == []
    targets.append("staff")
    assert analyser.score("rude staff", language="en", targets=targets).targets


@pytest.mark.parametrize("targets", ["Delta", [""], [5], {"a": "b"}, list(map(str, range(101)))])
def test_faulty_targets_are_refused(analyser, targets):
    with pytest.raises(SentiglotError, match="target"):
        analyser.score("x", language="en", targets=targets)


def test_targets_cannot_multiply_the_work_without_end(analyser):
    names = [f"n{number}" for number in range(40)]
    shared = " ".join(names) + " " + "long" * 500
    assert len(analyser.score(shared, language="en", targets=names).targets) == 40
    with pytest.raises(SentiglotError, match="share the clauses"):
        analyser.score(
            "\n".join([shared, *(f"{n} {n}x" for n in names)]), language="en", targets=names
        )


_PIECES = ["Delta", "@Delta", "#a", "a", "love", "rude", "but", "not", "好", "e\u0301", *" ,.\n😀"]


@given(st.lists(st.sampled_from(_PIECES)).map("".join))
def test_all_places_lie_within_the_text(analyser, text):
    options = {"targets": ["Delta", "a", "Delta a", "好"], "sentences": True, "explain": True}
    for target in analyser.score(text, language="en", **options).targets:
        assert target.mentions and target.clauses
        for place in target.mentions + target.clauses + target.matches:
            assert 0 <= place.start < place.end <= len(text)
