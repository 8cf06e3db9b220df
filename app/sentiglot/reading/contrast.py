"""In "A but B" and in "although A, B", A yields and B leads."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.clauses import ends_sentence, next_in_clause
from sentiglot.reading.document import Document, Role
from sentiglot.reading.rules import Rules

# A conjunction acts on so many tokens to either side at most, which keeps time linear.
_FARTHEST: Final = 40
_FAINTEST_LEADING: Final = 0.15


def contrast(document: Document, rules: Rules, at: i64) -> None:
    """Applies the word such as "but" with this number. Opening a sentence, it answers the last."""
    first = _sentence_start(document, max(at - 1, i64(0)))
    end = _sentence_end(document, at)
    is_affix = document.tokens[at].ends_in_contrast
    if end - at > 1 and (at > 0 or is_affix):
        _weigh(document, first, at + 1 if is_affix else at, rules.yielding, "contrast", at)
        _weigh(document, at + 1, end, rules.leading, "contrast", at)
        if not is_affix:
            document.tokens[at].factor = 0.0


def concede(document: Document, rules: Rules, at: i64) -> None:
    """Applies the word such as "although" or "despite" with this number."""
    conjunction = document.tokens[at].grammar
    assert conjunction
    first, end = _sentence_start(document, at), _sentence_end(document, at)
    if conjunction.may_precede:
        start, stop = at, _clause_edge(document, at, 1) + 1
        # With no comma, as in "Despite the rain we had fun", it holds one opinion only.
        if start == first and stop >= end - 1:
            stop = _after_first_opinion(document, at, stop)
    else:
        start, stop = _clause_edge(document, at, -1), at + 1
    if stop - start > 1 and (start > first or stop < end):
        _weigh(document, start, stop, rules.yielding, "concession", at)
        _weigh(document, first, start, rules.leading, "concession", at)
        _weigh(document, stop, end, rules.leading, "concession", at)


def _weigh(document: Document, first: i64, end: i64, weight: float, rule: str, cause: i64) -> None:
    """A token yields or leads once. Yielding goes first, as the middle of "A but B but C" does."""
    for at in range(first, end):
        token = document.tokens[at]
        # A leading clause must not make an opinion of its faint words.
        if weight > 1 and abs(token.value) < _FAINTEST_LEADING:
            continue
        if token.clause_weight == 1 or weight < token.clause_weight:
            token.factor *= weight / token.clause_weight
            token.clause_weight = weight
            if token.value != 0:
                token.note(rule, cause)


def _sentence_start(document: Document, at: i64) -> i64:
    first = at
    while first > max(at - _FARTHEST, i64(0)):
        if ends_sentence(document, document.tokens[first - 1]):
            break
        first -= 1
    return first


def _sentence_end(document: Document, at: i64) -> i64:
    end = at + 1
    while end < min(at + _FARTHEST, i64(len(document.tokens))):
        if ends_sentence(document, document.tokens[end]):
            break
        end += 1
    return end


def _clause_edge(document: Document, at: i64, step: i64) -> i64:
    """The number of the clause's last token in that direction."""
    for _ in range(_FARTHEST):
        if next_in_clause(document, at, step) is None:
            break
        at += step
    return at


def _after_first_opinion(document: Document, first: i64, end: i64) -> i64:
    """An opinion that is the sentence's only one belongs to its main part."""
    opinions = [at for at in range(first, end) if document.tokens[at].role is Role.POLAR]
    return opinions[0] + 1 if len(opinions) > 1 else first
