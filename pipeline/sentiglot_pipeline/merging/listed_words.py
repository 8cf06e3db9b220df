"""Where a word list calls a word polar and the encoder finds nothing in it, the list is right.

The encoder reads a rare word in pieces, and takes most such words for neutral. That is no evidence.
"""

from dataclasses import replace

import numpy as np

from sentiglot.reading.rules import POLAR
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.merging.evidence import Evidence

# A list that fits a word badly, or only in a rare sense, has less weight than this.
_SURELY_LISTED = 0.6
# What remains of the encoder's weight.
_REMAINING = 0.15


def trusting_lists(evidence: Evidence, english: English) -> Evidence:
    """The evidence, with less weight for the encoder where it is much fainter than the links."""
    if not {"encoder", "wordlist"} <= evidence.weights.keys():
        return evidence
    rows = evidence.encoded
    linked = evidence.translations.sum(axis=1)[rows]
    by_links = (evidence.translations @ english.scores)[rows] / np.maximum(linked, 1e-6)
    is_listed = evidence.weights["wordlist"][rows] >= _SURELY_LISTED
    is_missed = np.abs(evidence.features @ english.polarity_map) < np.abs(by_links) / 2
    weights = evidence.weights["encoder"].copy()
    weights[rows[is_listed & is_missed & (np.abs(by_links) >= POLAR)]] *= _REMAINING
    return replace(evidence, weights=evidence.weights | {"encoder": weights})
