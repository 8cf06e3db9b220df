"""The arrays and codes that the compiled reader and its callers share."""

from typing import Any, NamedTuple

import numpy as np

from sentiglot.scoring.hashing import Integers
from sentiglot.scoring.ngrams import Weights
from sentiglot.text.alphabet import Points, Table
from sentiglot.text.scanner import Numbers

# An array of one of the record types below. Numba reads a record's fields as attributes.
Records = Any

# The headings of a lexicon's table. The first three lead to an entry's row, and MODIFIER to a role
# and side. Under the last three a term has WHOLE, and each of its beginnings has PREFIX.
EXACT, FOLDED, SHARED, MODIFIER, PHRASE, RUN_PIECE, SUBWORD = range(1, 8)
PREFIX, WHOLE = 0, 1

UNKNOWN, KNOWN, POLAR, PHRASE_REST, NEGATOR, INTENSIFIER, CONTRAST = range(7)
EMOJI, POLAR_EMOJI, STOP, HASHTAG = range(7, 11)

BOTH, PRECEDES, FOLLOWS = range(3)
SIDE_COUNT = 3
SIDES = {"both": BOTH, "precedes": PRECEDES, "follows": FOLLOWS}

VIAS = (None, "exact", "folded", "backoff", "english", "override")
NOT_FOUND, AS_SPELT, RESPELT, GUESSED, BORROWED, OVERRIDDEN = range(len(VIAS))

# The rules that can change a token's value, a bit each.
RULE_NAMES = ("capitals", "stretched", "emoticon", "negator", "negation", "intensifier")
CAPITALS, STRETCHED, EMOTICON, LONE_NEGATOR, NEGATED, INTENSIFIED = (1 << n for n in range(6))


def _record(**fields: str) -> np.dtype[np.void]:
    columns = [(name, kind) for kind, names in fields.items() for name in names.split()]
    return np.dtype(columns, align=True)


ENTRY = _record(float64="score", bool="is_override is_name is_strong")
# `score` is the lexicon's, `value` the token's own worth, and `factor` what its neighbours add.
TOKEN = _record(
    int32="start end key_start key_end row role via rules side",
    float64="score value factor salience",
    int64="hash bare",
    bool="is_phrase is_strong",
)
# `total` is the sum of the values and any bias; its sign is the label where there are two classes.
TOTALS = _record(
    float64="score total positive negative coverage", int64="is_polar size", double="scale salience"
)
SETTINGS = _record(
    float64="""telling polar negated_positive negated_negative lone_negator intensified emphasised
        emoticon gain band floor trust mass polarity_bias salience_bias""",
    bool="elides borrows has_subwords is_trained",
)


class Tables(NamedTuple):
    """A lexicon with its models. `settings` has one record."""

    alphabet: Table
    slots: Integers
    entries: Records
    backoff_slots: Integers
    backoff_weights: Weights
    learnt_slots: Integers
    learnt_weights: Weights
    settings: Records


class Scratch(NamedTuple):
    """Room for reading: tokens, their keys with a space after each, and where letters stood.

    `cuts` has three numbers for each place in a word that is being split.
    """

    tokens: Records
    keys: Points
    origins: Numbers
    cuts: Numbers
