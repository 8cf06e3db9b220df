"""A language's text as counts of units by verses, which is all that the sentence-ID method sees."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from sentiglot.text.tokens import is_unspaced, words
from sentiglot_pipeline.corpora.model import Edition
from sentiglot_pipeline.embedding.segmentation import BOUNDARY, SIZES, Segmenter

Matrix = Any  # a sparse array of SciPy's, which has no types
Index = dict[str, int]
# Given an edition's words with their counts, a cutter counts each word's units, a row a word.
Cutter = Callable[[Counter[str], Index], Matrix]

_NGRAM = 4


@dataclass(frozen=True, eq=False)
class Units:
    """`counts` has a row for each of `names`, and a column for each of `verses`."""

    language: str
    names: list[str]
    verses: Sequence[int]
    counts: Matrix
    words: Counter[str]

    def is_word(self, name: str) -> bool:
        """Whether the unit ever stands as a whole word, or as a whole run of an unspaced script."""
        text = name.removeprefix(BOUNDARY)
        return text in self.words and (text != name or is_unspaced(text))


def bpes(vocabulary: Counter[str], index: Index) -> Matrix:
    """The paper's units: the pieces of three segmentations, of 2,000, 4,000 and 8,000."""
    segmenter, largest = Segmenter(vocabulary), Index()
    by_word = tally(segmenter.split(vocabulary), largest)
    falls = [[piece] for piece in largest]
    for size in SIZES[:-1]:
        for parts, smaller in zip(falls, segmenter.shrink(largest, size), strict=True):
            parts += smaller
    return by_word @ tally(falls, index)


def whole_words(vocabulary: Counter[str], index: Index) -> Matrix:
    """The units of table 2's Word space, in which a run of an unspaced script is one word."""
    return tally(([BOUNDARY + word] for word in vocabulary), index)


def characters(vocabulary: Counter[str], index: Index) -> Matrix:
    """The units of table 2's Char space: overlapping n-grams, shorter in a script of many signs."""
    signs = len(set("".join(vocabulary)))
    n = _NGRAM if signs < 300 else _NGRAM // 2
    padded = (BOUNDARY + word + BOUNDARY for word in vocabulary)
    grams = ([word[at : at + n] for at in range(max(len(word) - n, 0) + 1)] for word in padded)
    return tally(grams, index)


def count_units(editions: Sequence[Edition], verses: Sequence[int], cut: Cutter = bpes) -> Units:
    """The units of one language. Each edition is cut by itself, and equal units are pooled."""
    language, index, everything = editions[0].language, Index(), Counter[str]()
    tables = []
    for edition in editions:
        texts = [words(edition.verses.get(verse, ""), language) for verse in verses]
        vocabulary = Counter(itertools.chain.from_iterable(texts))
        by_verse = tally(texts, {word: column for column, word in enumerate(vocabulary)})
        tables.append(by_verse @ cut(vocabulary, index))
        everything += vocabulary
    for table in tables:
        table.resize(len(verses), len(index))
    counts = sum(tables[1:], tables[0]).T.tocsr()
    return Units(language, list(index), verses, counts, everything)


def by_language(editions: Iterable[Edition]) -> dict[str, list[Edition]]:
    """The editions of each language, in a fixed order."""
    groups: dict[str, list[Edition]] = {}
    for edition in sorted(editions, key=lambda edition: (edition.language, edition.source.name)):
        groups.setdefault(edition.language, []).append(edition)
    return groups


def tally(rows: Iterable[Sequence[str]], index: Index) -> Matrix:
    """How often each row holds each name. New names are added to the index of columns."""
    rows = list(rows)
    columns = [index.setdefault(name, len(index)) for row in rows for name in row]
    ends = np.cumsum([0, *map(len, rows)])
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, np.array(columns, int), ends), shape=(len(rows), len(index)))
