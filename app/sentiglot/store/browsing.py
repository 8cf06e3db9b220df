"""Searching, ordering and counting the entries of a compiled lexicon."""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot.entries import Entries, map_distinct
from sentiglot.lexicons import Entry
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.store.corrections import SOURCE
from sentiglot.text.normalise import bare, normaliser
from sentiglot.text.tokens import term_of

Order = Literal["strength", "positive", "negative", "term"]

BINS = 20
# Each takes a score and a support, or columns of them. Scores are rounded, so many are equal: the
# best attested term then comes first. The term breaks any tie, so pages neither overlap nor skip.
_KEYS: dict[Order, Callable[[Any, Any], tuple[Any, ...]]] = {
    "strength": lambda score, support: (-abs(score), -support),
    "positive": lambda score, support: (-score, -support),
    "negative": lambda score, support: (score, -support),
    "term": lambda score, support: (),
}


class Found(NamedTuple):
    """Some rows of the lexicon, and some of its corrections."""

    parts: list[tuple[Entries, NDArray[np.intp]]]

    def page(self, order: Order, offset: int, limit: int) -> list[Entry]:
        key, leading = _KEYS[order], list[Entry]()
        for entries, rows in self.parts:
            numbers = entries.numbers[rows]
            ranked = rows[np.lexsort([rows, *key(numbers["score"], numbers["support"])[::-1]])]
            leading += map(entries.__getitem__, ranked[: offset + limit].tolist())
        leading.sort(key=lambda entry: (*key(entry.score, entry.support), entry.term))
        return leading[offset : offset + limit]

    def histogram(self) -> list[int]:
        """Counts in equal bins from -1 to 1. A bin has its lower edge, and the last one 1 too."""
        scores = np.concatenate([entries.numbers["score"][rows] for entries, rows in self.parts])
        # In binary, -0.9 + 1 is a little less than 0.1.
        bins = np.round((scores + 1) * BINS / 2, 9).astype(int).clip(max=BINS - 1)
        return list(np.bincount(bins, minlength=BINS).tolist())


def search(vocabulary: Vocabulary, prefix: str = "", gloss: str = "") -> Found:
    """Entries whose term starts with `prefix`, and with a glossing word that starts with `gloss`.

    Neither letter case nor accents matter in the prefix, as in a look-up.
    """
    prefix, gloss = prefix.strip(), gloss.strip()
    means = re.compile(rf"(?<!\w){re.escape(gloss)}", re.IGNORECASE).search
    # The start of an emoticon, such as ":", is no term.
    term = term_of(prefix, vocabulary.language) or normaliser(vocabulary.language)(prefix)
    start = bare(term) or term

    def matching(entries: Entries) -> NDArray[np.bool_]:
        kept = np.ones(len(entries), bool)
        if gloss:
            meant = map_distinct(lambda some: any(map(means, some)), entries.glosses())
            kept &= np.array(meant, bool)
        if prefix:
            kept &= np.array([bare(term).startswith(start) for term in entries.terms.all()], bool)
        return kept

    own, kept = vocabulary.entries, matching(vocabulary.entries)
    for row in map(vocabulary.row, vocabulary.overrides):
        if row is not None:
            kept[row] = False
    corrected = Entries.of(e._replace(sources=(SOURCE,)) for e in vocabulary.overrides.values())
    return Found([(own, np.flatnonzero(kept)), (corrected, np.flatnonzero(matching(corrected)))])
