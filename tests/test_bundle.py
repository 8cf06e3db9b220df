"""The release that ships, read as a user's first start would read it."""

import csv
import re
import unicodedata
from functools import cache
from pathlib import Path
from statistics import median

import pytest

from sentiglot.formats.bundle import read_bundle
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.languages import resolve
from sentiglot.text.normalise import VERSION
from sentiglot.text.tokens import term_of

FOLDER = Path(__file__).parents[1] / "app" / "sentiglot" / "data"
BUNDLE = read_bundle(FOLDER)


@cache
def scorer(tag):
    (lexicon,) = (one for one in BUNDLE.read(resolve(tag)) if one.name == "combined")
    return Scorer(lexicon, scorer("und") if tag != "und" else None)


def test_it_is_as_large_as_the_docs_say_and_no_larger():
    sizes = [path.stat().st_size for path in FOLDER.iterdir()]
    assert sum(sizes) <= 90e6
    assert max(sizes) <= 20e6
    assert len(BUNDLE.files) > 950
    assert BUNDLE.normaliser == VERSION


def test_each_language_has_its_lexicons_its_sources_and_a_grade():
    sizes, has_zs = [], []
    for language in BUNDLE.files.keys() - {"und"}:
        named = {lexicon.name: lexicon for lexicon in BUNDLE.read(language)}
        about = named["combined"].about
        assert about["quality"]["grade"] in ("good", "fair", "weak", "list", "unmeasured")
        assert all(source["licence"] for source in about["sources"])
        if about["quality"]["bible_only"]:
            assert "projected" in named
            has_zs.append("zs" in named)
        if about["quality"]["grade"] != "list":
            sizes.append(len(named["combined"].entries))
    assert median(sizes) >= 1500
    # An edition of one gospel may have no subword that is polar enough.
    assert sum(has_zs) >= 0.99 * len(has_zs)


@pytest.mark.parametrize(
    "language", ["eng", "deu", "tur", "srp", "arb", "hin", "cmn", "tha", "yor", "als", "und"]
)
def test_every_stored_term_is_found_as_itself(language):
    for entry in scorer(language).vocabulary.entries:
        assert term_of(entry.term, language) == entry.term
        found = scorer(language).lookup(entry.term)
        assert (found.term, found.score, found.via) == (entry.term, entry.score, "exact")
        # In a text, a faint term may yield to a grammar word inside it, or to its accented twin.
        if entry.strong:
            first = scorer(language).reader.read(entry.term).tokens[0]
            assert first.entry == entry or first.via in ("folded", "stem", "rating")


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "train table Tuesday Jewish Muslims Nigeria black Obama"),
        ("de", "Zug Tisch Dienstag Juden türkisch Moslem Berlin"),
        ("es", "tren mesa martes judíos musulmán México"),
        ("sw", "meza Wayahudi Tanzania"),
    ],
)
def test_things_and_names_are_neutral(language, words):
    assert {scorer(language).lookup(word)["label"] for word in words.split()} == {"neutral"}


@pytest.mark.parametrize("method", ["auto", "weighted"])
@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Our new office is in the city centre"),
        ("de", "Unser neuer Nachbar ist Lehrer"),
        ("es", "Nuestro nuevo vecino es profesor"),
    ],
)
def test_faint_words_do_not_add_up_to_an_opinion(method, language, text):
    assert scorer(language).method(method)(text)["label"] == "neutral"


@pytest.mark.shared
@pytest.mark.parametrize("method", ["auto", "weighted"])
def test_the_reported_kinds_of_fault_do_not_arise(shared, method):
    with (shared / "cases" / "texts.tsv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    checked = 0
    for case in cases:
        if expected := re.match(r"(not )?(positive|negative|neutral)", case["expected"]):
            score = scorer(case["language"] or "und").method(method)
            for text in case["text"].split(" / "):
                for form in ("NFC", "NFD"):
                    label = score(unicodedata.normalize(form, text))["label"]
                    assert (label == expected[2]) != bool(expected[1]), (case["kind"], label)
            checked += 1
    assert checked >= 18
