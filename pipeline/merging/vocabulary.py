"""Which words of a language are put to the encoder."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import wordfreq

from app.text.languages import resolve
from app.text.tokens import is_unspaced, kind_of, scan, term_of, words
from pipeline.alignment.links import Links
from pipeline.classifiers.design import FEWEST_TEXTS

# Encoding is most of a build's time, so the languages with the most text get the most words.
_MAJOR = frozenset(["arb", "cmn", "deu", "eng", "fra", "jpn", "por", "rus", "spa"])
_MOST_IF_MAJOR, _MOST = 50_000, 20_000
_MOST_ATTESTED = 5_000
_WORDFREQ = {resolve(code): code for code in wordfreq.available_languages()}
_WORDFREQ |= dict.fromkeys(("bos", "hrv", "srp"), "sh")


@lru_cache(maxsize=8)
def common_words(language: str) -> list[str]:
    """wordfreq's commonest words of the language, in order, if it has a list."""
    if language not in _WORDFREQ:
        return []
    size = _MOST_IF_MAJOR if language in _MAJOR else _MOST
    terms = (term_of(word, language) for word in wordfreq.top_n_list(_WORDFREQ[language], size))
    return _words_among(terms)


def attested_words(links: Sequence[Links]) -> list[str]:
    """The commonest words of the parallel texts, in which the Bible counts for little."""
    counts: Counter[str] = Counter()
    for one in links:
        weight = 0.25 if one.sources[0].kind == "bible" else 1.0
        counts.update(dict(zip(one.terms, (one.support * weight).tolist(), strict=True)))
    return _words_among(term for term, _ in counts.most_common())[:_MOST_ATTESTED]


def own_words(language: str, attested: Sequence[str], pieces: Callable[[], list[str]]) -> list[str]:
    """The encoder's own words, for a script without spaces that no other language of its has."""
    letters = set("".join(filter(is_unspaced, attested)))
    if len(letters) < 30:
        return []
    return _words_among(term_of(piece, language) for piece in pieces() if letters >= set(piece))


def pool_words(pool: Iterable[str], language: str) -> list[str]:
    """The words that stand in several texts, outside links, handles and hashtags."""
    counts = Counter(
        word
        for text in dict.fromkeys(pool)
        for word in dict.fromkeys(
            words(" ".join([t.text for t in scan(text, language) if t.kind == "word"]), language)
        )
    )
    return _words_among(word for word, count in counts.most_common() if count >= FEWEST_TEXTS)


def _words_among(terms: Iterable[str]) -> list[str]:
    return [t for t in dict.fromkeys(terms) if t[:1].isalpha() and kind_of(t) == "word"]
