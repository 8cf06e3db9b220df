"""Cutting a text into clauses, and choosing those that speak of a target."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, takewhile

from sentiglot.passages.sentences import Span, trimmed
from sentiglot.reading.document import WORD_ROLES, Document, Role, Token

# A longer stretch without punctuation is cut, so that a target's passage stays short.
_MOST_TOKENS = 60
# How many clauses away an opinion may stand, and the most words beside a target in a list.
_REACH, _LONGEST_LISTED = 4, 1
# These stay with the clause before them.
_TRAILING = (Role.STOP, Role.EMOJI, Role.POLAR_EMOJI)


@dataclass
class Clause:
    """`sentence` counts the sentences before it, and `side` the words such as "but" too."""

    span: Span
    tokens: list[Token]
    sentence: int
    side: int
    targets: set[str] = field(default_factory=set)

    @property
    def has_opinion(self) -> bool:
        return any(token.is_polar for token in self.tokens)

    @property
    def words(self) -> int:
        """How many it has beside names and grammar words."""
        return sum(token.role in WORD_ROLES for token in self.tokens)

    @property
    def is_bare_opinion(self) -> bool:
        """Such as "but not good", which has no subject of its own."""
        return not self.targets and self.words <= 1 and self.has_opinion


def clauses_of(
    document: Document, sentences: Sequence[Span], mentions: Mapping[str, Sequence[Span]]
) -> list[Clause]:
    """A clause ends at punctuation, and before a word such as "but". Names give it no tokens."""
    named = sorted((span, target) for target, spans in mentions.items() for span in spans)
    tokens = _outside(document.tokens, [span for span, _ in named]) if named else document.tokens
    token_starts, name_starts = [token.start for token in tokens], [s.start for s, _ in named]
    clauses, side = [], 0

    def names_in(span: Span) -> list[tuple[Span, str]]:
        return named[bisect_left(name_starts, span.start) : bisect_left(name_starts, span.end)]

    for number, sentence in enumerate(sentences):
        own = tokens[
            bisect_left(token_starts, sentence.start) : bisect_left(token_starts, sentence.end)
        ]
        turned = True
        for span, inside in _cut(document.text, sentence, own):
            side += turned or (bool(inside) and _opens_contrast(inside[0]))
            turned = bool(inside) and (
                inside[0].role is Role.CONCESSION or any(map(_closes_contrast, inside))
            )
            for piece, part in _cut_between_opinions(span, inside, names_in(span)):
                targets = {target for _, target in names_in(piece)}
                if targets or any(token.role is not Role.STOP for token in part):
                    clauses.append(
                        Clause(trimmed(document.text, piece), part, number, side, targets)
                    )
    return clauses


def clauses_about(clauses: Sequence[Clause], addressed: Collection[str]) -> dict[str, list[Span]]:
    """For each target, the clauses that name it and those that go on about it.

    A text speaks of the `addressed` targets, such as a handle at its start, until it names another.
    """
    chosen: defaultdict[str, set[int]] = defaultdict(set)
    for at, clause in enumerate(clauses):
        if clause.targets:
            passage = _passage(clauses, at)
            for target in clause.targets:
                chosen[target].update(passage)
    for target in addressed:
        chosen[target].update(_run(clauses, 0, 1, lambda one: not one.targets, len(clauses)))
    return {target: [clauses[at].span for at in sorted(chosen[target])] for target in chosen}


def _passage(clauses: Sequence[Clause], at: int) -> list[int]:
    """The places of the clauses that speak of the targets which one clause names."""
    own = clauses[at]

    def is_free(clause: Clause) -> bool:
        return clause.side == own.side and not clause.targets

    # "To my delight, the food …". But what stands between two targets may belong to the first.
    before = _run(clauses, at, -1, is_free)
    if (first := at - len(before)) > 0 and clauses[first - 1].side == own.side:
        before = []
    # "The food was cheap, fresh, but bland."
    after = _run(clauses, at, 1, lambda one: one.sentence == own.sentence and one.is_bare_opinion)
    passage = [*before, at, *after]
    if any(clauses[place].has_opinion for place in passage):
        return passage
    # "The food, which came at noon, was awful." In a list, the opinion follows the last target.
    is_listed = own.words <= _LONGEST_LISTED
    following = _run(
        clauses, at, 1, lambda one: one.side == own.side and (is_listed or is_free(one))
    )
    for count, place in enumerate(following, 1):
        if clauses[place].has_opinion:
            return passage + following[:count]
    return passage


def _run(
    clauses: Sequence[Clause],
    at: int,
    step: int,
    fits: Callable[[Clause], bool],
    most: int = _REACH,
) -> list[int]:
    """The places of the clauses next to one, in one direction, for as long as they fit."""
    places = range(at + step, at + step * (most + 1), step)
    return list(takewhile(lambda place: 0 <= place < len(clauses) and fits(clauses[place]), places))


def _outside(tokens: list[Token], spans: list[Span]) -> list[Token]:
    """The tokens that overlap none of the spans, which are sorted."""
    starts, reaches = [span.start for span in spans], [*accumulate((s.end for s in spans), max)]
    return [
        token
        for token in tokens
        if not (before := bisect_left(starts, token.end)) or reaches[before - 1] <= token.start
    ]


def _opens_contrast(token: Token) -> bool:
    """Such as "but" and "although"."""
    return token.role is Role.CONTRAST or (token.role is Role.CONCESSION and _precedes(token))


def _closes_contrast(token: Token) -> bool:
    """Such as Turkish "rağmen", and the Korean ending "지만"."""
    return token.ends_in_contrast or (token.role is Role.CONCESSION and not _precedes(token))


def _precedes(token: Token) -> bool:
    return token.grammar is not None and token.grammar.may_precede


def _cut(text: str, sentence: Span, tokens: list[Token]) -> Iterator[tuple[Span, list[Token]]]:
    start, first = sentence.start, 0
    for at, (last, token) in enumerate(pairwise(tokens), 1):
        if token.role in _TRAILING:
            continue
        if (last.role is Role.STOP and _divides(text, last)) or _closes_contrast(last):
            cut = last.end
        elif _opens_contrast(token) or at - first >= _MOST_TOKENS:
            cut = token.start
        elif token.start - last.end > 2 and (dash := text.find(" - ", last.end, token.start)) > 0:
            cut = dash + len(" -")
        else:
            continue
        yield Span(start, cut), tokens[first:at]
        start, first = cut, at
    yield Span(start, sentence.end), tokens[first:]


def _divides(text: str, stop: Token) -> bool:
    """Within a sentence a full stop ends an abbreviation, and "1,50" or "10:30" is one number."""
    around = text[stop.start - 1 : stop.start] + text[stop.end : stop.end + 1]
    return text[stop.start : stop.end] != "." and not (len(around) == 2 and around.isdecimal())


def _cut_between_opinions(
    span: Span, tokens: list[Token], names: list[tuple[Span, str]]
) -> Iterator[tuple[Span, list[Token]]]:
    """With no comma, as in "great food and awful service", each target may have its own."""
    if len(names) < 2:
        yield span, tokens
        return
    starts, start, first = [token.start for token in tokens], span.start, 0
    sums = [0.0, *accumulate(t.value * t.factor if t.is_polar else 0.0 for t in tokens)]
    for (one, _), (other, _) in pairwise(names):
        low, high = bisect_left(starts, one.end), bisect_left(starts, other.start)
        if one.end > other.start:
            continue
        middle = (low + high) / 2
        cuts = [
            (abs(left - right), -abs(at - middle), at)
            for at in range(low, high + 1)
            if (left := sums[at] - sums[first]) * (right := sums[-1] - sums[at]) < -1e-9
        ]
        if cuts:
            at = max(cuts)[2]
            cut = starts[at] if at < high else other.start
            yield Span(start, cut), tokens[first:at]
            start, first = cut, at
    yield Span(start, span.end), tokens[first:]
