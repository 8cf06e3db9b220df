"""Which well-served languages can lend their words: relatives, and those that a pool mixes in."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot.text.normalise import bare
from sentiglot.text.tokens import words
from sentiglot_pipeline.alignment.links import Links

_OWN_WORDS, _LENDER_WORDS = 1000, 6000
_SHORTEST = 3
# The share of common words that two languages spell and translate alike: related, and close.
_RELATED, _CLOSE = 0.055, 0.33
_MOST_RELATIVES = 2
_LEAST_WEIGHT, _MOST_WEIGHT = 0.25, 0.6
# The share of a pool's unknown words that are another language's common ones.
_MIXED_IN = 0.06

Hashes = NDArray[np.uint32]


class Profile(NamedTuple):
    """Hashes of a language's common words: alone, and each with its likeliest translation."""

    spellings: Hashes
    meanings: Hashes


def profile(links: Sequence[Links], common: Sequence[str]) -> Profile:
    return Profile(_hashes(common[:_LENDER_WORDS]), _meanings(links, _LENDER_WORDS))


def lenders(
    links: Sequence[Links], pool: Sequence[str], language: str, profiles: Mapping[str, Profile]
) -> dict[str, float]:
    """Each lender with its weight. No table of families is needed: the texts tell."""
    others = {code: one for code, one in profiles.items() if code not in (language, "eng")}
    own = _meanings(links, _OWN_WORDS)
    alike = {code: _among(own, one.meanings).mean() for code, one in others.items() if len(own)}
    nearest = sorted(alike, key=lambda code: (-alike[code], code))[:_MOST_RELATIVES]
    # A language with a word list of its own gains only from a very close relative.
    least = _CLOSE if language in profiles and len(profiles[language].spellings) else _RELATED
    found = {
        code: float(np.interp(alike[code], (_RELATED, _CLOSE), (_LEAST_WEIGHT, _MOST_WEIGHT)))
        for code in nearest
        if alike[code] >= least
    }
    known = {term for one in links for term in one.terms}
    counts = Counter(word for text in pool for word in words(text, language) if len(word) > 3)
    if others and (unknown := [word for word in counts if word not in known]):
        hashes, times = _hashes(unknown), np.array([counts[word] for word in unknown])
        lent = [profiles[code].spellings for code in (language, "eng", *found) if code in profiles]
        fresh = times * ~np.isin(hashes, np.concatenate([hashes[:0], *lent]))
        shares = {code: fresh @ np.isin(hashes, one.spellings) for code, one in others.items()}
        best = max(shares, key=lambda code: (shares[code], code))
        if shares[best] >= _MIXED_IN * times.sum():
            found.setdefault(best, _LEAST_WEIGHT)
    return found


def _meanings(links: Sequence[Links], size: int) -> Hashes:
    """Names and loans from English are left out: unrelated languages share those too."""
    pairs = []
    for one in links:
        rows = np.argsort(-one.frequency, kind="stable")[:size]
        best = one.counts[rows].argmax(axis=1).tolist() if one.english else []
        for row, column in zip(rows.tolist(), best, strict=False):
            term, gloss = bare(one.terms[row]), one.english[column]
            foreign = one.english_capitalised[column] > 0.5 or term[:4] == gloss[:4]
            if len(term) >= _SHORTEST and not foreign:
                pairs.append(f"{term} {gloss}")
    return np.unique(_hashes(pairs))


def _among(hashes: Hashes, ordered: Hashes) -> NDArray[np.bool_]:
    """As `np.isin`, which would sort each lender's hashes again for each language."""
    return ordered.searchsorted(hashes, "right") > ordered.searchsorted(hashes, "left")


def _hashes(strings: Iterable[str]) -> Hashes:
    return np.array([zlib.crc32(string.encode()) for string in strings], np.uint32)
