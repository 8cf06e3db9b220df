import subprocess
import sys

import iso639
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentiglot.text.language_names import codes_of, find, similar
from sentiglot.text.languages import DEFAULT_MEMBERS, resolve, served_code

SERVED = "aeb arb ary arz azb azj ckb cmn deu ell kmr pan pes pnb prs slk slv swh uig yue".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("code", "tags"),
    [
        ("pnb", ["pa-Arab", "pa-PK", "PA_arab_pk", "pan-Arab"]),
        ("pan", ["pa", "pa-IN", "pa-Guru-PK"]),
        ("ckb", ["ku-Arab", "ku-IQ"]),
        ("kmr", ["ku", "ku-Latn-IQ", "ku-TR"]),
        ("azb", ["az-Arab", "az-IR"]),
        ("prs", ["fa-AF", "fa-Arab-AF", "per-AF"]),
        ("ary", ["ar-MA", "ar-Latn-MA", "ar-ary", "ar-MA-u-nu-latn"]),
        ("arb", ["ar", "ar-001", "ar-SA", "arb-MA"]),
        ("nno", ["no-nyn", "no-nynorsk", "no-NO-nynorsk"]),
        ("hrv", ["sh-HR"]),
        ("hyw", ["hy-arevmda"]),
        ("nan", ["zh-min-nan"]),
        ("tlh", ["i-klingon"]),
    ],
)
def test_a_subtag_can_name_another_language(code, tags):
    assert {resolve(tag) for tag in tags} == {code}


def test_a_variety_that_is_not_served_falls_back_to_its_base_language():
    assert served_code("ar-EG", SERVED) == "arz"
    assert served_code("ar-KW", SERVED) == "arb"
    assert served_code("sw-CD", SERVED) == "swh"
    assert served_code("swc", SERVED) is None


def test_every_iso_code_resolves_as_the_standard_says():
    for language in iso639.ALL_LANGUAGES:
        code = language.retire_change_to or language.part3
        for tag in filter(None, (language.part3, language.part2b, language.part1)):
            assert resolve(tag) == DEFAULT_MEMBERS.get(code, code), tag


def test_common_tags_do_not_load_the_large_tables():
    program = """
import sys
from sentiglot.text.languages import resolve, served_code
assert served_code("aai", {"aai"}) and "langcodes" not in sys.modules
assert all(map(resolve, ["de", "deu", "pt-BR", "swh", "und"])) and "iso639" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Punjabi", "pan"), ("Panjabi", "pan"), ("Western Punjabi", "pnb"), ("Uyghur", "uig"),
        ("Farsi", "pes"), ("persian", "pes"), ("Dari", "prs"), ("Darija", "ary"),
        ("Slovene", "slv"), ("Cantonese", "yue"), ("Chinese", "cmn"), ("zho", "cmn"),
        ("Arabic", "arb"), (" GREEK ", "ell"), ("Deutsch", "deu"), ("Kiswahili", "swh"),
        ("中文", "cmn"), ("Sorani", "ckb"),
    ],
)  # fmt: skip
def test_a_language_is_found_by_any_usual_name(text, code):
    assert find(text, SERVED) == code
    assert similar(text, SERVED)[0] == code


def test_a_mistake_finds_nothing_but_suggests_what_is_near():
    for text, code in [("dee", "deu"), ("Swahilli", "swh"), ("Canton", "yue"), ("afb", "arb")]:
        assert find(text, SERVED) is None
        assert similar(text, SERVED)[0] == code


def test_the_codes_of_a_language_resolve_to_it():
    for code in SERVED:
        assert set(map(resolve, codes_of(code))) == {code}


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(st.characters(), max_size=80) | st.from_regex(r"[a-z]{1,3}(-[a-z]{1,5}){0,3}"))
def test_any_text_gives_only_served_languages(text):
    assert {find(text, SERVED), *similar(text, SERVED)} <= {None, *SERVED}
