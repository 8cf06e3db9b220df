"""Negated forms of praise whose ending changes too, as Swahili "sipendi" from "penda" (like).

The scorer finds a form's affirmative by taking letters out of the affix, which fails for these. So
they are listed among the words that say much when they are negated.
"""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean

from sentiglot.reading.grammar import PLAIN
from sentiglot.reading.rules import POLAR

# How many letters the negating prefix may have, and the fewest that the stem must keep.
_PREFIX_SIZES = (2, 3, 4)
_SHORTEST_STEM = 4


def negated_praise(scores: Mapping[str, float], affixes: Mapping[str, str]) -> set[str]:
    """The faint words that are a positive one with a negating prefix and another last letter.

    >>> scores = {"penda": 0.5, "sipendi": 0.0, "soma": 0.0, "sisomi": 0.0, "mpendi": 0.0}
    >>> negated_praise(scores, {" si": "negator"})
    {'sipendi'}
    """
    negating, plain = (
        tuple(affix for affix in affixes if affixes[affix] == role) for role in ("negator", PLAIN)
    )
    forms = {word for word in scores if f" {word}".startswith(negating) and " " not in word}
    forms = {word for word in forms if not f" {word} ".startswith(plain)}
    by_stem = defaultdict(list)
    for word in scores.keys() - forms if forms else ():
        by_stem[word[:-1]].append(scores[word])

    def is_praise(form: str) -> bool:
        stems = (form[size:-1] for size in _PREFIX_SIZES)
        found = (by_stem.get(stem) for stem in stems if len(stem) >= _SHORTEST_STEM)
        return fmean(next(filter(None, found), [0.0])) >= POLAR

    return {form for form in forms if abs(scores[form]) < POLAR and is_praise(form)}
