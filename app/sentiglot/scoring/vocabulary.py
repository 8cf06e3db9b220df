"""A lexicon compiled for matching: its entries as rows, and a table that leads to them."""

import copy
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from sentiglot.entries import KINDS, Entries
from sentiglot.errors import SentiglotError
from sentiglot.lexicon import NAME, Entry, Lexicon
from sentiglot.scoring import codes
from sentiglot.scoring.hashing import Integers, hashed, slots_of
from sentiglot.scoring.ngrams import ngram_tables
from sentiglot.scoring.rules import Rules
from sentiglot.text.alphabet import alphabet_of
from sentiglot.text.normalise import bare
from sentiglot.text.scanner import SPACE
from sentiglot.text.tokens import is_unspaced, kind_of, term_of

Part = tuple[int, Integers, Integers | int]
_SUBWORD = KINDS.index("subword")


class Vocabulary:
    """`shared` lends emoji and English words to a language that lacks them."""

    def __init__(self, lexicon: Lexicon, shared: "Vocabulary | None" = None) -> None:
        self.language = lexicon.language
        self.alphabet = alphabet_of(lexicon.language)
        self.rules = Rules.of(lexicon)
        self.entries: Entries = Entries.of(lexicon.entries)
        self.overrides: dict[str, Entry] = {}
        backoff = lexicon.models.get("backoff")
        self.backoff = backoff.parameters if backoff else None
        self.backoff_tables = ngram_tables(backoff, self.alphabet)
        terms, lent = self.entries.terms.all(), shared.entries if shared else Entries.of([])
        hashes = np.fromiter(map(hash, terms), np.int64, len(terms))
        self._by_hash = np.argsort(hashes)
        self._hashes = hashes[self._by_hash].data
        # The rows of the lexicon come first, then the shared ones, and then any overrides.
        self._tables = [self.entries, lent]
        self.records = np.concatenate([_records(table) for table in self._tables])
        self.entry = _finder(self._tables)
        self.has_subwords = bool((self.entries.numbers["kind"] == _SUBWORD).any())
        words = lent.terms.all()
        self._parts = [
            *self._own_parts(self.entries, terms, 0),
            (codes.SHARED, hashed(words, self.alphabet).whole, len(terms) + np.arange(len(lent))),
            self._phrase_part(words),
            *self._modifier_parts(),
        ]
        self.slots = _slots(self._parts)

    def row(self, term: str) -> int | None:
        """Where the lexicon itself has exactly this term."""
        at = bisect_left(self._hashes, wanted := hash(term))
        is_there = at < len(self._hashes) and self._hashes[at] == wanted
        return self._by_hash.item(at) if is_there else None

    def with_overrides(self, scores: Mapping[str, float | None]) -> "Vocabulary":
        """A copy in which these terms have these scores; None silences a term."""
        given = {}
        for text, score in scores.items():
            if not (term := term_of(text, self.language)):
                raise SentiglotError(
                    f"The override {text[:80]!r} holds no word, emoji or emoticon. Remove it."
                )
            row = self.row(term)
            known = Entry(term, 0.0, kind_of(term)) if row is None else self.entries[row]
            given[term] = Entry(term, score or 0.0, known.kind, glosses=known.glosses)
        changed, added = copy.copy(self), Entries.of(given.values())
        changed.overrides = self.overrides | given
        changed._tables = [*self._tables, added]
        changed.entry = _finder(changed._tables)
        changed.records = np.concatenate([self.records, _records(added, is_override=True)])
        parts = self._own_parts(added, added.terms.all(), len(self.records))
        changed._parts = [*self._parts, *parts]
        changed.slots = _slots(changed._parts)
        return changed

    def _own_parts(self, entries: Entries, terms: list[str], first_row: int) -> list[Part]:
        rows = first_row + np.arange(len(entries))
        exact, plain = (hashed(terms, self.alphabet, bare).whole for bare in (False, True))
        # Of the terms that share a bare spelling the last wins: the one that has no accents, or
        # else the best attested.
        order = np.lexsort([entries.numbers["support"], exact == plain])
        subwords = [terms[at] for at in np.flatnonzero(entries.numbers["kind"] == _SUBWORD)]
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
        roles = {word: code for word, code in plain.items() if self.row(word) is None} | roles
        words = list(filter(None, roles))
        numbers = np.array([roles[word] for word in words], np.int64)
        pieces = self._piece_parts(codes.RUN_PIECE, list(filter(is_unspaced, words)))
        return [(codes.MODIFIER, hashed(words, self.alphabet).whole, numbers), *pieces]


def _slots(parts: Sequence[Part]) -> Integers:
    """A string that is both a term and the beginning of another counts as a term."""
    return slots_of(sorted(parts, key=lambda part: part[2] is not codes.PREFIX))


def _records(entries: Entries, is_override: bool = False) -> codes.Records:
    records = np.zeros(len(entries), codes.ENTRY)
    records["score"] = entries.numbers["score"]
    records["is_strong"] = entries.numbers["strong"]
    records["is_name"] = entries.have_source(NAME)
    records["is_override"] = is_override
    return records


def _finder(tables: Sequence[Entries]) -> Callable[[int], Entry]:
    """Gives the entry in a row. A few hundred words are most of any text, and stay at hand."""

    @lru_cache(1024)
    def entry(row: int) -> Entry:
        for table in tables:
            if row < len(table):
                break
            row -= len(table)
        return table[row]

    return entry
