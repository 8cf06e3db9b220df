"""Finding a lexicon's entries by the keys of tokens."""

from collections.abc import Iterable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from sentiglot.entries import KINDS, Entries
from sentiglot.lexicons import NAME, Entry
from sentiglot.reading.table import EMPTY_HASH, MISSING, Table, extend, hash_of, table_of
from sentiglot.text.speller import bare_key
from sentiglot.text.tokens import is_unspaced

# What a table of `pieces_of` says of a string.
BEGINNING: Final = 0
WHOLE: Final = 1
# A few hundred words are most of any text, so their entries stay at hand.
_MOST_ENTRIES_KEPT: Final = 2048


class Index:
    """Leads from the hash of a term to its row among the entries."""

    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        terms: list[str] = entries.terms.all()
        self.rows = table_of(terms)
        self.scores = vec[float](entries.numbers["score"].tolist())
        self.is_strong: bytes = entries.numbers["strong"].tobytes()
        self.is_name: bytes = entries.have_source(NAME).tobytes()
        self.phrase_starts = phrase_starts(terms)
        self.run_pieces = pieces_of([term for term in terms if is_unspaced(term)])
        subwords = (entries.numbers["kind"] == KINDS.index("subword")).nonzero()[0].tolist()
        self.subwords = pieces_of([terms[row] for row in subwords]) if subwords else None
        self._accented = _by_bare_spelling(terms, entries.numbers["support"].tolist())
        self._kept: dict[int, Entry] = {}
        # `variants.variants_of` keeps its tables here, so that they live as long as the lexicon.
        self.variants: object = None

    def folded_row(self, bare_hash: i64) -> i64:
        """The term that has this bare spelling. One that is itself spelt so goes first."""
        row = self.rows.get(bare_hash)
        return self._accented.get(bare_hash) if row == MISSING else row

    def entry(self, row: int) -> Entry:
        if (entry := self._kept.get(row)) is None:
            if len(self._kept) >= _MOST_ENTRIES_KEPT:
                self._kept.clear()
            entry = self._kept[row] = self.entries[row]
        return entry


def phrase_starts(terms: Iterable[str]) -> set[str]:
    """The beginnings of the phrases in whole words, with their accents and without.

    >>> sorted(phrase_starts(["ras le bol", "à part", "joie"]))
    ['a', 'ras', 'ras le', 'à']
    """
    starts: set[str] = set()
    for term in terms:
        while " " in term:
            term = term.rpartition(" ")[0]
            starts.update((term, bare_key(term)))
    return starts


def pieces_of(terms: list[str]) -> Table:
    """Has WHOLE for each term, and BEGINNING for each of their other beginnings."""
    table = Table(sum(map(len, terms)))
    for term in terms:
        hash_: i64 = EMPTY_HASH
        for letter in term:
            hash_ = extend(hash_, ord(letter))
            table.put(hash_, max(table.get(hash_), i64(BEGINNING)))
        table.put(hash_, WHOLE)
    return table


def _by_bare_spelling(terms: list[str], supports: list[int]) -> Table:
    """Where several accented terms have one bare spelling, it leads to the best attested."""
    rows: dict[str, int] = {}
    for row, term in enumerate(terms):
        bare = bare_key(term)
        if bare != term and supports[row] >= supports[rows.get(bare, row)]:
            rows[bare] = row
    table = Table(len(rows))
    for bare, row in rows.items():
        table.put(hash_of(bare), row)
    return table
