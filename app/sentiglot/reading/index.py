"""Finding a lexicon's entries by the keys of tokens."""

from collections.abc import Iterable
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from sentiglot.entries import KINDS, Entries
from sentiglot.lexicons import NAME
from sentiglot.reading.table import (
    EMPTY_HASH,
    MISSING,
    Table,
    extend,
    hashes_of,
    table_of,
)
from sentiglot.text.speller import has_accent
from sentiglot.text.tokens import is_unspaced

# What a table of `pieces_of` or `table_of_phrases` says of a string.
BEGINNING: Final = 0
WHOLE: Final = 1
# A few thousand words are most of any text, so their glosses stay at hand.
_MOST_GLOSSES_KEPT: Final = 8192


class Index:
    """Leads from the hash of a term to its row among the entries."""

    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        terms: list[str] = entries.terms.all()
        self.rows: Final = table_of(terms)
        self.scores: Final = vec[float](entries.numbers["score"].copy())
        self.is_strong: bytes = entries.numbers["strong"].tobytes()
        self.is_name: Final[bytes] = entries.have_source(NAME).tobytes()
        self.phrases = phrases_among(terms)
        self.run_pieces = pieces_of([term for term in terms if is_unspaced(term)])
        subwords = (entries.numbers["kind"] == KINDS.index("subword")).nonzero()[0].tolist()
        self.subwords = pieces_of([terms[row] for row in subwords]) if subwords else None
        self._accented: Final = _by_bare_spelling(terms, entries.numbers["support"].tolist())
        self._glosses: dict[int, tuple[str, ...]] = {}
        # `variants.variants_of` keeps its tables here, so that they live as long as the lexicon.
        self.variants: object = None

    def folded_row(self, bare_hash: i64) -> i64:
        """The term that has this bare spelling. One that is itself spelt so goes first."""
        row = self.rows.get(bare_hash)
        return self._accented.get(bare_hash) if row == MISSING else row

    def glosses(self, row: int) -> tuple[str, ...]:
        if (glosses := self._glosses.get(row)) is not None:
            return glosses
        if len(self._glosses) >= _MOST_GLOSSES_KEPT:
            self._glosses.clear()
        self._glosses[row] = self.entries.glosses_at(row)
        return self._glosses[row]


def phrases_among(terms: Iterable[str]) -> list[vec[i64]]:
    """Each term of several words, as the hashes of its words without their accents."""
    phrases: list[vec[i64]] = []
    for term in terms:
        if " " in term:
            hashes = vec[i64]()
            for word in term.split(" "):
                hashes = append(hashes, hashes_of(word)[1])
            phrases.append(hashes)
    return phrases


def table_of_phrases(phrases: list[vec[i64]]) -> Table:
    """As `pieces_of`, but a phrase grows by a word at a time, and has at least two."""
    table = Table(sum([len(words) for words in phrases]))
    for words in phrases:
        hash_ = extend(EMPTY_HASH, words[0])
        for at in range(1, len(words)):
            hash_ = extend(hash_, words[at])
            table.put(hash_, max(table.get(hash_), i64(BEGINNING)))
        table.put(hash_, WHOLE)
    return table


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
    rows = [row for row, term in enumerate(terms) if has_accent(term)]
    table = Table(len(rows))
    for row in rows:
        bare = hashes_of(terms[row])[1]
        if (other := table.get(bare)) == MISSING or supports[row] >= supports[other]:
            table.put(bare, row)
    return table
