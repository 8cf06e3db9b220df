import os

import numpy as np
import pytest

from sentiglot import Analyser
from sentiglot.formats.bundle import read_bundle
from sentiglot.text import detect
from sentiglot.text.detect import PROFILE, Detector, Guess
from sentiglot.text.detect.features import word_features
from sentiglot_pipeline.cli import main
from sentiglot_pipeline.corpora.model import Bitext, Source
from sentiglot_pipeline.detection.profiles import profiles_of
from sentiglot_pipeline.detection.samples import Sources, sample
from sentiglot_pipeline.detection.training import for_new_language
from sentiglot_pipeline.evaluation.detection import Texts, declarations, measure

# The code of a language that the bundle lacks.
NEW = "aaa"


def texts_in(language, size=200, seed=0):
    return [language(text) for text, _ in language.sentences(size, seed)]


def train(folder, output):
    return main(["detector", str(folder), "--output", str(output), "--jobs", "1"])


def test_the_command_trains_a_detector_that_tells_its_languages_apart(
    invented, tmp_path, monkeypatch
):
    languages = {"aai": invented(3), "aak": invented(7)}
    for code, language in languages.items():
        folder = language.write_pairs(tmp_path / "corpus" / f"en-{code}.tsv", size=200)
    first, second = tmp_path / "new" / "first.npz", tmp_path / "second.npz"
    assert train(folder, first) == train(folder, second) == 0
    assert first.read_bytes() == second.read_bytes()

    monkeypatch.setattr(detect, "BUNDLED_FILE", first)
    detector = Detector(languages)
    for code, language in languages.items():
        # The last text has no word of the corpus, so its n-grams must tell.
        texts = [*texts_in(language, 20, seed=9), language("wonderfully friendless")]
        assert {guess.language for guess in detector.detect(texts)} == {code}


def test_a_short_text_loses_less_for_the_words_that_it_lacks(invented):
    def allowance(sentences):
        pairs = [("", text) for text in texts_in(invented(3), sentences)]
        bitext = Bitext(NEW, Source("stories", "parallel"), lambda: pairs)
        return profiles_of(Sources(NEW, bitexts=[bitext]))[0].allowances[0]

    assert allowance(100) > 2 * allowance(5000) > 0


def test_too_little_text_is_refused(invented, tmp_path, capsys):
    folder = invented(3).write_pairs(tmp_path / "corpus" / "en-aai.tsv", size=3)
    assert train(folder, tmp_path / "detector.npz") != 0
    assert "No language has enough text" in capsys.readouterr().err
    assert not (tmp_path / "detector.npz").exists()


def test_a_language_that_a_user_builds_is_detected_and_bundled(
    invented, empty_store, small_lexicon, tmp_path
):
    empty_store.publish([small_lexicon("eng", good=0.6)], {})
    ours = invented(3)
    folder = ours.write_pairs(tmp_path / "corpus" / f"mine.en-{NEW}.tsv")
    assert main(["build", str(folder), "--jobs", "1"]) == 0

    results = Analyser(database=os.environ["SENTIGLOT_DATABASE_URL"]).score(
        [ours("the river is very lovely today"), "the river is very good today"]
    )
    assert [(one["language"], one["label"]) for one in results] == [
        (NEW, "positive"),
        ("eng", "positive"),
    ]

    assert main(["bundle", str(tmp_path / "bundle")]) == 0
    bundled = {one.name: one for one in read_bundle(tmp_path / "bundle").read(NEW)}["combined"]
    assert np.array_equal(
        bundled.models[PROFILE].weights, empty_store.load(NEW).models[PROFILE].weights
    )


def test_a_bundled_language_needs_no_profile_of_its_own(invented):
    assert for_new_language(Sources("deu", posts=[texts_in(invented(3))])) == {}


def test_each_script_gets_a_profile(invented):
    latin = texts_in(invented(3))
    cyrillic = [text.lower().translate({97 + at: 0x430 + at for at in range(26)}) for text in latin]
    model = for_new_language(Sources(NEW, posts=[latin, cyrillic]))[PROFILE]
    assert len(model.parameters["priors"]) == 2
    detector = Detector([NEW, "eng", "rus"], {NEW: model}.get)
    assert [guess.language for guess in detector.detect([latin[0], cyrillic[0]])] == [NEW, NEW]


def test_a_word_of_fewer_than_three_posts_is_not_kept(invented):
    posts = [*texts_in(invented(3)), "secret secret secret", *["secret copied"] * 5]
    posts += [f"known {other}" for other in ("one", "two", "three")]
    sources = Sources(NEW, posts=[posts])
    assert not {b"secret", b"copied"} & sample(sources)[0].counts.keys()
    [profile] = profiles_of(sources)
    kept = np.isin(word_features([[b"secret", b"known"]]).hashes, profile.hashes)
    assert kept.tolist() == [False, True]


def test_accuracy_is_a_mean_over_languages():
    class AlwaysGerman:
        def detect(self, texts):
            return [Guess("deu", 0.95)] * len(texts)

    measured = measure(AlwaysGerman(), [Texts("deu", ["a", "b", "c"]), Texts("eng", ["d"])])
    assert measured == (2, 4, 0.5, pytest.approx(0.2))


def test_a_declaration_is_cut_into_passages_of_140_characters(tmp_path):
    for code in ("deu", "fra", "???"):
        xml = f'<udhr iso639-3="{code}" xmlns="urn:x"><para>{"ab " * 100}</para></udhr>'
        (tmp_path / f"udhr_{code.strip('?')}.xml").write_text(xml)
    [found] = declarations(tmp_path, {"deu"})
    assert (found.language, list(map(len, found.texts))) == ("deu", [140, 140])
