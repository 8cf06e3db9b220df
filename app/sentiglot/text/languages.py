"""Language codes: any BCP 47 tag or ISO 639 code becomes one ISO 639-3 code."""

import difflib
import re
from collections.abc import Collection
from functools import lru_cache

import iso639
import langcodes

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
_MACROLANGUAGES = {member: macro for macro, member in DEFAULT_MEMBERS.items()}
_LONGEST_TAG = 64


@lru_cache(maxsize=4096)
def resolve(tag: str) -> str:
    """The ISO 639-3 code under which a language is served.

    >>> [resolve(tag) for tag in ("de", "ger", "pt_BR", "zh-TW", "zh-yue", "iw", "sw", "sqi")]
    ['deu', 'deu', 'por', 'cmn', 'yue', 'heb', 'swh', 'als']
    """
    try:
        parsed = langcodes.Language.get(tag.strip(), normalize=False)
        code = (parsed.extlangs or [parsed.language or "und"])[0]
        # Only two-letter codes go through langcodes' aliases, which would turn Dari into Persian.
        language = iso639.Language.match(
            langcodes.Language.get(code).to_alpha3() if len(code) == 2 else code
        )
    except (ValueError, LookupError, iso639.LanguageNotFoundError):
        raise UnknownLanguageError(
            f"{tag[:_LONGEST_TAG]!r} is not a language code. "
            "Use a BCP 47 tag or an ISO 639 code, such as 'de' or 'deu'."
        ) from None
    code = language.retire_change_to or language.part3
    return DEFAULT_MEMBERS.get(code, code)


def name_of(code: str) -> str:
    """The language's name in English.

    >>> name_of("swh"), name_of("ell")
    ('Swahili', 'Modern Greek')
    """
    return re.sub(r" \((individual language|macrolanguage|\d+-)\)", "", _record(code).name)


def similar(tag: str, served: Collection[str]) -> list[str]:
    """Served languages that a caller who sent `tag` may have meant, the likeliest first.

    >>> similar("German", ["deu", "fra"]), similar("aln", ["als", "deu"])
    (['deu'], ['als'])
    """
    tag = tag[:_LONGEST_TAG]
    try:
        family = _family(resolve(tag))
    except UnknownLanguageError:
        family = None
    relatives = [code for code in served if _family(code) == family]
    spellings = {
        spelling.lower(): code
        for code in served
        for spelling in (code, _record(code).part1, name_of(code), name_of(_family(code)))
        if spelling
    }
    alike = [spellings[match] for match in difflib.get_close_matches(tag.lower(), spellings, 5)]
    return list(dict.fromkeys(relatives + alike))[:5]


def _record(code: str) -> iso639.Language:
    return iso639.Language.from_part3(code)


def _family(code: str) -> str:
    return _record(code).macrolanguage or _MACROLANGUAGES.get(code, code)
