"""Two neighbours become one term where they translate an English word better than either alone.

That finds Vietnamese "hạnh phúc" (happy), whose syllables serve other words too, and mends a word
of an unspaced script that BPE cut in two.
"""

from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sentiglot.text.tokens import is_unspaced
from sentiglot_pipeline.alignment.corpus import Block, Blocks, Corpus, Side, plain_side
from sentiglot_pipeline.alignment.table import dice, rows_of

FEWEST = 3
# How much more often than by chance the two must be neighbours.
COHESION = 10
# The least Dice coefficient of the two as neighbours.
BOND = 0.15
# How far the pair's Dice coefficient with its English word must pass that of each part.
MARGIN = 1.3
LEAST_DICE = 0.3
_SAMPLE_BLOCKS = 6

Keys = NDArray[np.int64]


def with_phrases(corpus: Corpus) -> Corpus:
    """The corpus with each phrase as one token, and the phrases added to its terms."""
    size = len(corpus.terms)
    keys, strength = _learn(list(islice(corpus.blocks, _SAMPLE_BLOCKS)), size, len(corpus.english))
    if not len(keys):
        return corpus
    numbers = {term: number for number, term in enumerate(corpus.terms)}
    ids = []
    for key in keys.tolist():
        left, right = corpus.terms[key // size], corpus.terms[key % size]
        space = "" if is_unspaced(left) and is_unspaced(right) else " "
        ids.append(numbers.setdefault(left + space + right, len(numbers)))

    def joined(side: Side) -> Side:
        at, found = _find(keys, _neighbours(side, size))
        score = np.where(found, strength[at], 0)
        # Of two phrases that overlap, the stronger wins.
        first = (score > np.append(0, score[:-1])) & (score >= np.append(score[1:], 0))
        kept = ~np.append(False, first)[:-1]
        merged = np.where(first, np.array(ids, np.int32)[at], side.ids)
        starts = np.append(0, kept.cumsum())[side.starts].astype(np.int32)
        return plain_side(starts, merged[kept], side.case[kept])

    blocks = Blocks(block._replace(text=joined(block.text)) for block in corpus.blocks)
    return Corpus(list(numbers), corpus.english, blocks)


def _neighbours(side: Side, size: int) -> Keys:
    """One number for each token and the next; -1 at the end of a sentence."""
    keys = side.ids.astype(np.int64) * size + np.roll(side.ids, -1)
    keys[side.starts[side.starts > 0] - 1] = -1
    return keys


def _find(keys: Keys, wanted: Keys) -> tuple[Keys, NDArray[np.bool_]]:
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return at, keys[at] == wanted


def _learn(blocks: list[Block], size: int, width: int) -> tuple[Keys, NDArray[np.float32]]:
    neighbours = [_neighbours(block.text, size) for block in blocks]
    weight = np.concatenate([block.weight for block in blocks])
    weights = np.concatenate([block.weight[block.text.sentences()] for block in blocks])
    keys, at = np.unique(np.concatenate(neighbours), return_inverse=True)
    counts = np.bincount(at, weights).round(2)
    single = np.bincount(np.concatenate([block.text.ids for block in blocks]), weights, size)
    left, right = single[keys // size], single[keys % size]
    is_candidate = (keys >= 0) & (counts >= FEWEST)
    is_candidate &= counts * single.sum() > COHESION * left * right
    is_candidate &= 2 * counts >= BOND * (left + right)
    keys = keys[is_candidate]
    if not len(keys):
        return keys, np.zeros(0, np.float32)

    def weighed(matrices: list[sparse.csr_array]) -> sparse.csr_array:
        return (sparse.diags_array(weight) @ sparse.vstack(matrices)).T.tocsr()

    def pairs_in(side: Side, wanted: Keys) -> sparse.csr_array:
        at, found = _find(keys, wanted)
        pairs = side._replace(ids=at.astype(np.int32), weight=found.astype(np.float32))
        return pairs.incidence(len(keys))

    english = sparse.vstack([block.english.incidence(width) for block in blocks]).tocsr()
    words = weighed([block.text.incidence(size) for block in blocks])
    pairs = weighed([pairs_in(b.text, n) for b, n in zip(blocks, neighbours, strict=True)])
    support = weight @ english
    table = pairs @ english
    shared = table.data
    table.data = dice(table, pairs.sum(axis=1), support) * (shared >= FEWEST - 1)

    # Each pair's best English word, and what each of its parts does for that word.
    rows = rows_of(table)
    strength = np.zeros(len(keys), np.float32)
    np.maximum.at(strength, rows, table.data.astype(np.float32))
    best = np.zeros(len(keys), np.int32)
    is_best = table.data.astype(np.float32) == strength[rows]
    best[rows[is_best]] = table.indices[is_best]
    likely = strength >= LEAST_DICE
    keys, strength, best = keys[likely], strength[likely], best[likely]
    meanings, wins = english.T.tocsr()[best], np.ones(len(keys), bool)
    for part in (keys // size, keys % size):
        # A part in very many more sentences than the English word loses without a count.
        sentences = words.sum(axis=1)[part] + support[best]
        rival = np.flatnonzero(MARGIN * 2 * support[best] / sentences >= strength)
        both = words[part[rival]].multiply(meanings[rival]).sum(axis=1)
        wins[rival] &= strength[rival] > MARGIN * 2 * both / sentences[rival]
    return keys[wins], strength[wins]
