"""A language's quality card: how its lexicon does on text that its build did not see."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sentiglot.lexicons import Lexicon
from sentiglot.releases.merge import GENERAL_KINDS
from sentiglot.scoring.scorer import Scorer

_FEWEST_PAIRS = 30
# The least agreement for each grade. docs/accuracy.md says what each grade did on tweets.
_GRADES = {"good": 0.72, "fair": 0.6}
# Word lists that give fewer polar entries than this do not lift a Bible's grade.
_FEWEST_LISTED = 100


def quality_card(
    lexicon: Lexicon,
    about: Mapping[str, Any],
    held_out: Sequence[tuple[str, str]],
    shared: Scorer,
    english: Scorer,
) -> dict[str, Any]:
    scorer = Scorer(lexicon, shared)
    agreed = agreement(held_out, scorer, english)
    kinds = {source["kind"] for source in about["sources"]}
    polar = [
        entry for entry in lexicon.entries if abs(entry.score) >= scorer.vocabulary.rules.polar
    ]
    listed = sum("wordlist" in entry.sources for entry in polar)
    graded = kinds - {"wordlist"} if "bible" in kinds and listed < _FEWEST_LISTED else kinds
    return {
        "grade": "good" if lexicon.language == "eng" else grade(agreed, graded),
        "agreement": agreed,
        "held_out_texts": len(held_out),
        "polar_entries": len(polar),
        "bible_only": kinds.isdisjoint(GENERAL_KINDS) and "bible" in kinds,
    }


def agreement(held_out: Sequence[tuple[str, str]], scorer: Scorer, english: Scorer) -> float | None:
    """The correlation of the texts' `weighted` scores with those of their English originals."""
    if len(held_out) < _FEWEST_PAIRS:
        return None
    sides = zip((english, scorer), zip(*held_out, strict=True), strict=True)
    scores = np.array(
        [[result.score for result in one.method("weighted").many(texts)] for one, texts in sides]
    )
    return round(float(np.corrcoef(scores)[0, 1]), 3) if scores.std(axis=1).all() else 0.0


def grade(agreement: float | None, kinds: set[str]) -> str:
    """Agreement on verses says nothing of everyday words, so a Bible alone is weak at best.

    >>> grade(0.8, {"bible", "encoder"}), grade(0.8, {"parallel"}), grade(0.8, {"bible"})
    ('good', 'fair', 'weak')
    >>> grade(None, {"wordlist", "seeds"})
    'list'
    """
    if kinds & {"wordlist", "bible", "parallel", "encoder", "texts"} == {"wordlist"}:
        return "list"
    if agreement is None:
        return "unmeasured"
    if "encoder" in kinds and agreement >= _GRADES["good"]:
        return "good"
    knows_everyday_words = not kinds.isdisjoint(GENERAL_KINDS)
    return "fair" if agreement >= _GRADES["fair"] and knows_everyday_words else "weak"
