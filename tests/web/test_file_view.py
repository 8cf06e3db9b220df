import csv
import io
import re

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def export():
    """Nord turns sour on 3 March. No text is from 4 March."""
    rows = ["id;brand;lang;text;created_at"]
    for day in (1, 2, 3, 5):
        for at in range(40):
            nord = f"böse Nummer {at}" if day == 3 else f"wunderbar Nummer {at}"
            rows.append(f"{at};Nord;de;{nord};2026-03-0{day} 12:00")
            rows.append(f"{at};{MARKUP};de;nicht gut {MARKUP};2026-03-0{day} 12:00")
    return "\n".join([*rows, "0;Nord;de;gut;soon"])


def choose(page, content, name="export.csv"):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def summarised(visit):
    page = visit("file")
    choose(page, export())
    page.get_by_role("button", name="Summarise").click()
    expect(page.get_by_role("heading", name="320 texts")).to_be_focused()
    return page


def test_a_dropped_file_has_its_columns_guessed(visit):
    page = visit("file")
    dropped = page.evaluate_handle(
        """(text) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], "export.csv"));
          return transfer;
        }""",
        export(),
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    expect(page.get_by_text("Check the columns of these 321 rows")).to_be_visible()
    guesses = {"column": "text", "time": "created_at", "by": "brand", "language_column": "lang"}
    for name, guess in guesses.items():
        expect(page.locator(f"select[name={name}]")).to_have_value(guess)
    expect(page.locator("select[name=column]")).to_be_focused()


def test_the_report_has_trend_groups_drivers_and_texts(visit):
    page = summarised(visit)
    expect(page.get_by_text(re.compile("line 322.*'soon'"))).to_be_visible()
    # The day without texts breaks each of the two bands in two.
    expect(page.locator(".trend .band")).to_have_count(4)
    expect(page.locator("td.term")).to_have_text([MARKUP, "Nord"])
    expect(page.locator(".drivers b")).to_have_text(["nicht gut", "böse", "wunderbar"])
    expect(page.locator(".picks")).to_have_count(3)
    assert page.locator("main img").count() == 0

    page.get_by_role("link", name="Nord").press("Enter")
    expect(page.get_by_role("heading", name="160 texts · Nord")).to_be_focused()
    page.locator(".period").nth(2).click()
    expect(page.get_by_role("heading", name="40 texts · Nord · 2026-03-03")).to_be_visible()
    expect(page.locator(".drivers b")).to_have_text(["böse"])
    page.get_by_role("combobox", name="Show the period").press("ArrowDown")
    expect(page.locator(".drivers b")).to_have_text(["wunderbar"])


def test_a_text_leads_to_its_explanation_and_back_and_the_file_is_downloaded(visit):
    page = summarised(visit)
    example = page.locator(".drivers a").first
    example.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(re.compile("negative.*German"))
    expect(page.get_by_label("Text", exact=True)).to_have_value(f"nicht gut {MARKUP}")
    page.go_back()
    expect(example).to_be_focused()

    with page.expect_download() as saved:
        page.get_by_role("button", name="csv", exact=True).click()
    assert saved.value.suggested_filename == "export-scored.csv"
    rows = list(csv.DictReader(io.StringIO(saved.value.path().read_text("utf-8-sig"))))
    assert (len(rows), rows[0]["label"], rows[1]["brand"]) == (321, "positive", MARKUP)


def test_a_long_job_shows_progress_and_can_be_cancelled(visit):
    page, held = visit("file"), []
    choose(page, export())
    page.route("**/v1/files/summarise?*", lambda route: held.append(route))
    page.get_by_role("button", name="Summarise").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_the_user_is_asked_for_the_encoding_and_the_order_of_dates(visit):
    page = visit("file")
    choose(page, "text,date\nböse,03/04/2026\nböse,03/05/2026\n".encode("cp1252"))
    expect(page.get_by_role("alert")).to_contain_text("not in the encoding utf-8")
    page.get_by_role("combobox", name="Encoding").select_option("cp1252")
    page.get_by_role("button", name="Summarise").click()
    order = page.get_by_role("combobox", name="03/04/2026 is")
    expect(order).to_be_focused()
    order.select_option(label="Day first: 3 April")
    page.get_by_role("button", name="Summarise").click()
    expect(page.locator(".trend .axis > :not(.tick-mark)")).to_have_text(["2026-04", "2026-05"])


def test_a_file_is_read_again_without_a_header_or_by_a_nested_path(visit):
    page = visit("file")
    choose(page, "nicht gut,Nord\nsehr böse,Süd\n")
    page.get_by_text("More options").click()
    page.get_by_label("The first row is a text too").check()
    expect(page.get_by_text("Check the columns of these 2 rows")).to_be_visible()
    expect(page.get_by_role("combobox", name="Column of texts")).to_have_value("column_1")

    choose(
        page, '{"page": 1, "found": [{"said": "gut"}, {"said": "böse"}, {"said": "so"}]}', "a.json"
    )
    page.get_by_role("combobox", name="Column of texts").select_option("found.said")
    expect(page.locator(".preview td.column")).to_have_text(["gut", "böse", "so"])
    page.get_by_role("button", name="Summarise").click()
    expect(page.get_by_role("heading", name="3 texts")).to_be_visible()


def test_the_form_and_the_report_fit_a_phone(visit):
    page = visit("file")
    page.set_viewport_size({"width": 320, "height": 640})
    summarised(visit).get_by_text("Check the columns").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    groups = page.locator(".scrolls:has(td.term)")
    assert groups.evaluate("node => node.scrollWidth - node.clientWidth") == 0
    page.set_viewport_size({"width": 1280, "height": 720})
