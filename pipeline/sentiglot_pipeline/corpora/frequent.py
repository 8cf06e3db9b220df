"""The commonest words of a language, from wordfreq."""

from collections.abc import Collection, Iterable
from functools import lru_cache

import wordfreq

from sentiglot.text.languages import resolve
from sentiglot.text.tokens import kind_of, term_of

# Encoding is most of a build's time, so the languages with the most text get the most words.
_MAJOR = frozenset(["arb", "cmn", "deu", "eng", "fra", "jpn", "por", "rus", "spa"])
_MOST_IF_MAJOR, _MOST = 50_000, 20_000
WORDFREQ_CODES = {resolve(code): code for code in wordfreq.available_languages()}
WORDFREQ_CODES |= dict.fromkeys(("bos", "hrv", "srp"), "sh")


@lru_cache(maxsize=8)
def common_words(language: str) -> list[str]:
    """wordfreq's commonest words of the language, in order, if it has a list."""
    if language not in WORDFREQ_CODES:
        return []
    size = _MOST_IF_MAJOR if language in _MAJOR else _MOST
    terms = (
        term_of(word, language) for word in wordfreq.top_n_list(WORDFREQ_CODES[language], size)
    )
    return words_among(terms)


def written_words(language: str) -> Collection[str]:
    """All of wordfreq's words of the language, the rare ones too, as wordfreq spells them."""
    code = WORDFREQ_CODES.get(language)
    return wordfreq.get_frequency_dict(code).keys() if code else ()


def words_among(terms: Iterable[str]) -> list[str]:
    return [t for t in dict.fromkeys(terms) if t[:1].isalpha() and kind_of(t) == "word"]
