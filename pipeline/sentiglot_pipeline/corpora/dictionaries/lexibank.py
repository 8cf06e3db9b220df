"""Linguists' word lists and dictionaries: CLDF tables, and the raw files of three Lexibank sets.

A word list gives each language's words for the same few hundred concepts.
"""

import csv
import html
import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from sentiglot_pipeline.corpora.dictionaries.sense import Sense, companion

# Letters of the phonetic alphabet, and the signs that typists put for a glottal stop or for length.
# A few spellings use some of them, but in a word list they nearly always mark a transcription.
PHONETIC = re.compile("[\u0250-\u02ba\u02bd-\u02ff\u0370-\u03ffŋðþæ?!:]")
# Labels of concepts that English readers would mistake, with what the concept is. An empty one has
# no English word without an opinion: "blunt" is said of a knife here, and "suck" of a baby.
_CLEARER_LABELS = {
    "a well": "", "blunt": "", "blunt, dull": "", "dull, blunt": "", "right (side)": "",
    "sharp": "", "smooth": "", "suck": "", "to suck": "", "dumb": "", "defecate": "",
    "dear (costly, expensive)": "expensive", "dear (expensive)": "expensive", "fine": "penalty",
    "great": "big", "kind (sort)": "sort", "right": "", "dull": "",
}  # fmt: skip
# Where a dictionary's headwords are a transcription, one of the first two columns has the spelling.
_SPELLING_COLUMNS = ("Official_Orthography", "Vernacular", "Headword")
_ABVD_RECORD = re.compile(r"<word>(.*?)</word>\s*<item>(.*?)</item>")
_ACD_RECORD = re.compile(
    r'"FormHw">(.*?)</span><span class="FormLg">(.*?)</span>'
    r'.*?"FormGloss">(.*?)</span> <span class="pLang"'
)
_TAG = re.compile("<[^>]*>")
_STRESS_MARK = re.compile("[\u0300\u0301]")


def read_cldf_wordlist(forms: Path, language: str) -> Iterator[Sense]:
    """The forms of all the language's dialects. The tables beside them name dialect and concept."""
    varieties = _table(forms.with_name("languages.csv"))
    dialects = {row["ID"] for row in varieties if row["ISO639P3code"] == language}
    labels = {row["ID"]: row["Name"] for row in _table(forms.with_name("parameters.csv"))}
    rows = (row for row in _table(forms) if row["Language_ID"] in dialects)
    return _of_concepts((row["Form"], labels[row["Parameter_ID"]]) for row in rows)


def read_cldf_dictionary(senses: Path, _language: str) -> Iterator[Sense]:
    """The senses of one language, whose headwords are in the table beside them."""
    entries = {row["ID"]: row for row in _table(senses.with_name("entries.csv"))}
    ranks: Counter[str] = Counter()
    for row in _table(senses):
        entry = entries[row["Entry_ID"]]
        headword = next(entry[column] for column in _SPELLING_COLUMNS if column in entry)
        ranks[entry["ID"]] += 1
        yield Sense(headword, definition=row["Description"], rank=ranks[entry["ID"]])


def read_abvd(path: Path, _language: str) -> Iterator[Sense]:
    """One list of the Austronesian Basic Vocabulary Database. It has no root, so it is not XML."""
    records = _ABVD_RECORD.findall(path.read_text("utf-8"))
    return _of_concepts((html.unescape(form), label) for label, form in records)


def read_new_guinea(path: Path, _language: str) -> Iterator[Sense]:
    """One language of TransNewGuinea.org. A concept is an address: "/api/v1/word/to-die/"."""
    return _of_concepts(
        (record["entry"], Path(record["word"]).name.replace("-", " "))
        for record in json.loads(path.read_bytes())
    )


def read_acd(page: Path, language: str) -> Iterator[Sense]:
    """One letter of the word index of the Austronesian Comparative Dictionary."""
    varieties = _table(page.parent.parent / "cldf" / "languages.csv")
    names = [row["Name"] for row in varieties if row["ISO639P3code"] == language]
    for name in names:
        for form, gloss in _acd_words(page).get(name, ()):
            if not PHONETIC.search(form):
                unstressed = _STRESS_MARK.sub("", unicodedata.normalize("NFD", form))
                yield Sense(_joined(unstressed), definition=gloss)


@lru_cache(maxsize=32)
def _acd_words(page: Path) -> dict[str, list[tuple[str, str]]]:
    """Each form with its gloss, by the name of its language."""
    found = defaultdict(list)
    for record in _ACD_RECORD.findall(page.read_text("utf-8")):
        form, language, gloss = (html.unescape(_TAG.sub("", cell)) for cell in record)
        found[language].append((form, gloss))
    return found


def _of_concepts(words: Iterable[tuple[str, str]]) -> Iterator[Sense]:
    """From pairs of a form and its concept's label."""
    for form, label in words:
        if not PHONETIC.search(form):
            yield Sense(_joined(form), definition=_CLEARER_LABELS.get(label, label))


def _joined(form: str) -> str:
    """Linguists set hyphens or rings between the parts of a word."""
    return re.sub("[-◦]", "", form).replace("_", " ")


@lru_cache(maxsize=6)
def _table(path: Path) -> list[dict[str, str]]:
    with companion(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
