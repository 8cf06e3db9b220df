"""Words as people type them on a keyboard without their letters: "gluecklich", "otimo"."""

from collections.abc import Iterable
from typing import Final

from sentiglot.entries import Entries
from sentiglot.reading.document import Token
from sentiglot.reading.table import MISSING, Table, hash_of, table_of
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_in
from sentiglot.text.speller import bare_key

_UMLAUTS: Final = {"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"}
_SPELT_OUT: Final = str.maketrans(_UMLAUTS)
# A word is taken for its accented twin if that says this much more.
_STRONGER: Final = 0.15


class AccentedTwins:
    """Leads from a spelling to the word that it stands for, where folding accents would not.

    That is so for an umlaut that is spelt out. It is also so where the plain spelling has an entry
    of its own, but one that no parallel text attests and that only guesses, more faintly.
    """

    def __init__(self, entries: Entries, rows: Table, grammar_words: Iterable[str]) -> None:
        scores: list[float] = entries.numbers["score"].tolist()
        supports: list[int] = entries.numbers["support"].tolist()
        twins = {_spelt_out(word): word for word in grammar_words if _has_umlaut(word)}
        terms: list[str] = entries.terms.all()
        for row, term in enumerate(terms):
            if _has_umlaut(term):
                plain = _spelt_out(term)
                own = rows.get(hash_of(plain))
                if own == MISSING or _outweighs(row, own, scores, supports):
                    twins.setdefault(plain, term)
            if supports[row] > 0 and abs(scores[row]) >= _STRONGER:
                plain = bare_key(term)
                own = rows.get(hash_of(plain))
                if own != MISSING and _outweighs(row, own, scores, supports):
                    twins.setdefault(plain, term)
        # Most words are the lexicon's and have no twin, which this tells without a search.
        with_twin = {rows.get(hash_of(plain)) for plain in twins}
        self._rows_with_twin = bytes([row in with_twin for row in range(len(terms))])
        self._numbers = table_of([*twins])
        self._words: list[str] = [*twins.values()]

    def twin_of(self, word: Token) -> str:
        """The accented word that a matched token stands for, or ""."""
        if word.via == "exact" and not self._rows_with_twin[word.row]:
            return ""
        number = self._numbers.get(word.hash)
        return "" if number == MISSING else self._words[number]


def _spelt_out(word: str) -> str:
    return bare_key(word.translate(_SPELT_OUT))


def _has_umlaut(word: str) -> bool:
    return classes_in(word) & c.ACCENTED != 0 and any(letter in word for letter in _UMLAUTS)


def _outweighs(row: int, plain: int, scores: list[float], supports: list[int]) -> bool:
    is_guess = supports[plain] == 0 and supports[row] > 0
    return is_guess and abs(scores[row]) - abs(scores[plain]) >= _STRONGER
