"""A lexicon compiled for matching: its entries as rows, and a table that leads to them."""

import copy
from collections.abc import Mapping, Sequence

import numpy as np

from app.errors import SentiglotError
from app.lexicon import NAME, Entry, Lexicon
from app.scoring import codes
from app.scoring.hashing import Integers, hashed, slots_of
from app.scoring.ngrams import ngram_tables
from app.scoring.rules import Rules
from app.text.alphabet import alphabet_of
from app.text.normalise import bare
from app.text.scanner import SPACE
from app.text.tokens import is_unspaced, kind_of, term_of

Part = tuple[int, Integers, Integers | int]


class Vocabulary:
    """`shared` lends emoji and English words to a language that lacks them."""

    def __init__(self, lexicon: Lexicon, shared: "Vocabulary | None" = None) -> None:
        self.language = lexicon.language
        self.alphabet = alphabet_of(lexicon.language)
        self.rules = Rules.of(lexicon)
        self.entries = {entry.term: entry for entry in lexicon.entries}
        self.overrides: dict[str, Entry] = {}
        self.backoff = lexicon.models.get("backoff")
        self.backoff_tables = ngram_tables(self.backoff, self.alphabet)
        # Of the terms that share a bare spelling, the best attested comes last, and wins.
        own = sorted(lexicon.entries, key=lambda entry: entry.support)
        lent = list(shared.entries.values()) if shared else []
        self.rows: list[Entry] = [*own, *lent]
        self.records = _records(self.rows)
        self.has_subwords = any(entry.kind == "subword" for entry in own)
        terms = [entry.term for entry in lent]
        self._parts = [
            *self._own_parts(own, 0),
            (codes.SHARED, hashed(terms, self.alphabet).whole, len(own) + np.arange(len(lent))),
            self._phrase_part(terms),
            *self._modifier_parts(),
        ]
        self.slots = _slots(self._parts)

    def with_overrides(self, scores: Mapping[str, float | None]) -> "Vocabulary":
        """A copy in which these terms have these scores; None silences a term."""
        given = {}
        for text, score in scores.items():
            if not (term := term_of(text, self.language)):
                raise SentiglotError(
                    f"The override {text[:80]!r} holds no word, emoji or emoticon. Remove it."
                )
            known = self.entries.get(term) or Entry(term, 0.0, kind_of(term))
            given[term] = Entry(term, score or 0.0, known.kind, glosses=known.glosses)
        changed, added = copy.copy(self), list(given.values())
        changed.overrides = self.overrides | given
        changed.rows = [*self.rows, *added]
        changed.records = np.concatenate([self.records, _records(added, is_override=True)])
        changed._parts = [*self._parts, *self._own_parts(added, len(self.rows))]
        changed.slots = _slots(changed._parts)
        return changed

    def _own_parts(self, entries: Sequence[Entry], first_row: int) -> list[Part]:
        terms, rows = [entry.term for entry in entries], first_row + np.arange(len(entries))
        exact, plain = (hashed(terms, self.alphabet, bare).whole for bare in (False, True))
        # A word that has no accents is itself the best answer for its bare spelling.
        order = np.argsort(exact == plain, kind="stable")
        subwords = [entry.term for entry in entries if entry.kind == "subword"]
        return [
            (codes.EXACT, exact, rows),
            (codes.FOLDED, plain[order], rows[order]),
            self._phrase_part(terms),
            *self._piece_parts(codes.RUN_PIECE, list(filter(is_unspaced, terms))),
            *self._piece_parts(codes.SUBWORD, subwords),
        ]

    def _phrase_part(self, terms: Sequence[str]) -> Part:
        phrases = hashed([term for term in terms if " " in term], self.alphabet, bare=True)
        return (
            codes.PHRASE,
            phrases.running[np.flatnonzero(phrases.points == SPACE) - 1],
            codes.PREFIX,
        )

    def _piece_parts(self, heading: int, terms: Sequence[str]) -> list[Part]:
        pieces = hashed(terms, self.alphabet)
        return [(heading, pieces.running, codes.PREFIX), (heading, pieces.whole, codes.WHOLE)]

    def _modifier_parts(self) -> list[Part]:
        """A modifier is also known by its bare spelling, unless that is another word."""
        rules = self.rules
        roles = dict.fromkeys(rules.contrasts, codes.CONTRAST * codes.SIDE_COUNT)
        for role, sides in (
            (codes.INTENSIFIER, rules.intensifiers),
            (codes.NEGATOR, rules.negators),
        ):
            roles |= {
                word: role * codes.SIDE_COUNT + codes.SIDES[side] for word, side in sides.items()
            }
        plain = {bare(word): code for word, code in roles.items()}
        roles = {word: code for word, code in plain.items() if word not in self.entries} | roles
        words = list(filter(None, roles))
        numbers = np.array([roles[word] for word in words], np.int64)
        pieces = self._piece_parts(codes.RUN_PIECE, list(filter(is_unspaced, words)))
        return [(codes.MODIFIER, hashed(words, self.alphabet).whole, numbers), *pieces]


def _slots(parts: Sequence[Part]) -> Integers:
    """A string that is both a term and the beginning of another counts as a term."""
    return slots_of(sorted(parts, key=lambda part: part[2] is not codes.PREFIX))


def _records(entries: Sequence[Entry], is_override: bool = False) -> codes.Records:
    records = np.zeros(len(entries), codes.ENTRY)
    records["score"] = [entry.score for entry in entries]
    records["is_name"] = [NAME in entry.sources for entry in entries]
    records["is_override"] = is_override
    return records
