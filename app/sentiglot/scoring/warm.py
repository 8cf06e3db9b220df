"""Compiles the tokeniser and the reader, or loads them from Numba's cache."""

from sentiglot.lexicon import DEFAULT_LEXICON, SHARED_LANGUAGE, Entry, Lexicon
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.detect import Detector
from sentiglot.text.tokens import scan


def warm() -> None:
    """Calls each compiled function once, so that no request has to wait for it."""
    scorer = Scorer(Lexicon(SHARED_LANGUAGE, DEFAULT_LEXICON, [Entry("é", 1.0)]))
    scorer.lookup("e")
    scan("e", SHARED_LANGUAGE)


if __name__ == "__main__":
    warm()
    # A worker loads this after it has started.
    Detector(())
