"""A negator turns the word that it acts on around."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.clauses import next_in_clause, words_around
from sentiglot.reading.degree import is_superlative
from sentiglot.reading.document import Document, Role, Token
from sentiglot.reading.rules import Rules
from sentiglot.reading.vocabulary import Vocabulary

# "Barely" and a borrowed English "not" act only on a word close by.
_SHORT_REACH: Final = 2
# Where a negator reaches no polar word, it takes one that is at least this strong.
_FAINTEST: Final = 0.14
# People say "hardly" and "poco" of what would be good, so there less will do.
_FAINTEST_AFTER_NEAR: Final = 0.08
# These English grammar words are found among a word's glosses, and so in any language.
# A negator reaches far in "I don't think that the design is good" and "none of the rooms is good".
_THINKING: Final = frozenset(["think", "thinks", "believe", "believes"])
_SUBJECTS: Final = frozenset(["none", "nobody"])
_LONG_REACH: Final = 9
# It reaches no further than these: "I can't believe how good it is".
_BARRIERS: Final = frozenset(["how", "because"])
_NONE: Final = -1
# At this strength only a desirable word, such as "recommend", is taken beside the polar ones.
_NEARLY_POLAR: Final = 0.249


def negate(document: Document, vocabulary: Vocabulary, at: i64) -> None:
    """Applies the negator or near-negator with this number."""
    token, rules = document.tokens[at], vocabulary.rules
    if _is_cancelled(document, at):
        token.factor = 0.0
    elif (place := _target(document, vocabulary, at)) != _NONE:
        word, token.factor = document.tokens[place], 0.0
        if is_superlative(document, at, place):
            _stress(word, rules, at)
        else:
            turn(word, vocabulary, at, is_beside=abs(place - at) == 1)
    elif token.role is Role.NEGATOR:
        # One that reaches no word counts as a little negative itself.
        token.value = rules.lone_negator
        token.note("negator")


def negate_english(document: Document, vocabulary: Vocabulary, at: i64) -> None:
    """An English negator inside another language acts only on an English word."""
    for place in range(at, at + _SHORT_REACH):
        word = next_in_clause(document, place, 1)
        if word is None:
            return
        if not word.is_overridden and vocabulary.find_english(word):
            document.tokens[at].factor = 0.0
            turn(word, vocabulary, at)
            return


def turn(word: Token, vocabulary: Vocabulary, cause: i64, is_beside: bool = False) -> None:
    """Two negators of one word agree, as in French "ne ... pas", and do not cancel out."""
    if word.has("negation") or word.has("superlative"):
        return
    rules = vocabulary.rules
    if word.value > 0 or vocabulary.grammar.is_desirable(word):
        if not word.is_overridden:
            word.value = max(word.value, rules.least_negated)
        word.factor *= rules.negated_positive
    elif is_beside and word.score <= -rules.polar and not word.is_overridden:
        word.factor *= min(rules.negated_negative, rules.least_relief / word.value)
    else:
        word.factor *= rules.negated_negative
    word.role = Role.POLAR
    word.note("negation", cause)


def is_negatable(word: Token, vocabulary: Vocabulary, least: float = _FAINTEST) -> bool:
    """Whether negating the word would say something, though it is not polar."""
    if word.role is not Role.KNOWN and word.role is not Role.UNKNOWN:
        return False
    if least < vocabulary.rules.polar and vocabulary.grammar.is_desirable(word):
        return True
    return word.score >= least or -word.score >= max(least, _FAINTEST)


def _is_cancelled(document: Document, at: i64) -> bool:
    """A negator and the near-negator after it undo each other, as in "never fails to impress"."""
    token = document.tokens[at]
    step: i64 = -1 if token.role is Role.NEAR_NEGATOR else 1
    other = next_in_clause(document, at, step)
    return other is not None and other.role is (Role.NEGATOR if step < 0 else Role.NEAR_NEGATOR)


def _stress(word: Token, rules: Rules, cause: i64) -> None:
    if not word.has("superlative") and not word.has("negation"):
        if not word.is_overridden and 0 <= word.value < rules.least_negated:
            word.value = rules.least_negated
        word.role = Role.POLAR
        word.note("superlative", cause)


def _target(document: Document, vocabulary: Vocabulary, at: i64) -> i64:
    """The nearest polar word on the negator's side, ahead first; or else the nearest faint one."""
    token, rules = document.tokens[at], vocabulary.rules
    negator = token.grammar
    assert negator
    is_near = token.role is Role.NEAR_NEGATOR
    ahead: i64 = _SHORT_REACH if is_near else rules.reach_ahead
    behind: i64 = _SHORT_REACH if is_near else rules.reach_behind
    ahead, behind = ahead if negator.may_precede else 0, behind if negator.may_follow else 0
    place = _nearest(document, vocabulary, at, 1, ahead, rules.polar)
    if place == _NONE and not is_near and _reaches_far(document, at):
        place = _nearest(document, vocabulary, at, 1, _LONG_REACH, rules.polar)
    # In "leider nicht zu empfehlen", what is desirable goes before the polar word behind.
    if place == _NONE and behind:
        place = _nearest(document, vocabulary, at, 1, ahead, _NEARLY_POLAR)
    if place == _NONE:
        place = _nearest(document, vocabulary, at, -1, behind, rules.polar)
    faint = _FAINTEST_AFTER_NEAR if is_near else _FAINTEST
    if place == _NONE:
        place = _nearest(document, vocabulary, at, 1, ahead, faint)
    return _nearest(document, vocabulary, at, -1, behind, faint) if place == _NONE else place


def _reaches_far(document: Document, at: i64) -> bool:
    if not _SUBJECTS.isdisjoint(document.tokens[at].glosses):
        return True
    words = words_around(document, at)
    return any(word.sense in _THINKING or word.key in _THINKING for word in words)


def _nearest(
    document: Document, vocabulary: Vocabulary, at: i64, step: i64, reach: i64, least: float
) -> i64:
    """Other grammar words and the rest of a phrase do not use up the reach."""
    for _ in range(2 * reach + 2):
        word = next_in_clause(document, at, step)
        if word is None or reach == 0:
            break
        at += step
        if word.role is Role.POLAR or is_negatable(word, vocabulary, least):
            return at
        if word.sense in _BARRIERS:
            break
        if word.grammar is None and word.role is not Role.PHRASE_REST:
            reach -= 1
    return _NONE
