import os
import shutil
import socket
import threading

import iso639
import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from sentiglot.api.main import create_app
from sentiglot.lexicon import Entry, Lexicon, Model
from sentiglot.settings import Settings
from sentiglot.store import open_store
from sentiglot.text.languages import resolve

MARKUP = "<img src=x onerror=alert(1)>"


def lexicon(language, entries, grade, name="combined", is_open=True, **models):
    source = {"name": "sample", "credit": MARKUP, "licence": "CC0", "open": is_open}
    about = {"sources": [source], "quality": {"grade": grade}}
    return Lexicon(language, name, entries, models, about)


def thousand_languages():
    german = [
        Entry("gut", 0.6, glosses=("good",)),
        Entry("wunderbar", 0.9, glosses=("wonderful",)),
        Entry("wetter", -0.05, glosses=("weather",)),
        Entry("böse", -0.7, glosses=(MARKUP,)),
        *(Entry(f"wort{letter}", 0.3) for letter in "abcdefghijklmnopqrstuvwxyz"),
    ]
    rules = Model({"negators": {"nicht": "precedes"}, "negated_positive": -0.7})
    yield lexicon("deu", german, "good", rules=rules)
    yield lexicon("deu", [Entry("freud", 0.9, "subword")], "good", "zs")
    yield lexicon("arb", [Entry("جميل", 0.8, glosses=("fine",)), Entry("حزين", -0.7)], "fair")
    yield lexicon("yor", [Entry("ayọ̀", 0.8)], "fair")
    yield lexicon("und", [Entry("😊", 0.7, "emoji")], None)
    codes = sorted(language.part3 for language in iso639.ALL_LANGUAGES if language.type == "L")
    others = [code for code in codes[::6] if resolve(code) == code not in ("deu", "arb", "yor")]
    for code in others[:997]:
        yield lexicon(code, [Entry("a", 0.5)], "weak", is_open=False)


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs Chromium (apt-get install chromium)"
        )
    flags = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    settings = Settings(database_url=f"sqlite:///{folder / 'db'}", bundle_dir=folder / "bundle")
    with open_store(settings) as store:
        store.publish(thousand_languages(), {})
    server = uvicorn.Server(uvicorn.Config(create_app(settings), log_config=None, ws="none"))
    # The socket queues the first request until the server has started.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def tab(browser, site):
    """One tab for all tests, and what went wrong in it."""
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.startswith(site) or faults.append(sent.url))
    page.on("console", lambda said: "status of 4" in said.text or faults.append(said.text))
    yield page, faults
    page.close()


@pytest.fixture
def visit(tab, site):
    """Opens an address. A script error, a breach of the policy or an outside request fails."""
    page, faults = tab

    def go(address=""):
        page.goto(f"{site}#/{address}")
        expect(page.locator("#view")).to_have_attribute("aria-busy", "false")
        return page

    faults.clear()
    yield go
    assert faults == []
