import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentiglot_pipeline.corpora import manifest
from sentiglot_pipeline.corpora.licences import is_open
from sentiglot_pipeline.corpora.parallel import discover
from sentiglot_pipeline.corpora.readers.ebible import licence_of

OPEN = [
    "Public Domain",
    "PD",
    "This text is in the public domain.",
    "© 2020 Us. Dedicated to the public domain.",
    "CC0 1.0",
    "CC BY 2.0 FR",
    "cc-by-sa4.0",
    "by-sa 4.0",
    "Creative Commons: BY-SA 4.0",
    "Attribution-ShareAlike 4.0 International",
    "Attribution 4.0 International",
    "https://creativecommons.org/licenses/by-sa/4.0/",
    "Copyright © 2019 Door43. Based on the ULB. Licensed under CC BY-SA 4.0.",
    "MIT",
    "Apache-2.0",
]
RESTRICTIONS = [
    "Used by permission.",
    "All rights reserved",
    "For non-commercial use",
    "For research only",
    "CC BY-NC4.0",
    "CC BY-NCSA",
    "Creative Commons: BY-NC-ND 4.0",
    "Attribution-NonCommercial-ShareAlike 4.0 International",
    "Creative Commons Attribution-NoDerivatives 4.0",
    "https://creativecommons.org/licenses/by-nd/4.0/",
]
UNCLEAR = [
    "© 2009 Wycliffe. Revised by 2 translators",
    "Based on the Public Domain Luther text. Used by permission.",
    "Based on the Public Domain Luther text.",
    "A revision of a public domain translation",
    "Adapted from a text under CC BY 4.0",
    "Public Domain. Copyright 2009 Wycliffe",
    "This text is not in the public domain",
    "unstated for the text (repository LICENSE file: CC0 1.0 Universal)",
    "Copyright by the translators",
    "Übersetzt mit Erlaubnis",
    "",
]


@pytest.mark.parametrize("statement", OPEN)
def test_a_recognised_licence_is_open(statement):
    assert is_open(statement)


@pytest.mark.parametrize("statement", RESTRICTIONS + UNCLEAR)
def test_a_restricted_or_unclear_licence_is_not_open(statement):
    assert not is_open(statement)


@settings(derandomize=True)
@given(st.sampled_from(OPEN), st.sampled_from(RESTRICTIONS), st.sampled_from([" ", ". ", "\n"]))
def test_a_restriction_closes_any_licence(licence, restriction, gap):
    assert not is_open(licence + gap + restriction)
    assert not is_open(restriction + gap + licence)


def test_an_ebible_edition_that_also_claims_copyright_is_not_in_the_public_domain():
    row = {"licence_Licence_Type": "Public Domain", "Copyright": "public domain"}
    assert is_open(licence_of(row))
    assert not is_open(licence_of(row | {"Copyright": "Copyright © 2020 The Team"}))


def test_every_correction_names_a_pinned_edition():
    corrected = [pin for pin in manifest.pins() if pin.is_corrected]
    assert len(corrected) == sum(map(len, manifest._corrections().values()))
    closed = {pin.path.rpartition("/")[2] for pin in corrected if not is_open(pin.licence)}
    assert closed >= {"UkrOgienko.zip", "ChiSB.zip"}


def test_each_copy_of_tatoeba_has_its_own_licence(tmp_path):
    for name in ("tatoeba.deu-eng", "tatoeba-test-v2021-08-07"):
        (tmp_path / f"{name}.deu").write_text("Gut\n")
        (tmp_path / f"{name}.eng").write_text("Good\n")
    found = [(bitext.source.licence, bitext.source.open) for bitext in discover(tmp_path)]
    assert found == [("CC BY 2.0 FR", True), ("CC BY-NC-SA 4.0", False)]


def test_the_tatoeba_challenge_closes_no_language_that_could_be_open():
    pins = [pin for pin in manifest.pins() if pin.role == "bundle"]
    # A dictionary does not make up for a language's only sentences.
    pins = [pin for pin in pins if not pin.origin.folder.startswith("dictionaries")]
    for language in {pin.language for pin in pins if pin.origin.name == "tatoeba-challenge"}:
        own = [pin for pin in pins if pin.language == language]
        has_closed_bible = any(p.origin.kind == "bible" and not is_open(p.licence) for p in own)
        assert has_closed_bible or not any(is_open(pin.licence) for pin in own), language
