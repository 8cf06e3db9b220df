import pytest

from sentiglot.errors import UnknownLanguageError
from sentiglot.text.languages import DEFAULT_MEMBERS, name_of, resolve


@pytest.mark.parametrize(
    ("code", "tags"),
    [
        ("heb", ["iw", "he", "heb", "HE", "he-IL"]),
        ("cmn", ["zh", "zh-CN", "zh-TW", "zho", "chi", "zh-Hant-HK", "zh-cmn-Hans"]),
        ("nob", ["no", "nb", "nor"]),
        ("por", ["pt_BR", "pt-PT", " pt "]),
        ("swh", ["sw", "swa", "swh"]),
        ("tgl", ["tl", "fil"]),
        ("ron", ["mo", "mol", "rum"]),
        ("prs", ["prs"]),
        ("gaz", ["om", "orm"]),
    ],
)
def test_old_regional_and_macrolanguage_codes_are_one_language(code, tags):
    assert {resolve(tag) for tag in tags} == {code}


@pytest.mark.parametrize("tag", ["xx", "German", "de--", "d", "\x00", "\ud800", "de" * 500])
def test_what_is_no_code_is_named_in_the_error(tag):
    with pytest.raises(UnknownLanguageError, match="not a language code"):
        resolve(tag)


def test_default_members_resolve_to_themselves():
    for member in DEFAULT_MEMBERS.values():
        assert resolve(member) == member
        assert name_of(member)
