"""The pruned translation table, terms by English words, that every alignment model trains."""

from collections.abc import Iterable
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sentiglot_pipeline.alignment.chunks import CAPITAL, UNKNOWN
from sentiglot_pipeline.alignment.corpus import Block, Corpus, Floats, Integers, Side

# The table never holds more pairs than this, however long the corpus.
MOST_PAIRS = 20_000_000


class Tally(NamedTuple):
    """For each word: its occurrences, its sentences, and how often it has a capital inside one."""

    frequency: Floats
    support: Floats
    capitalised: Floats


def tally(sides: Iterable[tuple[Side, Floats]], size: int) -> Tally:
    sums = np.zeros((4, size))
    for side, sentence_weight in sides:
        weight = side.weight * sentence_weight[side.sentences()]
        for row, share in enumerate((1, side.case == CAPITAL, side.case != UNKNOWN)):
            sums[row] += np.bincount(side.ids, weight * share, size)
        sums[3] += sentence_weight @ side.incidence(size)
    frequency, capitals, inside, support = sums.astype(np.float32)
    return Tally(frequency, support, (capitals / np.maximum(inside, 1e-6)).astype(np.float32))


def tallies(corpus: Corpus) -> tuple[Tally, Tally]:
    """The tally of the terms, and that of the English words."""
    return (
        tally(((block.text, block.weight) for block in corpus.blocks), len(corpus.terms)),
        tally(((block.english, block.weight) for block in corpus.blocks), len(corpus.english)),
    )


def together(block: Block, shape: tuple[int, int]) -> sparse.csr_array:
    """In how many sentences of a block each term meets each English word."""
    text = block.text.incidence(shape[0]).T.tocsr()
    text.data *= block.weight[text.indices]
    return text @ block.english.incidence(shape[1])


def rows_of(table: sparse.csr_array) -> Integers:
    return np.repeat(np.arange(table.shape[0], dtype=np.int32), np.diff(table.indptr))


def dice(table: sparse.csr_array, text: Floats, english: Floats) -> Floats:
    """The Dice coefficient of each pair, from the sentences of both and of each."""
    coefficients: Floats = 2 * table.data / (text[rows_of(table)] + english[table.indices])
    return coefficients


def prune(table: sparse.csr_array, keep: NDArray[np.bool_]) -> sparse.csr_array:
    table.data *= keep
    table.eliminate_zeros()
    return table


def candidates(corpus: Corpus, text: Tally, english: Tally, floor: float) -> sparse.csr_array:
    """The pairs that meet in a sentence and whose Dice coefficient passes `floor`."""
    shape = len(corpus.terms), len(corpus.english)
    table = None
    for block in corpus.blocks:
        table = together(block, shape) if table is None else table + together(block, shape)
        if table.nnz > MOST_PAIRS:
            strength = dice(table, text.support, english.support)
            prune(table, strength > np.quantile(strength, 1 - MOST_PAIRS / 2 / table.nnz))
    assert table is not None
    return prune(table, dice(table, text.support, english.support) >= floor)


def cells(block: Block, table: sparse.csr_array) -> Integers:
    """Where in the table each pair of tokens is: sentence by sentence, term by term.

    A pair that was pruned gets the place just past the table's end.
    """
    text, english = block.text, block.english
    found: Integers = _cells(
        text.ids, text.sentences(), english.starts, english.ids, table.indptr, table.indices,
        table.shape[1],
    )  # fmt: skip
    return found


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def _cells(
    terms: Integers,
    sentences: Integers,
    starts: Integers,
    english: Integers,
    rows: Integers,
    columns: Integers,
    width: int,
) -> Integers:
    # A term's row is spread out once for all its tokens, so that no pair needs a search.
    offsets = np.zeros(len(terms) + 1, np.int64)
    offsets[1:] = np.cumsum(starts[sentences + 1] - starts[sentences])
    found = np.empty(offsets[-1], np.int32)
    places = np.full(width, len(columns), np.int32)
    current = -1
    for token in np.argsort(terms, kind="mergesort"):
        if terms[token] != current:
            if current >= 0:
                for place in range(rows[current], rows[current + 1]):
                    places[columns[place]] = len(columns)
            current = terms[token]
            for place in range(rows[current], rows[current + 1]):
                places[columns[place]] = place
        first, cell = starts[sentences[token]], offsets[token]
        for i in range(offsets[token + 1] - cell):
            found[cell + i] = places[english[first + i]]
    return found


def probabilities(table: sparse.csr_array, smoothing: float, pruned: float = 0) -> Floats:
    """For each place in the table, t(term | English) and t(English | term).

    `smoothing` is added to each word's total, so a rare word cannot claim its whole sentence.
    """
    both = np.full((table.nnz + 1, 2), pruned, np.float32)
    for column, ids in enumerate((table.indices, rows_of(table))):
        totals = (np.bincount(ids, table.data) + smoothing + 1e-30).astype(np.float32)
        both[:-1, column] = table.data / totals[ids]
    return both
