"""VADER's interface, spaCy's component and the package's metadata."""

import re
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from sentiglot import SentiglotError
from sentiglot.cli import main
from sentiglot.vader import SentimentIntensityAnalyzer

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def test_vader_keys_have_vader_meanings():
    polarity = SentimentIntensityAnalyzer(language="de").polarity_scores
    good, bad = polarity("Der Film war wunderbar"), polarity("Der Film war schrecklich")
    assert list(good) == ["neg", "neu", "pos", "compound"]
    assert good["pos"] > good["neg"] and bad["neg"] > bad["pos"]
    assert good["compound"] > 0.05 and bad["compound"] < -0.05
    assert good["neg"] + good["neu"] + good["pos"] == pytest.approx(1, abs=0.002)
    assert polarity("") == {"neg": 0, "neu": 0, "pos": 0, "compound": 0}


def test_vader_detects_the_language_and_takes_words_as_vader_does():
    analyzer, text = SentimentIntensityAnalyzer(), "Das Essen war heute wirklich wunderbar"
    assert analyzer.polarity_scores(text)["compound"] > 0.05
    analyzer.lexicon.update({"wunderbar": -3.5})
    assert analyzer.polarity_scores(text)["compound"] < -0.05


@pytest.fixture(scope="module")
def spacy():
    # The entry point is loaded as spaCy loads it, whether or not the project is installed.
    factory = PROJECT["entry-points"]["spacy_factories"]["sentiglot"]
    EntryPoint("sentiglot", factory, "spacy_factories").load()
    return pytest.importorskip("spacy")


def test_a_blank_pipeline_scores_in_its_own_language_and_can_be_saved(spacy, tmp_path):
    nlp = spacy.blank("de")
    nlp.add_pipe("sentiglot", config={"options": {"explain": True}})
    nlp.to_disk(tmp_path)
    docs = list(spacy.load(tmp_path).pipe(["wunderbar", "schrecklich"]))
    assert [doc._.sentiglot.label for doc in docs] == ["positive", "negative"]
    restored = spacy.tokens.Doc(nlp.vocab).from_bytes(nlp("wunderbar").to_bytes())
    assert restored._.sentiglot.matches[0].term == "wunderbar"


def test_a_multilingual_pipeline_detects_and_a_wrong_language_is_refused(spacy):
    nlp = spacy.blank("xx")
    with pytest.raises(SentiglotError, match="not a language code"):
        nlp.add_pipe("sentiglot", config={"language": "nonsense!"})
    nlp.add_pipe("sentiglot")
    assert nlp("Das Essen war heute wirklich wunderbar")._.sentiglot.language == "deu"


def test_the_command_and_the_citation_give_the_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert re.fullmatch(r"sentiglot \d+\.\d+\S*\n", capsys.readouterr().out)
    assert f"\nversion: {PROJECT['version']}\n" in (ROOT / "CITATION.cff").read_text()
