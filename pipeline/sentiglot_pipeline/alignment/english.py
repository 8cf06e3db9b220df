"""The English side: its modifiers, and several editions of one sentence as one bag of words."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot_pipeline.alignment.chunks import read_chunk

NEGATORS = frozenset(
    """not no never without nor neither none nothing nobody cannot ain't aren't can't couldn't
    didn't doesn't don't hadn't hasn't haven't isn't mustn't shouldn't wasn't weren't won't
    wouldn't""".split()  # noqa: SIM905
)
INTENSIFIERS = frozenset(
    """very really extremely greatly exceedingly absolutely totally utterly highly incredibly
    deeply completely terribly""".split()  # noqa: SIM905
)
CONTRASTS = frozenset({"but", "however", "nevertheless", "nonetheless"})
CONCESSIONS = frozenset({"although", "though", "despite"})
NEAR_NEGATORS = frozenset({"barely", "hardly", "scarcely"})

# What stands between a modifier and the word that it acts on: "not be a very good".
_FILLERS = frozenset(
    """a an the be been being have to i you he she it we they ye thou one any more longer even so
    too very really yet my your his her our their this that at all of in""".split()  # noqa: SIM905
)
_REACH = 4


class Bag(NamedTuple):
    """`columns` has a row for each word, as `corpus.Side` describes it."""

    words: tuple[str, ...]
    columns: NDArray[np.float32]


# Enough for a whole Bible, so that a process reads its English editions once.
@lru_cache(maxsize=40_000)
def bag(editions: tuple[str, ...]) -> Bag:
    """The first edition's words in order, then those that only the others have.

    A word weighs the share of the editions that have it, so the sentence counts once in all.

    >>> pooled = bag(("Be glad", "Be happy"))
    >>> pooled.words, pooled.columns[:, 0].tolist()
    (('be', 'glad', 'happy'), [1.0, 0.5, 0.5])
    """
    rows: dict[tuple[str, int], list[float]] = {}
    for edition in editions:
        words, cases = _read(edition)
        seen: Counter[str] = Counter()
        is_first = not rows
        for at, word in enumerate(words):
            seen[word] += 1
            place = (at + 0.5) / len(words)
            if row := rows.get((word, seen[word])):
                row[0] += 1
                row[1] += (place - row[1]) / row[0]
            else:
                rows[word, seen[word]] = [
                    1,
                    place,
                    cases[at],
                    head_distance(words, at) if is_first else 0,
                ]
    columns = np.array(list(rows.values()), np.float32).reshape(-1, 4)
    columns[:, 0] /= len(editions)
    return Bag(tuple(word for word, _ in rows), columns)


_read_chunk = lru_cache(maxsize=200_000)(read_chunk)


def _read(sentence: str) -> tuple[list[str], list[int]]:
    words: list[str] = []
    cases: list[int] = []
    inside = False
    for raw in sentence.split():
        chunk = _read_chunk(raw, "eng")
        words += chunk.words
        cases += chunk.cases[inside]
        inside = not chunk.ends
    return words, cases


def head_distance(words: list[str], at: int) -> int:
    """How far on stands the word that a modifier acts on; 0 for any other word."""
    if words[at] not in NEGATORS and words[at] not in INTENSIFIERS:
        return 0
    following = enumerate(words[at + 1 : at + 1 + _REACH], 1)
    return next((step for step, word in following if word not in _FILLERS), 0)
