import random

import pytest

from sentiglot_pipeline.corpora.bibles import discover
from sentiglot_pipeline.corpora.checks import check
from sentiglot_pipeline.corpora.model import Edition, Source

NUMBERS = [
    40_000_000 + 1000 * chapter + verse for chapter in range(1, 51) for verse in range(1, 41)
]
SIZES = random.Random(0).choices(range(3, 30), k=len(NUMBERS))


def edition(language, word, sizes=SIZES):
    verses = {verse: f"{word} " * size for verse, size in zip(NUMBERS, sizes, strict=False)}
    return Edition(language, Source("test", "bible"), verses)


ENGLISH = [edition("eng", "word")]


@pytest.mark.parametrize(
    ("language", "word"),
    [
        ("srp", "braću"),
        ("dan", "kærlighed"),
        ("por", "NÃO"),
        ("nab", "Ã³ten³"),
        ("kfw", "eii.”\x94"),
        ("sim", "\ufffdMisi"),
        ("fin", "hääyö"),
        ("rus", "любовь"),
    ],
)
def test_a_sound_edition_passes(language, word):
    assert check(edition(language, word), ENGLISH) is None


@pytest.mark.parametrize(
    ("language", "word", "encoding"),
    [
        ("srp", "braću", "cp1250"),
        ("tur", "barış", "cp1254"),
        ("rus", "любовь", "cp1251"),
        ("deu", "Güte", "utf-8"),
        ("rus", "бог", "utf-8"),
        ("hin", "आशा", "utf-8"),
    ],
)
def test_text_read_in_the_wrong_encoding_is_refused(language, word, encoding):
    misread = word.encode(encoding).decode("cp1252")
    assert check(edition(language, misread), ENGLISH).startswith("wrongly decoded")


def test_an_edition_that_slips_by_a_verse_is_refused_with_the_place():
    reason = check(edition("swh", "neno", SIZES[:1200] + SIZES[1201:] + [5]), ENGLISH)
    assert reason.startswith("misaligned") and "40031001" in reason


def test_a_fragment_is_too_short():
    assert check(edition("swh", "neno", SIZES[:300]), ENGLISH).startswith("too short: it has 300")


@pytest.mark.shared
def test_real_editions_pass_whatever_their_script(shared):
    files = {file.language: file for file in discover(shared / "data/bibles")}
    english = [files["eng"].read()]
    for language in ("lzh", "ces", "chr", "mya"):
        assert check(files[language].read(), english) is None
    assert "'è' for 'č'" in check(files["srp"].read(), english)
