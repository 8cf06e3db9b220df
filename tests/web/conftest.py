import dataclasses
import json
import os
import shutil
import socket
import subprocess
import threading
from contextlib import ExitStack

import iso639
import numpy as np
import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from sentiglot.api.main import create_app
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.settings import Settings
from sentiglot.store import corrections, open_store
from sentiglot.text.languages import resolve

MARKUP = "<img src=x onerror=alert(1)>"
# Languages that people know by other names than ISO's, or mistake for one another.
NAMED = ("ary", "cmn", "pan", "pes", "slv", "uig", "yue")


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
    svm = Model(
        {"kernel": "linear", "gamma": 1.0, "intercept": 0.0, "limit": 10.0},
        weights=np.float32([[1, 1, 1]]),
    )
    yield lexicon("deu", german, "good", rules=rules, ml=svm)
    yield lexicon("deu", [Entry("freud", 0.9, "subword")], "good", "zs")
    yield lexicon("arb", [Entry("جميل", 0.8, glosses=("fine",)), Entry("حزين", -0.7)], "fair")
    yield lexicon("yor", [Entry("ayọ̀", 0.8)], "fair")
    imported = lexicon("yor", [Entry("ayọ̀", 0.5)], None, "mine", is_open=False)
    yield dataclasses.replace(imported, about=imported.about | {"imported": True})
    yield lexicon("eng", [Entry("good", 0.6), Entry("great", 0.8), Entry("late", -0.6)], "good")
    for code in NAMED:
        yield lexicon(code, [Entry("a", 0.5)], "good" if code == "ary" else "weak", is_open=False)
    yield lexicon("und", [Entry("😊", 0.7, "emoji")], None)
    codes = sorted(language.part3 for language in iso639.ALL_LANGUAGES if language.type == "L")
    taken = ("deu", "arb", "yor", "eng", *NAMED)
    others = [code for code in codes[::6] if resolve(code) == code not in taken]
    for code in others[: 1000 - len(taken)]:
        yield lexicon(code, [Entry("a", 0.5)], "weak", is_open=False)


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs Chromium (apt-get install chromium)"
        )
    flags = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def firefox(tmp_path):
    """Runs a script in Firefox, at an address. Playwright needs a build of Firefox of its own."""
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox (apt-get install firefox-esr)")
    command = [path, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with ExitStack() as stack:
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        stack.callback(process.terminate)
        listening = next(line for line in process.stderr if "BiDi listening on" in line)
        session = stack.enter_context(connect(f"{listening.split()[-1]}/session", proxy=None))

        def call(method, **parameters):
            session.send(json.dumps({"id": 1, "method": method, "params": parameters}))
            return json.loads(session.recv(timeout=60))["result"]

        call("session.new", capabilities={})
        context = call("browsingContext.create", type="tab")["context"]

        def run(address, script):
            call("browsingContext.navigate", context=context, url=address, wait="complete")
            options = {"target": {"context": context}, "awaitPromise": True}
            answer = call("script.evaluate", expression=f"{script}.then(JSON.stringify)", **options)
            return json.loads(answer["result"]["value"])

        yield run


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    settings = Settings(
        database_url=f"sqlite:///{folder / 'db'}",
        bundle_dir=folder / "bundle",
        model_dir=folder / "model",
    )
    with open_store(settings) as store:
        store.publish(thousand_languages(), {})
        corrections.write(store.database, "arb", {"رائع": 0.9, "سيئة": -0.8, "جميل": 0.7})
        corrections.write(store.database, "und", {"🦄": 0.4})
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
    page.on("console", lambda said: "Failed to load" in said.text or faults.append(said.text))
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
    page.unroute_all(behavior="ignoreErrors")
    assert faults == []
