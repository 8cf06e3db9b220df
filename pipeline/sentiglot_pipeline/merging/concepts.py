"""A language's words for some English concepts, found by their translations and by the encoder."""

from collections.abc import Collection
from itertools import compress

import numpy as np
from sklearn.preprocessing import normalize

from sentiglot_pipeline.embedding.encoder import Vectors
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.merging.evidence import Evidence

# A term is a word for a concept if that has this share of its translations, and this much weight.
_SHARE, _LEAST_WEIGHT = 0.25, 0.12
# So is a word that the encoder puts this near to one, and hardly nearer to any other English word.
_NEAR, _MARGIN = 0.73, 0.03
# The encoder has no say on a word with this weight of links, none of them to the concept.
_WELL_LINKED = 0.6


def terms_for(
    concepts: Collection[str], evidence: Evidence, english: English, known: Vectors | None
) -> set[str]:
    """`known` holds the vectors of the first English terms, among them slurs and insults.

    A slur is nearer to an English slur than to the plain word for the group, so it is left out.
    """
    is_concept = np.array([term in concepts for term in english.terms], bool)
    weight, linked = evidence.translations @ is_concept, evidence.translations.sum(axis=1)
    terms = set(compress(evidence.terms, weight >= np.maximum(_SHARE * linked, _LEAST_WEIGHT)))
    if known is None or not len(evidence.encoded):
        return terms
    vectors = normalize(evidence.features[:, :-1])
    nearness = (vectors @ known[is_concept[: len(known)]].T).max(axis=1, initial=0)
    is_open = (linked[evidence.encoded] < _WELL_LINKED) | (weight[evidence.encoded] > 0)
    close = np.flatnonzero((nearness >= _NEAR) & is_open)
    nearest = (vectors[close] @ known.T).max(axis=1)
    rows = evidence.encoded[close[nearness[close] >= nearest - _MARGIN]]
    # The encoder takes any word that is spelt as a concept for it, such as French "fit" (made).
    return terms | {evidence.terms[row] for row in rows}.difference(concepts)
