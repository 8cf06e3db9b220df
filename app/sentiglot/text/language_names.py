"""Finding a language by any usual name or code: "Farsi", "Slovene", "Deutsch" or `zho`.

Names come from ISO 639-3, and from Unicode's CLDR and Wiktionary by way of `language_data`.
"""

import difflib
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

import iso639
import langcodes
from language_data.names import load_trie, normalize_name
from language_data.population_data import LANGUAGE_SPEAKING_POPULATION
from language_data.util import data_filename

from sentiglot.errors import UnknownLanguageError
from sentiglot.text.languages import DEFAULT_MEMBERS, LONGEST_TAG, name_of, resolve, served_code

# Everyday names that those sources lack.
_OTHER_NAMES = {
    "ary": ["Darija"],
    "arz": ["Masri"],
    "ind": ["Bahasa Indonesia"],
    "pcm": ["Naija"],
    "pnb": ["Western Punjabi", "Shahmukhi"],
    "zsm": ["Bahasa Melayu", "Bahasa Malaysia"],
}
_MACROLANGUAGES = {member: macro for macro, member in DEFAULT_MEMBERS.items()}
_SUGGESTIONS = 5


def find(text: str, served: Collection[str]) -> str | None:
    """The served language with exactly this code or name. The name may be in any language.

    >>> [find(text, {"arb", "ary", "cmn", "pes"}) for text in ("Arabic", "farsi", "zho", "Ara b")]
    ['arb', 'pes', 'cmn', None]
    """
    if len(text) > LONGEST_TAG:
        return None
    return served_code(text, served) or next(iter(_named(text, served)), None)


def similar(text: str, served: Collection[str]) -> list[str]:
    """Served languages that a caller who sent `text` may have meant, the likeliest first.

    Those with that code or name come first, then those whose name contains it, then relatives.
    Only if there are none of these is the text taken for a misspelling.

    >>> similar("Arabic", ["ary", "arb", "deu"]), similar("aln", ["als", "deu"])
    (['arb', 'ary'], ['als'])
    >>> similar("Germn", ["deu", "fra"])
    ['deu']
    """
    text = text[:LONGEST_TAG]
    key = _key(text)
    if not key:
        return []
    exact = [*filter(None, [served_code(text, served)]), *_named(text, served)]
    partial = [code for code in served if any(f" {key}" in f" {name}" for name in _keys(code))]
    meant = filter(None, [_resolved(text), *map(_resolved, _tags_named(key))])
    families = set(map(_family, meant))
    relatives = [code for code in served if _family(code) in families]
    # Three letters are more often a mistyped code than the start of a name.
    found = [*exact, *_largest_first(partial if len(key) > 3 else []), *_largest_first(relatives)]
    return list(dict.fromkeys(found or _misspelt(key, served)))[:_SUGGESTIONS]


@cache
def names_of(code: str) -> tuple[str, ...]:
    """The usual English names of a language, in lower case, for a search box to match.

    >>> {"persian", "farsi"} <= set(names_of("pes"))
    True
    """
    names = [name_of(code), *_OTHER_NAMES.get(code, ())]
    for one in filter(None, (code, _MACROLANGUAGES.get(code))):
        names += [name_of(one), *(name.print for name in _record(one).other_names or ())]
    return tuple(dict.fromkeys([*map(normalize_name, names), *_english_names().get(code, ())]))


@cache
def codes_of(code: str) -> tuple[str, ...]:
    """Every current ISO 639 code that resolves to a language.

    >>> codes_of("cmn")
    ('cmn', 'zho', 'zh', 'chi')
    """
    records = [_record(one) for one in (code, _MACROLANGUAGES.get(code)) if one]
    codes = (one for record in records for one in (record.part3, record.part1, record.part2b))
    return tuple(dict.fromkeys(filter(None, codes)))


@cache
def speakers(code: str) -> int:
    """CLDR's estimate of how many people speak a language, or 0 where it has none."""
    tags = (langcodes.standardize_tag(code, macro=True), *codes_of(code))
    return int(next(filter(None, map(LANGUAGE_SPEAKING_POPULATION.get, tags)), 0))


def _named(text: str, served: Collection[str]) -> list[str]:
    """Served languages with this name: by its English meaning first, and then by any other."""
    key = _key(text)
    english = [code for code in served if key in _keys(code)]
    usual = [code for tag in _tags_named(key) if (code := served_code(tag, served))]
    # Where languages share an English name, the one that it usually means comes first.
    return [*sorted(_largest_first(english), key=lambda code: code not in usual), *usual]


def _misspelt(key: str, served: Collection[str]) -> list[str]:
    owners = defaultdict(list)
    for code in served:
        for spelling in codes_of(code) if len(key) <= 3 else _keys(code):
            owners[spelling].append(code)
    close = difflib.get_close_matches(key, owners, 10 * _SUGGESTIONS)

    def rank(match: tuple[str, str]) -> tuple[float, int]:
        spelling, code = match
        return -difflib.SequenceMatcher(None, spelling, key).ratio(), -speakers(code)

    matches = [(spelling, code) for spelling in close for code in owners[spelling]]
    return [code for _, code in sorted(matches, key=rank)]


def _largest_first(codes: Iterable[str]) -> list[str]:
    return sorted(codes, key=lambda code: (-speakers(code), code))


def _key(name: str) -> str:
    """A name as it is compared. What cannot be printed is in no name, and may not be encodable."""
    return " ".join(normalize_name("".join(filter(str.isprintable, name))).split())


@cache
def _keys(code: str) -> tuple[str, ...]:
    return tuple(map(_key, names_of(code)))


def _tags_named(key: str) -> list[str]:
    """The tag that a name stands for in English, or else in any language."""
    return [tag.decode() for tag in _trie("en").get(key) or _trie("und").get(key) or ()]


@cache
def _english_names() -> dict[str, list[str]]:
    names = defaultdict(list)
    for name, tag in _trie("en").items():
        if code := _resolved(tag.decode()):
            names[code].append(name)
    return dict(names)


@cache
def _trie(language: str) -> Any:
    # Read directly, since `name_to_code` matches beginnings and takes "Darija" for Dari.
    return load_trie(data_filename(f"trie/{language}/name_to_language.marisa"))


def _resolved(tag: str) -> str | None:
    try:
        return resolve(tag)
    except UnknownLanguageError:
        return None


def _record(code: str) -> iso639.Language:
    return iso639.Language.from_part3(code)


def _family(code: str) -> str:
    return _record(code).macrolanguage or _MACROLANGUAGES.get(code, code)
