"""A language's grammar words: the terms that translate English "not", "very", "but" and so on."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from sentiglot_pipeline.alignment.english import (
    CONCESSIONS,
    CONTRASTS,
    INTENSIFIERS,
    NEAR_NEGATORS,
    NEGATORS,
)
from sentiglot_pipeline.alignment.links import Links

# The share of a term's links that must go to the class, and of its occurrences that have one.
_PURITY = 0.6
_COVERAGE = 0.2
# A term needs this many links, and this share of those of the class's commonest term.
_FEWEST = 3
_LEAST_SHARE = 0.006
# A modifier has one side if it stands there this often.
_ONE_SIDE = 0.8
# English says these too where another language intensifies: "sana" is very, much and great.
_DEGREE = frozenset(
    """so too much great most more quite pretty lot many truly indeed actually well such full
    completely a is it's""".split()  # noqa: SIM905
)


def modifiers(links_list: Sequence[Links]) -> dict[str, Any]:
    """The grammar words that the links of one language show, as fields of `Rules`."""
    concessions = translations(links_list, CONCESSIONS)
    return {
        "negators": translations(links_list, NEGATORS),
        "near_negators": translations(links_list, NEAR_NEGATORS),
        "intensifiers": translations(links_list, INTENSIFIERS, _DEGREE),
        # Links do not show a conjunction's side. In most languages it opens its clause.
        "concessions": dict.fromkeys(concessions, "precedes"),
        "contrasts": list(translations(links_list, CONTRASTS)),
    }


def translations(
    links_list: Sequence[Links], english: frozenset[str], allowed: frozenset[str] = frozenset()
) -> dict[str, str]:
    """The terms that translate these English words, each with its side of the word it acts on."""
    sums: dict[str, np.ndarray] = {}
    listed: Counter[str] = Counter()
    hits = [links.counts @ np.isin(links.english, list(english)) for links in links_list]
    found = {
        links.terms[row]
        for links, hit in zip(links_list, hits, strict=True)
        for row in np.flatnonzero(hit > 0.5)
    }
    for links, hit in zip(links_list, hits, strict=True):
        aside = links.counts @ np.isin(links.english, list(allowed))
        totals = links.counts.sum(axis=1) - aside, links.frequency - aside
        columns = np.column_stack([hit, *totals, links.order])
        for row, term in enumerate(links.terms):
            if term in found and " " not in term:
                sums[term] = sums.get(term, 0) + columns[row]
                # A translator's word is as good as several links in running text.
                listed[term] += _FEWEST * bool(links.is_wordlist and hit[row])
    most = max((row[0] for row in sums.values()), default=0)
    return {
        term: _side(before, after)
        for term, (hit, linked, frequency, before, after) in sorted(sums.items())
        if hit + listed[term] >= max(_FEWEST, _LEAST_SHARE * most)
        and hit >= max(_PURITY * linked, _COVERAGE * frequency)
    }


def _side(before: float, after: float) -> str:
    if before + after < _FEWEST or max(before, after) < _ONE_SIDE * (before + after):
        return "both"
    return "precedes" if before > after else "follows"
