"""How the user's texts use each word: how often, in what company, and an example."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sentiglot.reading.document import WORD_ROLES, Role, Token
from sentiglot.scoring.scorer import Scorer

# An example is best about this long, and shows at most so many characters on each side of the word.
_EXAMPLE_LENGTH, _AROUND = 70, 80
# A word's company counts as neutral until more than a few texts say otherwise.
_IMAGINED_TEXTS = 5
# In a very small file every word would seem to be a common one.
_FEWEST_TEXTS = 200


@dataclass(slots=True)
class Usage:
    """How many texts have a word, and which share of all texts that is.

    `company` is the mean score of the rest of those texts, less that of all texts.
    """

    texts: int = 0
    share: float = 0.0
    company: float = 0.0
    example: str = ""


def read_usage(scorer: Scorer, texts: Iterable[str]) -> dict[str, Usage]:
    """By term. It holds one text at a time, so memory grows only with the number of words."""
    method, found = scorer.method("weighted").method, dict[str, Usage]()
    count = 0
    for text in texts:
        count += 1
        document = scorer.reader.read(text)
        total = method.judge(document).total
        scale = scorer.vocabulary.rules.gain / math.sqrt(len(document.tokens) or 1)
        words = {_term(token): token for token in _words(document.tokens)}
        for term, token in words.items():
            if (usage := found.get(term)) is None:
                usage = found[term] = Usage()
            usage.texts += 1
            usage.company += math.tanh(scale * (total - token.worth))
            if not usage.example or _unfitness(document.text) < _unfitness(usage.example):
                usage.example = _excerpt(document.text, token)
    uses = sum(usage.texts for usage in found.values())
    mean = sum(usage.company for usage in found.values()) / (uses or 1)
    for usage in found.values():
        usage.share = usage.texts / max(count, _FEWEST_TEXTS)
        usage.company = (usage.company - mean * usage.texts) / (usage.texts + _IMAGINED_TEXTS)
    return found


def _words(tokens: list[Token]) -> Iterator[Token]:
    """Those of a hashtag are left out, since they are mostly names and pieces of names."""
    hashtag_end = 0
    for token in tokens:
        if token.role is Role.HASHTAG:
            hashtag_end = token.end
        elif token.role in WORD_ROLES and token.start >= hashtag_end:
            yield token


def _term(token: Token) -> str:
    """A phrase is asked about as a whole, and a word as it is written."""
    entry = token.entry if token.starts_phrase else None
    return entry.term if entry and entry.kind == "phrase" else token.key


def _unfitness(text: str) -> int:
    return abs(len(text) - _EXAMPLE_LENGTH)


def _excerpt(text: str, token: Token) -> str:
    start, end = max(token.start - _AROUND, 0), min(token.end, token.start + _AROUND) + _AROUND
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
