"""A negator turns the word that it acts on around."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.clauses import next_in_clause
from sentiglot.reading.document import Document, Role, Token
from sentiglot.reading.vocabulary import Vocabulary

# "Barely" and a borrowed English "not" act only on a word close by.
_SHORT_REACH: Final = 2
# Where a negator reaches no polar word, it takes one that is at least this strong.
_FAINTEST: Final = 0.14
# People say "hardly" and "poco" of what would be good, so there less will do.
_FAINTEST_AFTER_NEAR: Final = 0.08


def negate(document: Document, vocabulary: Vocabulary, at: i64) -> None:
    """Applies the negator or near-negator with this number."""
    token, rules = document.tokens[at], vocabulary.rules
    word = _target(document, vocabulary, at)
    if word is not None:
        token.factor = 0.0
        turn(word, vocabulary, at)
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


def turn(word: Token, vocabulary: Vocabulary, cause: i64) -> None:
    """Two negators of one word agree, as in French "ne ... pas", and do not cancel out."""
    if word.has("negation"):
        return
    rules = vocabulary.rules
    if word.value > 0 or vocabulary.grammar.is_desirable(word):
        if not word.is_overridden:
            word.value = max(word.value, rules.least_negated)
        word.factor *= rules.negated_positive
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


def _target(document: Document, vocabulary: Vocabulary, at: i64) -> Token | None:
    """The nearest polar word on the negator's side, ahead first; or else the nearest faint one."""
    token, rules = document.tokens[at], vocabulary.rules
    negator = token.grammar
    assert negator
    is_near = token.role is Role.NEAR_NEGATOR
    ahead: i64 = _SHORT_REACH if is_near else rules.reach_ahead
    behind: i64 = _SHORT_REACH if is_near else rules.reach_behind
    for least in (rules.polar, _FAINTEST_AFTER_NEAR if is_near else _FAINTEST):
        if negator.may_precede and (word := _nearest(document, vocabulary, at, 1, ahead, least)):
            return word
        if negator.may_follow and (word := _nearest(document, vocabulary, at, -1, behind, least)):
            return word
    return None


def _nearest(
    document: Document, vocabulary: Vocabulary, at: i64, step: i64, reach: i64, least: float
) -> Token | None:
    """Other grammar words and the rest of a phrase do not use up the reach."""
    for _ in range(2 * reach + 2):
        word = next_in_clause(document, at, step)
        if word is None or reach == 0:
            break
        if word.role is Role.POLAR or is_negatable(word, vocabulary, least):
            return word
        at += step
        if word.grammar is None and word.role is not Role.PHRASE_REST:
            reach -= 1
    return None
