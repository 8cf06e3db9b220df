import json
import re
import shlex
from urllib.parse import urlencode

from playwright.sync_api import expect

from sentiglot.formats.dumps import DUMPS


def scoring(text, language="deu", **more):
    return "score?" + urlencode({"language": language, "text": text, **more})


def style(element, name):
    return element.evaluate("(node, name) => getComputedStyle(node)[name]", name)


def test_an_example_is_scored_and_explained_on_arrival(visit):
    page = visit()
    expect(page.get_by_role("status")).to_contain_text(re.compile("positive.*German, detected"))
    expect(page.locator(".annotated mark")).to_have_text(["Wetter", "gut", "wunderbar", "😊"])
    expect(page.locator("rt").first).to_have_text("−0.42 good negated")
    expect(page.get_by_role("row", name="gut")).to_contain_text("+0.60negated−0.42")
    marks = page.locator(".annotated mark").all()[:3]
    assert [style(mark, "textDecorationStyle") for mark in marks] == ["dotted", "wavy", "solid"]
    assert len({style(mark, "backgroundColor") for mark in marks}) == 3


def test_markup_stays_text_and_the_link_and_the_command_repeat_the_view(visit):
    text = "😊 <script>alert(1)</script> it's $(böse) & \u202e#gut\n"
    page = visit(scoring(""))
    page.get_by_label("Text", exact=True).fill(text)
    expect(page.locator(".annotated mark")).to_have_text(["😊", "böse", "gut"])
    expect(page.locator(".annotated")).to_contain_text("<script>alert(1)</script>")
    expect(page.get_by_role("cell", name="<img src=x")).to_be_visible()
    assert page.locator("main :is(script, img)").count() == 0

    command = page.get_by_role("group", name="curl").text_content()
    _, url, *_, body = shlex.split(command)
    assert json.loads(body)["texts"] == [text] and "\u202e" not in command
    assert len(page.request.post(url, data=body).json()["results"][0]["matches"]) == 3
    assert page.get_by_role("group", name="link").text_content() == page.url
    page.reload()
    expect(page.get_by_label("Text", exact=True)).to_have_value(text)


def test_methods_are_switched_and_compared(visit):
    page = visit(scoring("nicht gut"))
    page.get_by_label("Compare methods").check()
    verdicts = [re.compile(p) for p in ("^weighted.negative", "^count.positive", "^rule")]
    expect(page.locator(".cards > li")).to_have_text(verdicts)
    page.get_by_role("link", name="count").click()
    expect(page.get_by_role("status")).to_contain_text("Method count")
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("Method weighted")


def test_the_keyboard_chooses_a_language_that_runs_right_to_left(visit):
    page = visit(scoring("جميل حزين"))
    page.get_by_label("Text", exact=True).press("Tab")
    page.keyboard.insert_text("العرب")
    page.keyboard.press("Enter")
    marks = page.locator(".annotated:lang(ar) mark")
    expect(marks).to_have_text(["جميل", "حزين"])
    assert marks.first.bounding_box()["x"] > marks.last.bounding_box()["x"] > 640
    expect(page.get_by_role("combobox", name="Language")).to_be_focused()


def test_a_lexicon_is_browsed_and_searched(visit):
    page = visit("words?language=de")
    terms = page.locator("td.term")
    expect(terms.first).to_have_text("wunderbar")
    expect(page.locator(".plot span[title='+0.30 to +0.40: 26']")).to_be_visible()
    page.get_by_role("button", name="Next").press("Enter")
    expect(terms).to_have_count(10)
    page.get_by_label("In English").fill("wea")
    expect(terms).to_have_text(["wetter"])
    page.get_by_label("In English").fill("")
    page.get_by_label("Word", exact=True).fill("Bose")
    expect(page.locator(".word")).to_contain_text(re.compile("negative−0.70.*another spelling"))
    expect(terms).to_have_text(["böse"])


def test_a_thousand_languages_are_searched_by_name_own_name_or_code(visit):
    page = visit("languages")
    expect(page.get_by_role("heading", name="1,000 languages")).to_be_visible()
    for query, code in [("ede yoruba", "yor"), ("de", "deu"), ("ar-EG", "arb"), ("Germ", "deu")]:
        page.get_by_role("searchbox").fill(query)
        expect(page.locator("td code").first).to_have_text(code)
    page.get_by_role("searchbox").fill("Arabic")
    expect(page.locator("td code").first).to_have_text("arb")
    expect(visit("languages?open=1&grade=fair").locator("td code")).to_have_text(["arb", "yor"])


def test_a_language_has_its_grade_in_words_and_every_download(visit):
    page = visit("language?language=de")
    expect(page.get_by_text("its scores agree well")).to_be_visible()
    expect(page.get_by_role("cell", name="<img src=x")).to_be_visible()
    files = page.locator(".cards > li").first.locator("a[download]")
    expect(files).to_have_text(list(DUMPS))
    assert "\ngut\t0.6\t" in page.request.get(files.first.get_attribute("href")).text()


def test_a_fault_is_shown_in_place_of_the_last_answer(visit):
    visit(scoring("gut"))
    page = visit(scoring("gut", "Germn"))
    expect(page.get_by_role("alert")).to_contain_text("Did you mean deu (German)")
    expect(page.get_by_role("status")).to_be_hidden()


def test_every_view_fits_a_phone_in_the_dark(visit):
    page = visit("languages")
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    assert style(page.locator("body"), "backgroundColor") == "rgb(20, 23, 27)"
    long = scoring("wunderbar böse " * 3 + "x" * 200, compare=1)
    assert visit(long).locator(".annotated").evaluate("p => p.scrollWidth - p.clientWidth") == 0
    for address in ("languages", long, "words?language=de&word=wort", "language?language=de"):
        assert visit(address).evaluate("document.documentElement.scrollWidth") <= 320, address


def test_the_api_reference_needs_nothing_from_elsewhere(visit, site):
    page = visit()
    page.goto(f"{site}docs")
    expect(page.locator("[data-path='/v1/score']")).to_be_visible()
