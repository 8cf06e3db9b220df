import hashlib
from dataclasses import replace

import numpy as np
import pytest

from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.alignment.expansion import wordnet_folder
from sentiglot_pipeline.build.dictionaries import (
    FEWEST_POLAR,
    dictionary_links,
    glosser,
    set_phrases,
)
from sentiglot_pipeline.cli import main
from sentiglot_pipeline.corpora import manifest
from sentiglot_pipeline.corpora.dictionaries import Dictionary, Sense
from sentiglot_pipeline.corpora.licences import is_open
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.merging.inflections import with_inflections
from sentiglot_pipeline.merging.opinions import Opinions

pytestmark = pytest.mark.skipif(not wordnet_folder().is_dir(), reason="WordNet is not installed")

ADJECTIVES = """good bad happy sad ugly beautiful evil cruel brave stupid angry lovely awful
    terrible wonderful excellent horrible nasty friendly honest rude lazy delicious disgusting
    pleasant miserable generous selfish glad dirty"""


def row(headword, part, *senses):
    items = "".join(f"<li>{sense}</li>" for sense in senses)
    return f"{headword}\t<i>{part}</i><br><ol>{items}</ol>\n"


@pytest.fixture
def pinned(tmp_path, monkeypatch):
    """Writes a table of Wiktionary's for the language aai, and pins it."""

    def write(rows):
        content = "".join(rows).encode()
        pin = next(pin for pin in manifest.pins() if pin.format == "wiktionary")
        checksum = f"sha256:{hashlib.sha256(content).hexdigest()}"
        pin = replace(pin, path="aai.tsv", language="aai", size=len(content), checksum=checksum)
        monkeypatch.setattr("sentiglot_pipeline.corpora.pinned.pins", lambda: [pin])
        (tmp_path / "corpus").mkdir()
        (tmp_path / "corpus" / "aai.tsv").write_bytes(content)
        return str(tmp_path / "corpus")

    return write


def test_a_dictionary_alone_makes_a_lexicon_with_a_grade_of_its_own(store, ours, pinned):
    rows = [row(ours(word), "adj", word) for word in ADJECTIVES.split()]
    rows += [
        row("bolim|bolima|Northern", "adj", "(informal) disgusting, vile", "(obsolete) lovely"),
        row("sapu kelo", "verb", "to be delighted"),
        row("kelo mata", "noun", "table"),
        row("tʰuːk", "adj", "horrible"),
    ]
    assert main(["build", pinned(rows), "--jobs", "1"]) == 0
    lexicon = store.load("aai", "combined")
    entries = {entry.term: entry for entry in lexicon.entries}
    assert entries["bolim"].score < -0.3 > entries["bolima"].score
    assert set(entries["bolim"].glosses) == {"disgusting", "vile"}
    assert entries.keys().isdisjoint({"northern", "kelo mata", "tʰuːk"})
    assert Scorer(lexicon).method()("Ni sapu kelo")["label"] == "positive"
    assert lexicon.about["quality"]["grade"] == "list"
    assert lexicon.about["sources"][0]["licence"] == "CC BY-SA 3.0"


def test_too_few_polar_words_make_no_language(store, ours, pinned, capsys):
    rows = [row(ours(word), "adj", word) for word in ADJECTIVES.split()[: FEWEST_POLAR - 1]]
    assert main(["build", pinned(rows), "--jobs", "1"]) != 0
    assert "No language could be built" in capsys.readouterr().err


def test_words_that_end_up_too_faint_make_no_language(store, ours, pinned, capsys):
    # Each is polar only in its fortieth sense, which is too little evidence for a polar entry.
    rows = [row(ours(word), "adj", *["?"] * 39, word) for word in ADJECTIVES.split()]
    assert main(["build", pinned(rows), "--jobs", "1"]) != 0
    assert "aai: it has too few polar entries" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("sense", "sign"),
    [
        (Sense("", definition="dull, boring", part="a"), -1),
        (Sense("", definition="dull (of a knife)", part="a"), 0),
        (Sense("", definition="louse", part="n"), 0),
        (Sense("", definition="louse"), 0),
        (Sense("", definition="to love"), 1),
        (Sense("", definition="kind, sort", part="n"), 0),
        (Sense("", definition="kind", part="a"), 1),
        (Sense("", definition="not good", part="a"), 0),
        (Sense("", definition="plural of love", part="n"), 0),
        (Sense("", "louse.n.01"), 0),
        (Sense("", "good.a.01"), 1),
        # Debian's copy of WordNet has this synset one byte further on.
        (Sense("", "02560035-a"), -1),
    ],
)
def test_only_a_sense_that_holds_an_opinion_is_polar(sense, sign):
    score = glosser().score(glosser().glosses(sense))
    assert np.sign(score) * (abs(score) >= 0.25) == sign


def test_english_phrases_are_scored_by_their_synonyms():
    phrases = set_phrases()
    assert glosser().score(phrases["cloud nine"]) > 0.3
    assert phrases["took to task"] == phrases["take to task"]
    assert "ice cream" not in phrases


def test_forms_gain_from_their_headword_unless_the_ending_turns_the_sign():
    stems = [f"mal{letter}ur" for letter in "bcdfghjklmnpqrs"]
    opinions = Opinions([], {}, {}, np.zeros(0, np.float32), np.zeros(0, bool))
    opinions = opinions.adding("wordlist", [*stems, "kotib", "kotib sa"], 0.6, 1)
    opinions = opinions.adding("parallel", [f"{stem}e" for stem in stems], 0.4, 1)
    opinions = opinions.adding("parallel", [f"{stem}los" for stem in stems], -0.4, 1)
    opinions = opinions.adding("parallel", ["kotibe", "kotiblos"], 0, 0.3)
    inflected = with_inflections(opinions, "aai")
    scores = dict(zip(inflected.terms, inflected.scores, strict=True))
    assert min(scores["kotibe"], scores["kotibe sa"]) > 0.25
    assert scores["kotiblos"] == 0


def test_each_language_of_one_table_has_its_own_words(tmp_path):
    words = ADJECTIVES.split()
    forms = [f"{code},{word},{code}◦{word}" for code in ("aai", "aak") for word in words]
    tables = {
        "languages": ["ID,ISO639P3code", "aai,aai", "aak,aak"],
        "parameters": ["ID,Name", *(f"{word},{word}" for word in words)],
        "forms": ["Language_ID,Parameter_ID,Form", *forms],
    }
    for name, lines in tables.items():
        (tmp_path / f"{name}.csv").write_text("\n".join(lines), "utf-8")
    file = Source("list", "wordlist"), "cldf", tmp_path / "forms.csv", "sha256:0"
    for code in ("aai", "aak"):
        (links,) = dictionary_links([Dictionary(code, *file)])
        assert set(links.terms) == {code + word for word in words}


def test_every_pinned_dictionary_is_open():
    pins = [pin for pin in manifest.pins() if pin.origin.kind == "wordlist"]
    assert all(is_open(pin.licence) for pin in pins)
