"""The paper's aligner: IBM 1, then the HMM with word-dependent transitions (He 2007).

Both directions are trained apart, in one pass over the corpus, and merged at the end. In direction
0, English words emit terms; in direction 1, terms emit English words.
"""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sentiglot_pipeline.alignment.agreement import count_order
from sentiglot_pipeline.alignment.corpus import Block, Corpus, Floats, Integers
from sentiglot_pipeline.alignment.table import Tally, candidates, cells, prune, rows_of

Doubles = NDArray[np.float64]

IBM1_ITERATIONS = 5
HMM_ITERATIONS = 5
# Jumps of this length or more, forwards or backwards, share one probability.
LONGEST_JUMP = 7
# The probability of a word with no counterpart.
NULL = 0.2
# The weight of the jumps of all words, as the prior of each word's own.
TAU = 1000.0
# To merge the directions, a link counts the geometric mean of its posteriors, from this value on.
MERGE = 0.5
# Added to each word's total, so that a rare word cannot claim its whole sentence (Moore 2004).
SMOOTHING = 10.0
_DICE_FLOOR = 0.001
_NEGLIGIBLE = 1e-3
_PRUNED = 1e-7
_IBM1, _HMM, _MERGE = range(3)


class Parameters(NamedTuple):
    """Probabilities or expected counts: of the table's places, of no counterpart, and of jumps."""

    links: Doubles
    unlinked: Doubles
    jumps: Doubles


class Pass(NamedTuple):
    """One pass over the corpus reads `model` and adds to `counts`."""

    stage: int
    model: Parameters
    counts: Parameters


def align(corpus: Corpus, text: Tally, english: Tally) -> tuple[sparse.csr_array, Floats]:
    """Merged link counts, and how often each term precedes and follows the word it modifies."""
    table = candidates(corpus, text, english, _DICE_FLOOR)
    sizes = len(corpus.terms), len(corpus.english)
    t = np.ones((table.nnz + 1, 2))
    # One numbering for both languages: terms, English words, and the start in each direction.
    unlinked = np.ones(sum(sizes))
    jumps = np.ones((sum(sizes) + 2, 2 * LONGEST_JUMP + 1))
    order = np.zeros((sizes[0], 2), np.float32)
    for stage in [_IBM1] * IBM1_ITERATIONS + [_HMM] * HMM_ITERATIONS + [_MERGE]:
        t[-1] = _PRUNED
        model = Parameters(t, unlinked, jumps)
        counts = Parameters(*map(np.zeros_like, model))
        for block in corpus.blocks:
            _expect(block, cells(block, table), Pass(stage, model, counts), order)
        links, unlinked, jumps = counts.links[:-1], counts.unlinked, counts.jumps
        keep = links.max(axis=1) > _NEGLIGIBLE
        table.data = links.max(axis=1).astype(np.float32)
        prune(table, keep)

        t = np.ones((table.nnz + 1, 2))
        for direction, ids in enumerate((table.indices, rows_of(table))):
            found = links[keep, direction]
            t[:-1, direction] = found / (np.bincount(ids, found)[ids] + SMOOTHING) + _PRUNED
        for part in np.split(unlinked, [sizes[0]]):
            part[:] = part / (part.sum() + SMOOTHING) + _PRUNED
        for emitters in (jumps[: sizes[0]], jumps[sizes[0] : -2], jumps[-2:-1], jumps[-1:]):
            emitters[:] = adapted(emitters)
    return table, order


def adapted(counts: Doubles) -> Doubles:
    """Each word's distribution of jumps: the MAP estimate, with that of all words as the prior."""
    overall = counts.sum(axis=0) + 1
    smoothed = counts + TAU * overall / overall.sum()
    return smoothed / smoothed.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]


@numba.njit(cache=True, inline="always")  # type: ignore[untyped-decorator]
def _bucket(origin: int, target: int) -> int:
    """Origin 0 is the start of the sentence, and origin i + 1 is word i. A target is a word."""
    return min(max(target + 1 - origin, -LONGEST_JUMP), LONGEST_JUMP) + LONGEST_JUMP


@numba.njit(cache=True, fastmath=True, error_model="numpy")  # type: ignore[untyped-decorator]
def posteriors(emission: Doubles, null: Doubles, jumps: Doubles) -> tuple[Doubles, Doubles]:
    """Forward-backward: each link's probability, and the expected jumps from each origin.

    `emission` is emitted by emitting words, and `jumps` is origins by buckets. A word with no
    counterpart is emitted by `null`, and leaves the origin where it was.
    """
    length, width = emission.shape
    move = np.empty((width + 1, width))
    for origin in range(width + 1):
        behind = max(origin - LONGEST_JUMP, 1)
        ahead = max(width + 1 - origin - LONGEST_JUMP, 1)
        total = 0.0
        for i in range(width):
            bucket = _bucket(origin, i)
            sharers = behind if bucket == 0 else ahead if bucket == 2 * LONGEST_JUMP else 1
            move[origin, i] = jumps[origin, bucket] / sharers
            total += move[origin, i]
        for i in range(width):
            move[origin, i] *= (1 - NULL) / total

    # `forward[j]` is the distribution of the origin before word j.
    forward = np.zeros((length + 1, width + 1))
    forward[0, 0] = 1
    links, scale = np.zeros((length, width)), np.empty(length)
    for j in range(length):
        for origin in range(width + 1):
            mass = forward[j, origin]
            for i in range(width):
                links[j, i] += mass * move[origin, i]
            forward[j + 1, origin] = mass * NULL * null[j]
        for i in range(width):
            links[j, i] *= emission[j, i]
            forward[j + 1, i + 1] += links[j, i]
        scale[j] = 1 / forward[j + 1].sum()
        for origin in range(width + 1):
            forward[j + 1, origin] *= scale[j]

    backward, onward, taken = np.ones(width + 1), np.empty(width), np.zeros_like(move)
    for j in range(length - 1, -1, -1):
        for i in range(width):
            links[j, i] *= backward[i + 1] * scale[j]
            onward[i] = emission[j, i] * backward[i + 1] * scale[j]
        for origin in range(width + 1):
            total, mass = NULL * null[j] * scale[j] * backward[origin], forward[j, origin]
            for i in range(width):
                total += move[origin, i] * onward[i]
                taken[origin, i] += mass * onward[i]
            backward[origin] = total
    expected = np.zeros_like(jumps)
    for origin in range(width + 1):
        for i in range(width):
            expected[origin, _bucket(origin, i)] += taken[origin, i] * move[origin, i]
    return links, expected


@numba.njit(cache=True, fastmath=True, error_model="numpy")  # type: ignore[untyped-decorator]
def ibm1_posteriors(emission: Doubles, null: Doubles) -> Doubles:
    """Every emitting word, and none, is equally likely beforehand."""
    links = emission.copy()
    for j in range(len(links)):
        links[j] *= 1 / (emission[j].sum() + null[j])
    return links


@numba.njit(cache=True, fastmath=True, error_model="numpy")  # type: ignore[untyped-decorator]
def _expect(block: Block, all_places: Integers, current: Pass, order: Floats) -> None:
    text, english, cell = block.text, block.english, 0
    for sentence, weight in enumerate(block.weight):
        terms = text.ids[text.starts[sentence] : text.starts[sentence + 1]]
        start, end = english.starts[sentence], english.starts[sentence + 1]
        words = english.ids[start:end] + np.int32(len(order))
        places = all_places[cell : cell + len(terms) * len(words)].reshape(len(terms), len(words))
        cell += places.size
        if not places.size:
            continue
        one = _direction(0, terms, words, places, weight, current)
        other = _direction(1, words, terms, places.T.copy(), weight, current)
        if current.stage == _MERGE:
            best = np.full(len(words), -1, np.int32)
            agreed = np.sqrt(one * other.T)
            for j, i in np.argwhere(agreed >= MERGE):
                current.counts.links[places[j, i], 0] += weight * agreed[j, i]
                best[i] = j
            count_order(best, terms, english.head[start:end], weight, order)


@numba.njit(cache=True, fastmath=True, error_model="numpy")  # type: ignore[untyped-decorator]
def _direction(
    direction: int,
    emitted: Integers,
    emitters: Integers,
    places: Integers,
    weight: float,
    current: Pass,
) -> Doubles:
    """One sentence's links in one direction. While training, they are added to the counts."""
    stage, (t, unlinked, jumps), (link_counts, unlinked_counts, jump_counts) = current
    emission = np.empty(places.shape)
    for j in range(len(emitted)):
        for i in range(len(emitters)):
            emission[j, i] = t[places[j, i], direction]
    links: Doubles
    if stage == _IBM1:
        links = ibm1_posteriors(emission, unlinked[emitted])
    else:
        origins = np.full(len(emitters) + 1, len(jumps) - 1 - direction)
        origins[1:] = emitters
        links, expected = posteriors(emission, unlinked[emitted], jumps[origins])
        for at, origin in enumerate(origins):
            for bucket in range(jumps.shape[1]):
                jump_counts[origin, bucket] += weight * expected[at, bucket]
    if stage != _MERGE:
        for j in range(len(emitted)):
            unlinked_counts[emitted[j]] += weight * max(1 - links[j].sum(), 0)
            for i in range(len(emitters)):
                link_counts[places[j, i], direction] += weight * links[j, i]
    return links
