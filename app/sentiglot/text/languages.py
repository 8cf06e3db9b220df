"""Language codes: any BCP 47 tag or ISO 639 code becomes one ISO 639-3 code.

The tables of `langcodes` take 20 ms to load and those of `iso639` 150 ms, so each is imported only
when a tag needs it. A served ISO 639-3 code needs neither, and a two-letter code only the first.
"""

import re
from collections.abc import Container
from functools import lru_cache

from sentiglot.errors import UnknownLanguageError

# A macrolanguage and its default member are one served language. So are Filipino and Tagalog.
DEFAULT_MEMBERS = {
    "aka": "twi", "ara": "arb", "aym": "ayr", "aze": "azj", "bal": "bcc", "bik": "bcl",
    "bua": "bxr", "chm": "mhr", "din": "dik", "doi": "dgo", "est": "ekk", "fas": "pes",
    "fil": "tgl", "ful": "fuv", "grn": "gug", "hbs": "srp", "kau": "knc", "kok": "gom",
    "kom": "kpv", "kon": "kng", "kur": "kmr", "lav": "lvs", "mlg": "plt", "mon": "khk",
    "msa": "zsm", "nep": "npi", "nor": "nob", "ori": "ory", "orm": "gaz", "pus": "pbt",
    "sqi": "als", "swa": "swh", "uzb": "uzn", "yid": "ydd", "zho": "cmn", "zza": "diq",
}  # fmt: skip

# Where a script, region or variant makes a tag name a language with a code of its own. A script
# decides before a region does, so "pa-Guru-PK" is Eastern Punjabi although "pa-PK" is Western.
# "ar-SA", "de-CH" and "zh-HK" are absent: software uses them for the standard written language.
_VARIETIES = {
    "ara": {
        "AE": "afb", "BH": "abv", "DZ": "arq", "EG": "arz", "EH": "mey", "IQ": "acm", "JO": "apc",
        "KW": "afb", "LB": "apc", "LY": "ayl", "MA": "ary", "MR": "mey", "OM": "acx", "PS": "apc",
        "QA": "afb", "SD": "apd", "SY": "apc", "TD": "shu", "TN": "aeb", "YE": "acq",
    },
    "aze": {"Arab": "azb", "Cyrl": "azj", "Latn": "azj", "IQ": "azb", "IR": "azb"},
    "fas": {"Cyrl": "tgk", "AF": "prs"},
    "ful": {"CM": "fub", "GM": "fuc", "GN": "fuf", "ML": "ffm", "MR": "fuc", "NE": "fuh",
            "SN": "fuc"},
    "hbs": {"BA": "bos", "HR": "hrv", "ME": "cnr"},
    "hye": {"arevmda": "hyw"},
    "kur": {"Arab": "ckb", "Cyrl": "kmr", "Latn": "kmr", "IQ": "ckb", "IR": "ckb"},
    "mon": {"Cyrl": "khk", "Mong": "mvf", "CN": "mvf"},
    "msa": {"ID": "ind"},
    "nor": {"nynorsk": "nno"},
    "pan": {"Arab": "pnb", "Aran": "pnb", "Guru": "pan", "PK": "pnb"},
    "que": {"BO": "quh"},
    "swa": {"CD": "swc"},
    "uzb": {"Arab": "uzs", "Cyrl": "uzn", "Latn": "uzn", "AF": "uzs"},
}  # fmt: skip
# Codes that need no look-up. "sh" is here because langcodes would read it as Serbian.
_COMMON_CODES = {code: code for pair in DEFAULT_MEMBERS.items() for code in pair}
_COMMON_CODES |= {"und": "und", "sh": "hbs", "mo": "ron", "mol": "ron"}
LONGEST_TAG = 64


def resolve(tag: str) -> str:
    """The ISO 639-3 code of the language that a tag names, whether or not it is served.

    >>> [resolve(tag) for tag in ("de", "ger", "pt_BR", "zh-TW", "zh-yue", "iw", "sw", "pa-Arab")]
    ['deu', 'deu', 'por', 'cmn', 'yue', 'heb', 'swh', 'pnb']
    """
    return _candidates(tag)[0]


def served_code(tag: str, served: Container[str]) -> str | None:
    """The served language that answers for a tag: the one it names, or else its base language.

    >>> served_code("ar-MA", {"arb", "ary"}), served_code("ar-MA", {"arb"})
    ('ary', 'arb')
    >>> served_code("ary", {"arb"}), served_code("no such tag", {"arb"})
    (None, None)
    """
    if tag in served:
        return tag
    try:
        return next((code for code in _candidates(tag) if code in served), None)
    except UnknownLanguageError:
        return None


def name_of(code: str) -> str:
    """The language's name in English.

    >>> name_of("swh"), name_of("ell")
    ('Swahili', 'Modern Greek')
    """
    import iso639

    name = iso639.Language.from_part3(code).name
    return re.sub(r" \((individual language|macrolanguage|\d+-)\)", "", name)


def _candidates(tag: str) -> tuple[str, ...]:
    """The language that the whole tag names, and then that of its first subtag."""
    # Checked here so that the cache never holds a long string.
    found = _parse(tag) if len(tag) <= LONGEST_TAG else ()
    if not found:
        raise UnknownLanguageError(
            f"{tag[:LONGEST_TAG]!r} is not a language code. "
            "Use a BCP 47 tag or an ISO 639 code, such as 'de' or 'deu'."
        )
    return found


@lru_cache(maxsize=4096)
def _parse(tag: str) -> tuple[str, ...]:
    from langcodes import Language
    from langcodes.data_dicts import LANGUAGE_REPLACEMENTS

    tag = tag.strip().lower().replace("_", "-")
    # Old tags such as "no-nyn" and "zh-min-nan" are replaced whole. Plain codes are not, since
    # the same table would turn Dari into Persian.
    is_old = "-" in tag and tag in LANGUAGE_REPLACEMENTS and tag != "hy-arevmda"
    try:
        parsed = Language.get(LANGUAGE_REPLACEMENTS[tag] if is_old else tag, normalize=False)
        base = _three_letters((parsed.extlangs or [parsed.language or "und"])[0])
    except (ValueError, LookupError):
        return ()
    varieties = _VARIETIES.get(base, {})
    subtags = [*(parsed.variants or ()), parsed.script, parsed.territory]
    specific = [varieties[subtag] for subtag in subtags if subtag in varieties][:1]
    return (*specific, DEFAULT_MEMBERS.get(base, base))


def _three_letters(code: str) -> str:
    """The current ISO 639-3 code for any ISO 639 code. Raises LookupError if there is none."""
    from langcodes import Language
    from langcodes.data_dicts import LANGUAGE_ALPHA3

    if code in _COMMON_CODES:
        return _COMMON_CODES[code]
    if len(code) == 2:
        code = Language.get(code).to_alpha3()
    # Bihari has a two-letter code, but it is a group of languages and not in ISO 639-3.
    if code != "bih" and code in LANGUAGE_ALPHA3.values():
        return code

    import iso639

    try:
        language = iso639.Language.match(code)
    except iso639.LanguageNotFoundError:
        raise LookupError(code) from None
    return language.retire_change_to or language.part3
