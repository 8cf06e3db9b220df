"""Words of degree that change an opinion: "too loud", "couldn't be better", "should be better".

They are known by their English glosses, so these rules hold in every language that has such words.
"""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.clauses import next_in_clause, words_around
from sentiglot.reading.document import Document, Role, Token
from sentiglot.reading.rules import Rules

# This table of English grammar words is model-written.
_COMPARATIVES: Final = frozenset(["better", "worse"])
_NEVER: Final = frozenset(["never"])
_CAN: Final = frozenset(["can", "can't", "cannot", "cant", "could", "couldn't", "couldnt"])
_WISHES: Final = frozenset(["should", "wish", "expected", "expecting", "hoped"])
_COPULAS: Final = frozenset(["be", "been"])
# After one of these, "too" means "also".
_PRONOUNS: Final = frozenset(["me", "you", "u", "him", "her", "us", "them", "it", "this", "that"])

# "Too kind" is still praise.
_MOST_FOR_EXCESS: Final = 0.2
# How many words may part "wish" from "better", or "recommend" from "enough".
_REACH: Final = 4


def is_superlative(document: Document, negator: i64, at: i64) -> bool:
    """Whether a negator only stresses this word, as in "never so happy" and "can't be better"."""
    if at < negator:
        return False
    before, sense = document.tokens[at - 1].sense, document.tokens[at].sense
    is_comparative = before == "more" or _is_comparative(sense)
    if (is_comparative or before in ("so", "such")) and _is_beside(document, negator, _NEVER):
        return True
    # Many words end in "-er", but after "couldn't be" such a word is a comparative.
    is_comparative = is_comparative or (before in _COPULAS and sense.endswith("er"))
    is_limit = is_comparative or _is_followed_by_enough(document, at)
    return is_limit and _is_beside(document, negator, _CAN)


def read_excess(document: Document, rules: Rules, at: i64) -> bool:
    """If this intensifier is "too", it makes a complaint of a word that says little by itself."""
    too, word = document.tokens[at], next_in_clause(document, at, 1)
    if word is None or too.sense != "too" or too.has("negation"):
        return False
    is_plain = word.role in (Role.KNOWN, Role.POLAR) and word.grammar is None and not word.is_name
    if not is_plain or word.is_overridden or not rules.excess < word.value < _MOST_FOR_EXCESS:
        return False
    before = next_in_clause(document, at, -1)
    if before is not None and (before.sense in _PRONOUNS or before.role is Role.NEGATOR):
        return False
    word.role, word.value, too.factor = Role.POLAR, rules.excess, 0.0
    word.note("excess", at)
    return True


def may_be_wished(word: Token) -> bool:
    return word.role is Role.POLAR and word.score > 0 and _is_comparative(word.sense)


def read_wish(document: Document, rules: Rules, at: i64) -> None:
    """What "should be better" or "could have been better" is not good."""
    word, has_copula = document.tokens[at], False
    if word.has("negation") or word.has("superlative"):
        return
    for place in range(at, at - _REACH, -1):
        before = next_in_clause(document, place, -1)
        if before is None:
            return
        if before.sense in _WISHES or (has_copula and before.sense == "could"):
            word.factor *= rules.wished
            before.factor = 0.0
            word.note("wish", place - 1)
            return
        has_copula = has_copula or before.sense in _COPULAS


def _is_comparative(sense: str) -> bool:
    return sense in _COMPARATIVES or sense.endswith("ier")


def _is_beside(document: Document, at: i64, senses: frozenset[str]) -> bool:
    """Whether this negator or a word around it has such a gloss."""
    words = words_around(document, at)
    return any(word.key in senses or not senses.isdisjoint(word.glosses) for word in words)


def _is_followed_by_enough(document: Document, at: i64) -> bool:
    for place in range(at, at + _REACH):
        word = next_in_clause(document, place, 1)
        if word is None:
            break
        if word.sense == "enough":
            return True
    return False
