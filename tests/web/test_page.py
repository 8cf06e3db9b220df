import io
import json
import re
import shlex
import zipfile
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

from sentiglot.formats.dumps import DUMPS

MIXED_DIRECTIONS = Path(__file__).with_name("mixed_directions.js").read_text("utf-8").rstrip(";\n")


def scoring(text, language="deu", **more):
    return "score?" + urlencode({"language": language, "text": text, **more})


def style(element, name):
    return element.evaluate("(node, name) => getComputedStyle(node)[name]", name)


def test_an_example_is_scored_and_explained_on_arrival(visit):
    page = visit()
    expect(page.get_by_role("status")).to_contain_text(re.compile("positive.*German, detected"))
    expect(page.locator(".annotated mark")).to_have_text(["Wetter", "gut", "wunderbar", "😊"])
    expect(page.locator("ruby:has(mark) rt").first).to_have_text(re.compile("−0.\\d+ good negated"))
    expect(page.get_by_role("row", name="gut")).to_contain_text(
        re.compile(r"\+0.60negated by “.nicht.” \(not\).*−0")
    )
    expect(page.locator(".annotated .cause")).to_have_text(["nicht"])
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


def test_sentences_targets_and_probabilities_are_shown(visit):
    page = visit(scoring("Das Essen ist wunderbar. Der Kellner ist böse."))
    expect(page.get_by_role("status")).to_contain_text("mixed")
    shown = re.findall(r"(\d+)%", page.locator(".probabilities").text_content())
    assert len(shown) == 3 and abs(sum(map(int, shown)) - 100) <= 1
    verdicts = [re.compile("wunderbar..positive"), re.compile("böse..negative")]
    expect(page.locator(".sentences tbody tr")).to_have_text(verdicts)
    page.get_by_label("Targets").fill("Essen, Service = Kellner, Wein")
    verdicts = [re.compile("^Essen.*positive"), re.compile("^Service.*Kellner.*negative")]
    expect(page.locator(".targets tbody tr")).to_have_text(verdicts)
    expect(page.locator(".targets")).to_contain_text("does not name Wein")


def test_a_rule_is_shown_with_its_cause_even_if_the_page_does_not_know_it(visit):
    def with_new_names(route):
        answer = route.fetch().json()
        (match,) = answer["results"][0]["matches"]
        cause = {"rule": "new_rule", "term": "kaum", "start": 0, "end": 4, "glosses": ["hardly"]}
        match.update(rule="new_rule", via="telepathy", causes=[cause])
        route.fulfill(json=answer)

    page = visit(scoring(""))
    page.route("**/v1/score", with_new_names)
    visit(scoring("kaum gut"))
    expect(page.locator(".annotated ruby:has(.cause)")).to_have_text("kaumhardly")
    reasons = re.compile(r"telepathy, new rule by “.kaum.” \(hardly\)")
    expect(page.get_by_role("row", name="gut")).to_contain_text(reasons)


def test_methods_are_switched_and_compared(visit):
    page = visit(scoring("nicht gut"))
    page.get_by_label("Compare methods").check()
    verdicts = [re.compile(p) for p in ("^weighted.negative", "^count.positive", "^ml", "^rule")]
    expect(page.locator(".cards > li")).to_have_text(verdicts)
    expect(page.locator(".lacking")).to_contain_text("trained needs labelled texts")
    page.get_by_role("link", name="count", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Method count")
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("Method weighted")


def test_a_contextual_method_is_offered_only_where_the_service_can_run_it(visit):
    def with_contextual(route):
        answer = route.fetch().json()
        answer.get("lexicons", {}).get("combined", answer)["methods"].append("contextual")
        route.fulfill(json=answer)

    page = visit(scoring("good", "eng", compare=1))
    options = page.get_by_role("combobox", name="Method").locator("option")
    page.route("**/v1/languages/eng", with_contextual)
    page.reload()
    expect(page.locator(".lacking")).to_contain_text("contextual needs an encoder")
    expect(options.last).to_contain_text("rule")
    # The service now claims the method and then refuses it, which spoils only its own card.
    page.route("**/v1/methods", with_contextual)
    page.reload()
    expect(options.last).to_contain_text("contextual")
    expect(page.locator(".cards > li:has(.note) h3")).to_have_text(["contextual"])
    expect(page.get_by_role("status")).to_contain_text("positive")
    page.unroute_all()
    page.reload()


def test_the_keyboard_chooses_a_language_that_runs_right_to_left(visit):
    page = visit(scoring("جميل حزين"))
    page.get_by_label("Text", exact=True).press("Tab")
    page.keyboard.insert_text("العرب")
    page.keyboard.press("Enter")
    marks = page.locator(".annotated:lang(ar) mark")
    expect(marks).to_have_text(["جميل", "حزين"])
    assert marks.first.bounding_box()["x"] > marks.last.bounding_box()["x"] > 640
    expect(page.get_by_role("combobox", name="Language")).to_be_focused()


def test_mixed_directions_keep_the_order_of_the_text_box(visit):
    for drawn, in_the_box in visit(scoring("gut")).evaluate(MIXED_DIRECTIONS):
        assert drawn == in_the_box


def test_mixed_directions_keep_their_order_in_firefox(firefox, site):
    for drawn, in_the_box in firefox(f"{site}#/{scoring('gut')}", MIXED_DIRECTIONS):
        assert drawn == in_the_box


def test_a_doubtful_language_is_called_a_guess_and_others_are_offered(visit):
    page = visit()
    others = [{"language": "deu", "confidence": 0.15}]
    guess = {"results": [{"language": "eng", "confidence": 0.2, "others": others}]}
    page.route("**/v1/detect", lambda route: route.fulfill(json=guess))
    visit("score?text=good+gut")
    expect(page.get_by_role("status")).to_contain_text("a guess, 20% sure")
    expect(page.get_by_role("status").locator(".grade")).to_have_count(0)
    page.get_by_role("button", name="German 15%").click()
    expect(page.get_by_role("status")).to_contain_text(re.compile("GermanLexicon good"))


def test_lexicons_are_described_and_compared_under_detection(visit):
    page = visit()
    options = page.get_by_role("combobox", name="Lexicon").locator("option")
    expect(options).to_have_text(["combined: all sources", "zs: zero-shot from English"])
    page.get_by_label("Compare lexicons").check()
    expect(page.locator(".cards h3")).to_have_text(["combined", "zs"])


def test_a_method_that_the_lexicon_lacks_gives_way_with_a_note(visit):
    page = visit(scoring("Freude", method="ml"))
    page.get_by_role("combobox", name="Lexicon").select_option("zs")
    expect(page.get_by_text("“zs” of German has no method “ml”")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text(re.compile("positive.*Method weighted"))
    expect(page.get_by_role("status")).not_to_contain_text("good")


def test_an_example_leaves_detection_on(visit):
    page = visit(scoring("gut"))
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("status")).to_contain_text("English, detected")
    page.get_by_label("Text", exact=True).fill("Das ist wirklich nicht gut, und das Wetter auch")
    expect(page.get_by_role("status")).to_contain_text("German, detected")


def test_tab_keeps_a_language_that_was_typed_and_changes_none_that_was_not(visit):
    page = visit(scoring("ayọ̀", "uig"))
    picker = page.get_by_role("combobox", name="Language")
    picker.click()
    picker.press("Tab")
    assert "language=uig" in page.url
    picker.fill("yoru")
    picker.press("Tab")
    expect(page.get_by_role("status")).to_contain_text("Yoruba")
    expect(page.get_by_role("combobox", name="Method")).to_be_focused()


def test_a_hung_service_shows_no_old_verdict_and_can_be_tried_again(visit):
    page, held = visit(scoring("gut")), []
    page.route("**/v1/score", lambda route: held.append(route))
    page.get_by_label("Text", exact=True).fill("böse")
    expect(page.get_by_text("Waiting for the service")).to_be_visible()
    expect(page.get_by_role("status")).to_be_hidden()
    held[0].abort()
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("status")).to_contain_text("negative")


def test_the_tabs_work_after_a_failed_load(visit):
    page = visit()
    page.route("**/v1/languages", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    page.get_by_role("link", name="Languages").click()
    expect(page.get_by_role("heading", name="1,000 languages")).to_be_visible()


def test_the_open_filter_reaches_the_list_and_the_archive(visit):
    page = visit("languages?open=1")
    licences = page.locator("tr:has(td)", has_text="Open")
    expect(licences).to_have_count(4)
    expect(page.get_by_role("row", name="Yoruba")).to_contain_text("Partly open")
    address = page.locator("aside a[download]").first.get_attribute("href")
    archive = zipfile.ZipFile(io.BytesIO(page.request.get(address).body()))
    assert [name[:3] for name in archive.namelist()[1:]] == ["arb", "deu", "eng", "yor", "und"]


def test_counts_and_downloads_have_the_terms_that_corrections_add(visit):
    # Two entries, two new terms of its own and one that all languages share.
    expect(visit("languages?q=arb").locator("td.number").first).to_have_text("5")
    expect(visit("words?language=arb").get_by_text("5 entries in")).to_be_visible()
    page = visit("language?language=arb")
    expect(page.locator(".cards")).to_contain_text("5 entries")
    file = page.request.get(page.locator("a[download]").first.get_attribute("href")).text()
    assert len(file.splitlines()[1:]) == 5 and "🦄" in file


def test_an_address_past_the_end_or_without_a_value_leads_somewhere(visit):
    expect(visit("words?language=de&page=5").locator(".pager")).to_contain_text("Page 2 of 2")
    expect(visit(f"languages?page={10**30}").locator(".pager")).to_contain_text("Page 40 of 40")
    expect(visit("words?language=&order=").locator("td.term").first).to_have_text("wunderbar")
    expect(visit("language?language=").get_by_role("heading", level=1)).to_have_text(
        "Find a language"
    )


def test_a_search_in_english_says_if_there_are_no_glosses(visit):
    page = visit("words?language=de&lexicon=zs&gloss=joy")
    expect(page.get_by_text("has no English glosses")).to_be_visible()
    expect(visit("words?language=de&gloss=joy").get_by_text("Try fewer letters")).to_be_visible()


def test_a_lexicon_is_browsed_and_searched(visit):
    page = visit("words?language=de")
    terms = page.locator("td.term")
    expect(terms.first).to_have_text("wunderbar")
    expect(page.locator(".plot span[title='+0.30 to +0.40: 26']")).to_be_visible()
    page.get_by_role("button", name="Next").press("Enter")
    expect(terms).to_have_count(11)
    page.get_by_label("In English").fill("wea")
    expect(terms).to_have_text(["wetter"])
    page.get_by_label("In English").fill("")
    page.get_by_label("Word", exact=True).fill("Bose")
    expect(page.locator(".word")).to_contain_text(re.compile("negative−0.70.*another spelling"))
    expect(terms).to_have_text(["böse"])


def test_a_thousand_languages_are_searched_by_name_own_name_or_code(visit):
    page = visit("languages")
    expect(page.get_by_role("heading", name="1,000 languages")).to_be_visible()
    page.get_by_role("searchbox").fill("ede yoruba")
    expect(page.locator("td code").first).to_have_text("yor")
    wanted = {"de": "deu", "ar-EG": "arb", "Germ": "deu", "Arabic": "arb", "arab": "arb"}
    wanted |= {"Punjabi": "pan", "Uyghur": "uig", "Farsi": "pes", "Slovene": "slv"}
    wanted |= {"Cantonese": "yue", "zho": "cmn", "Chinese": "cmn", "Darija": "ary"}
    for query, code in wanted.items():
        expect(visit(f"languages?q={query}").locator("td code").first).to_have_text(code)
    expect(visit("languages?open=1&grade=fair").locator("td code")).to_have_text(["arb", "yor"])


def test_a_language_has_its_grade_in_words_and_every_download(visit):
    page = visit("language?language=de")
    expect(page.get_by_text("its scores agree well")).to_be_visible()
    expect(page.get_by_role("cell", name="<img src=x")).to_be_visible()
    files = page.locator(".cards > li").first.locator("a[download]")
    expect(files).to_have_text(list(DUMPS))
    expect(page.locator(".format-notes")).to_contain_text(DUMPS["liwc"].note)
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
    rules = scoring("nicht WUNDERBARRR")
    for address in ("languages", long, rules, "words?language=de", "language?language=de"):
        assert visit(address).evaluate("document.documentElement.scrollWidth") <= 320, address
        for table in page.locator(".scrolls").all():
            assert table.evaluate("node => node.scrollWidth - node.clientWidth") == 0, address
    page.set_viewport_size({"width": 1280, "height": 720})


def test_the_api_reference_needs_nothing_from_elsewhere(visit, site):
    page = visit()
    page.goto(f"{site}docs")
    expect(page.locator("[data-path='/v1/score']")).to_be_visible()
    page.locator("[data-path='/v1/languages/{language}']").click()
    expect(page.locator("[data-param-name='language'] input")).to_have_value("de")
