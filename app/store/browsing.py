"""Searching, ordering and counting the entries of a compiled lexicon."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Literal

from app.lexicon import Entry
from app.scoring.vocabulary import Vocabulary
from app.store.corrections import SOURCE
from app.text.normalise import bare, normaliser
from app.text.tokens import term_of

Order = Literal["strength", "positive", "negative", "term"]

BINS = 20
# Scores are rounded, so many are equal. The best attested term then comes first.
_KEYS: dict[Order, Callable[[Entry], Any]] = {
    "strength": lambda entry: (-abs(entry.score), -entry.support, entry.term),
    "positive": lambda entry: (-entry.score, -entry.support, entry.term),
    "negative": lambda entry: (entry.score, -entry.support, entry.term),
    "term": lambda entry: entry.term,
}


def search(vocabulary: Vocabulary, prefix: str = "", gloss: str = "") -> list[Entry]:
    """Entries whose term starts with `prefix`, and with a glossing word that starts with `gloss`.

    Neither letter case nor accents matter in the prefix, as in a look-up.
    """
    corrected = {term: e._replace(sources=(SOURCE,)) for term, e in vocabulary.overrides.items()}
    found = list((vocabulary.entries | corrected).values())
    if gloss := gloss.strip():
        means = re.compile(rf"(?<!\w){re.escape(gloss)}", re.IGNORECASE).search
        found = [entry for entry in found if any(map(means, entry.glosses))]
    if prefix := prefix.strip():
        # The start of an emoticon, such as ":", is no term.
        term = term_of(prefix, vocabulary.language) or normaliser(vocabulary.language)(prefix)
        start = bare(term) or term
        found = [entry for entry in found if bare(entry.term).startswith(start)]
    return found


def page(entries: Sequence[Entry], order: Order, offset: int, limit: int) -> list[Entry]:
    """No two entries tie in any order, so pages neither overlap nor skip."""
    return heapq.nsmallest(offset + limit, entries, _KEYS[order])[offset:]


def histogram(entries: Sequence[Entry]) -> list[int]:
    """Counts in equal bins from -1 to 1. A bin includes its lower edge, and the last one 1 too.

    >>> counts = histogram([Entry("", score) for score in (-1, -0.9, 0, 0.95, 1)])
    >>> {at: count for at, count in enumerate(counts) if count}
    {0: 1, 1: 1, 10: 1, 19: 2}
    """
    counts = [0] * BINS
    for score, count in Counter([entry.score for entry in entries]).items():
        # In binary, -0.9 + 1 is a little less than 0.1.
        counts[min(math.floor(round((score + 1) * BINS / 2, 9)), BINS - 1)] += count
    return counts
