"""A language's quality card: how its lexicon does on text that its build did not see."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from app.lexicon import Lexicon
from app.scoring.scorer import Scorer

_FEWEST_PAIRS = 30
_GENERAL = ("parallel", "wordlist", "encoder")
# The least agreement for each grade. docs/quality.md says what each grade did on tweets.
_GRADES = {"good": 0.72, "fair": 0.6}


def quality_card(
    lexicon: Lexicon,
    about: Mapping[str, Any],
    held_out: Sequence[tuple[str, str]],
    shared: Scorer,
    english: Scorer,
) -> dict[str, Any]:
    """`agreement` is the correlation of a text's `weighted` score with its English original's."""
    scorer = Scorer(lexicon, shared)
    agreement = None
    if len(held_out) >= _FEWEST_PAIRS:
        sides = zip((english, scorer), zip(*held_out, strict=True), strict=True)
        scores = np.array([one.reader.totals(texts)["score"] for one, texts in sides]).T
        agreement = (
            round(float(np.corrcoef(scores.T)[0, 1]), 3) if scores.std(axis=0).all() else 0.0
        )
    kinds = {source["kind"] for source in about["sources"]}
    polar = scorer.vocabulary.rules.polar
    return {
        "grade": "good" if lexicon.language == "eng" else grade(agreement, kinds),
        "agreement": agreement,
        "held_out_texts": len(held_out),
        "polar_entries": sum(abs(entry.score) >= polar for entry in lexicon.entries),
        "bible_only": kinds.isdisjoint(_GENERAL) and "bible" in kinds,
    }


def grade(agreement: float | None, kinds: set[str]) -> str:
    """Agreement on verses says nothing of everyday words, so a Bible alone is weak at best.

    >>> grade(0.8, {"bible", "encoder"}), grade(0.8, {"parallel"}), grade(0.8, {"bible"})
    ('good', 'fair', 'weak')
    """
    if agreement is None:
        return "unmeasured"
    if "encoder" in kinds and agreement >= _GRADES["good"]:
        return "good"
    return "fair" if agreement >= _GRADES["fair"] and not kinds.isdisjoint(_GENERAL) else "weak"
