"""Texts as a matrix, read exactly as the scorer reads them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sentiglot.methods.weighted import length_scale
from sentiglot.reading.document import Token
from sentiglot.reading.ngrams import damping, ngrams
from sentiglot.scoring.scorer import Scorer

# A string in fewer distinct texts may be someone's name or number, and is never stored.
FEWEST_TEXTS = 3


class Design(NamedTuple):
    """Texts by distinct tokens, scaled for length.

    `in_context @ values` is what `weighted` sums; `plain` leaves negation and the like out.
    """

    tokens: list[Token]
    in_context: sparse.csr_array
    plain: sparse.csr_array


def design(scorer: Scorer, texts: Sequence[str]) -> Design:
    index: dict[object, int] = {}
    distinct: list[Token] = []
    columns, factors, scales, ends = [], [], [], [0]
    for document in map(scorer.reader.read, texts):
        tokens = document.tokens
        for token in tokens:
            kind = token.key, token.value, token.role, token.is_name
            columns.append(index.setdefault(kind, len(index)))
            if len(index) > len(distinct):
                distinct.append(token)
        factors += [token.factor for token in tokens]
        scales += [length_scale(document)] * len(tokens)
        ends.append(len(columns))

    def table(values: list[float] | np.ndarray) -> sparse.csr_array:
        cells = (np.array(values, np.float32), np.array(columns, int), ends)
        return sparse.csr_array(cells, shape=(len(texts), len(index)))

    return Design(distinct, table(np.multiply(factors, scales)), table(scales))


def ngram_table(
    words: Sequence[str], sizes: Sequence[int], least: int = 1, known: Sequence[str] | None = None
) -> tuple[sparse.csr_array, list[str]]:
    """Words by the n-grams that occur `least` times among them, as `NgramModel` counts them.

    If the n-grams are `known` beforehand, exactly those are the columns.
    """
    first = {name: column for column, name in enumerate(known or ())}
    index: defaultdict[str, int] = defaultdict(count(len(first)).__next__, first)
    rows = [ngrams(word, sizes) for word in words]
    columns = np.fromiter(map(index.__getitem__, chain.from_iterable(rows)), np.int32)
    lengths = np.array([len(row) for row in rows], np.int32)
    values = np.repeat(np.array([damping(len(word)) for word in words], np.float32), lengths)
    ends = np.append(0, np.cumsum(lengths)).astype(np.int32)
    table = sparse.csr_array((values, columns, ends), shape=(len(words), len(index)))
    kept = np.flatnonzero(np.bincount(columns, minlength=len(index)) >= least)
    kept, names = kept if known is None else np.arange(len(known)), list(index)
    return table[:, kept], [names[column] for column in kept.tolist()]
