"""The default aligner: IBM 1 with a diagonal prior, whose two directions learn to agree.

A link counts the product of its two posteriors (Liang et al. 2006). A rare word can then no longer
collect the words around it, since each of them is better explained by another.
"""

import numba
import numpy as np
from scipy import sparse

from sentiglot_pipeline.alignment.corpus import Corpus, Floats, Integers, Side
from sentiglot_pipeline.alignment.table import Tally, candidates, cells, dice, probabilities, prune

ITERATIONS = 4
# The prior weight of "no counterpart", in words of the other side.
NULL = 1.0
SMOOTHING = 6.0
DICE_FLOOR = 0.012
_NEGLIGIBLE = 0.002


def align(corpus: Corpus, text: Tally, english: Tally) -> tuple[sparse.csr_array, Floats]:
    """Soft link counts, and how often each term precedes and follows the word that it modifies."""
    table = candidates(corpus, text, english, DICE_FLOOR)
    table.data *= dice(table, text.support, english.support)
    nulls = [NULL * side.frequency / side.frequency.sum() for side in (text, english)]
    tension = 1.5
    for iteration in range(ITERATIONS):
        distance = 0.0
        t = probabilities(table, SMOOTHING)
        counts = np.zeros(len(t), np.float32)
        order = np.zeros((len(corpus.terms), 2), np.float32)
        for block in corpus.blocks:
            is_last = iteration == ITERATIONS - 1
            distance += _expect(
                block.text, block.english, cells(block, table), t, *nulls, tension, is_last,
                counts, order,
            )  # fmt: skip
        tension = _tension(distance / max(counts.sum(), 1))
        table.data = counts[:-1]
        prune(table, table.data > _NEGLIGIBLE)
    return table, order


def _tension(distance: float) -> float:
    """The prior falls by e to this power from one end of a sentence to the other.

    It follows the mean distance of the links from the diagonal, which is about 0.1 for a language
    with the word order of English, and 0.25 for one that ends with its verb.
    """
    return float(np.clip(25 * (0.28 - distance), 0.5, 4.5))


@numba.njit(cache=True, fastmath=True, error_model="numpy")  # type: ignore[untyped-decorator]
def _expect(
    text: Side,
    english: Side,
    places: Integers,
    t: Floats,
    null_term: Floats,
    null_english: Floats,
    tension: float,
    is_last: bool,
    counts: Floats,
    order: Floats,
) -> float:
    # exp(-k|a - b|) is the lesser of two ratios, which spares an exponential for each pair.
    rising, falling = np.exp(tension * english.place), np.exp(-tension * english.place)
    room = np.diff(text.starts).max() * np.diff(english.starts).max()
    live = np.empty((room, 3), np.int32)
    shares = np.empty((room, 2), np.float32)
    cell, distance = 0, 0.0
    for sentence in range(len(text.starts) - 1):
        first, last = text.starts[sentence], text.starts[sentence + 1]
        start, end = english.starts[sentence], english.starts[sentence + 1]
        term_totals = null_term[text.ids[first:last]]
        english_totals = null_english[english.ids[start:end]]
        size = 0
        for j in range(last - first):
            for i in range(end - start):
                live[size, 0], live[size, 1], live[size, 2] = j, i, places[cell]
                size += places[cell] != len(t) - 1
                cell += 1
        up = np.exp(tension * text.place[first:last])
        down = 1 / up
        for n in range(size):
            j, i, place = live[n, 0], live[n, 1], live[n, 2]
            prior = min(up[j] * falling[start + i], down[j] * rising[start + i])
            shares[n, 0] = prior * t[place, 0] * english.weight[start + i]
            shares[n, 1] = prior * t[place, 1]
            term_totals[j] += shares[n, 0]
            english_totals[i] += shares[n, 1]
        best = np.full(end - start, -1, np.int32)
        strongest = np.full(end - start, 0.2, np.float32)
        for n in range(size):
            j, i = live[n, 0], live[n, 1]
            link = shares[n, 0] / term_totals[j] * shares[n, 1] / english_totals[i]
            counts[live[n, 2]] += link
            distance += link * abs(text.place[first + j] - english.place[start + i])
            if is_last and link > strongest[i]:
                best[i], strongest[i] = j, link
        if is_last:
            count_order(best, text.ids[first:last], english.head[start:end], 1.0, order)
    return distance


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def count_order(
    best: Integers, terms: Integers, heads: Floats, weight: float, order: Floats
) -> None:
    """`best` has each English token's term, or -1. A modifier is near its word in any language."""
    for i in range(len(best)):
        j, head = best[i], best[i + int(heads[i])]
        if j >= 0 and head >= 0 and 0 < abs(head - j) <= 3:
            order[terms[j], int(j > head)] += weight
