"""From a speaker's answers to corrections of the words and of their other forms."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from sentiglot.formats.review_sheet import Answer
from sentiglot.lexicons import Lexicon
from sentiglot.review.forms import FormFinder
from sentiglot.scoring.scorer import Scorer


class Corrections(NamedTuple):
    """The new score of each term, and for those that are other forms, the word that they follow."""

    scores: dict[str, float]
    forms: dict[str, str]


def corrections_from(
    answers: Sequence[Answer], lexicon: Lexicon, settled: Collection[str] = ()
) -> Corrections:
    """`settled` are terms that were corrected before. Only an answer of their own changes them."""
    # A plain list of scores needs neither of these, and they take a second to make.
    scorer = cache(lambda: Scorer(lexicon))
    finder = cache(lambda: FormFinder(scorer().vocabulary))

    def now(term: str) -> float | None:
        return scorer().lookup(term).score

    def new_score(answer: Answer, term: str) -> float:
        """The answer "positive" takes nothing from a word that is very positive already."""
        if answer.is_exact or (score := now(term) or 0.0) * answer.score <= 0:
            return answer.score
        return max(score, answer.score, key=abs)

    scores = {answer.term: new_score(answer, answer.term) for answer in answers}
    claims: defaultdict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        for form in finder().forms(answer.term) if answer.forms is None else answer.forms:
            if form not in scores and form not in settled:
                claims[form].append(answer)
    forms = {}
    for form, (first, *others) in claims.items():
        # A form that might belong to a positive word or to a negative one is left alone.
        is_clear = all(sign_of(other.score) == sign_of(first.score) for other in others)
        if is_clear and (score := new_score(first, form)) != now(form):
            scores[form], forms[form] = score, first.term
    return Corrections(scores, forms)


def sign_of(score: float) -> int:
    return (score > 0) - (score < 0)
