"""All the terms that a language's texts are matched against."""

import math
from collections.abc import Mapping
from typing import Final

from mypy_extensions import i64

from sentiglot.entries import Entries
from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.reading.document import Role, Token
from sentiglot.reading.grammar import Grammar
from sentiglot.reading.index import Index, phrases_among, pieces_of, table_of_phrases
from sentiglot.reading.ngrams import NgramModel
from sentiglot.reading.rules import Rules
from sentiglot.reading.table import MISSING, hash_of
from sentiglot.text.tokens import is_unspaced, kind_of, term_of


class Vocabulary:
    """The user's overrides, then the language's own entries, then the shared emoji and English.

    `Vocabulary.of` makes one.
    """

    def __init__(
        self,
        language: str,
        rules: Rules,
        backoff: "Backoff | None",
        own: Index,
        shared: "Vocabulary | None",
        overrides: dict[str, Entry],
        corrected_grammar: dict[str, tuple[str, str]],
    ) -> None:
        self.language = language
        self.rules: Final = rules
        self.backoff: Final = backoff
        self.own: Final = own
        self.shared: Final = shared
        self.overrides = overrides
        self._overriding: Final = Index(Entries.of(overrides.values())) if overrides else None
        self._corrected_grammar = corrected_grammar
        self.grammar: Final = Grammar(rules, own, corrected_grammar)
        lent = shared.own if shared else None
        indexes = [index for index in (self._overriding, own, lent) if index is not None]
        self.words = [index.rows for index in indexes]
        added = [term for term in [*self.grammar.terms, *overrides] if is_unspaced(term)]
        self.added_pieces = pieces_of(added)
        phrases = [phrase for index in indexes for phrase in index.phrases]
        self.phrases: Final = table_of_phrases(phrases + phrases_among(self.grammar.terms))

    @classmethod
    def of(cls, lexicon: Lexicon, shared: "Vocabulary | None" = None) -> "Vocabulary":
        model = lexicon.models.get("backoff")
        return Vocabulary(
            lexicon.language,
            Rules.of(lexicon),
            Backoff(model) if model else None,
            Index(Entries.of(lexicon.entries)),
            shared,
            {},
            {},
        )

    @property
    def entries(self) -> Entries:
        return self.own.entries

    def row(self, term: str) -> int | None:
        """Where the lexicon itself has exactly this term."""
        row = self.own.rows.get(hash_of(term))
        return None if row == MISSING else int(row)

    def with_overrides(
        self, scores: Mapping[str, float | None], grammar: Mapping[str, tuple[str, str]]
    ) -> "Vocabulary":
        """A copy in which these terms have these scores, and these roles and sides in grammar."""
        overrides = dict(self.overrides)
        for text, score in scores.items():
            if not (term := term_of(text, self.language)):
                raise SentiglotError(
                    f"The override {text[:80]!r} holds no word, emoji or emoticon. Remove it."
                )
            row = self.row(term)
            known = Entry(term, 0.0, kind_of(term)) if row is None else self.entries[row]
            overrides[term] = Entry(term, score or 0.0, known.kind, glosses=known.glosses)
        grammar = {**self._corrected_grammar, **grammar}
        return Vocabulary(
            self.language, self.rules, self.backoff, self.own, self.shared, overrides, grammar
        )

    def find(self, token: Token, borrows: bool) -> bool:
        """Gives the token its entry, if there is one: as spelt, without accents, or borrowed."""
        hash_, overriding, own = token.hash, self._overriding, self.own
        if overriding is not None and _override(token, overriding, overriding.rows.get(hash_)):
            return True
        if _take(token, own, own.rows.get(hash_), "exact"):
            return True
        shared = None if self.shared is None else self.shared.own
        if token.role is Role.EMOJI:
            return shared is not None and _take(token, shared, shared.rows.get(hash_), "exact")
        bare = token.bare_hash
        if overriding is not None and _override(token, overriding, overriding.folded_row(bare)):
            return True
        if _take(token, own, own.folded_row(bare), "folded"):
            return True
        if shared is None or not borrows:
            return False
        return _take(token, shared, shared.rows.get(hash_), "english")

    def find_english(self, token: Token) -> bool:
        """Gives the token the entry of the polar English word that it is spelt as, if it is."""
        if self.shared is None or (row := self.shared.own.rows.get(token.hash)) == MISSING:
            return False
        if abs(self.shared.own.scores[row]) < self.rules.polar:
            return False
        _take(token, self.shared.own, row, "english")
        token.value = token.score
        return True

    def is_english_negator(self, token: Token) -> bool:
        """A short one, such as "no", is too often a word of the language itself."""
        if self.shared is None or token.grammar is not None:
            return False
        word = self.shared.grammar.word(token)
        is_clear = len(token.key) > len("no") or token.role is Role.UNKNOWN
        return word is not None and word.role is Role.NEGATOR and is_clear


class Backoff:
    """Guesses the score of a word that has no entry from its character n-grams."""

    def __init__(self, model: Model) -> None:
        self.confidence: float = model.parameters["confidence"]
        self._floor: float = model.parameters["floor"]
        self._ngrams: Final = NgramModel(model)

    def guess(self, key: str) -> float:
        """0 where the guess is too faint to be right more often than wrong."""
        guess = self._ngrams.sums(key)[0]
        if abs(guess) < self._floor:
            return 0.0
        return math.floor(max(-1.0, min(1.0, guess)) * 100 + 0.5) / 100


def _take(token: Token, index: Index, row: i64, via: str) -> bool:
    if row == MISSING:
        return False
    token.index, token.row, token.via, token.score = index, row, via, index.scores[row]
    token.is_name = index.is_name[row] != 0
    return True


def _override(token: Token, index: Index, row: i64) -> bool:
    token.is_overridden = _take(token, index, row, "override")
    return token.is_overridden
