"""Word alignment (alignment paper, 4): how often each term translates each English word."""

import gc
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sentiglot.errors import SentiglotError
from sentiglot.text.tokens import term_of, words
from sentiglot_pipeline.alignment import agreement, hmm
from sentiglot_pipeline.alignment.corpus import Floats, Integers, encode
from sentiglot_pipeline.alignment.phrases import with_phrases
from sentiglot_pipeline.alignment.table import Tally, prune, rows_of, tallies
from sentiglot_pipeline.corpora.model import Bitext, Source

# Raise it when the same bitexts would get other links, which caches must then forget.
VERSION = 1

_LEAST_COUNT = 0.02
_LEAST_SHARE = 0.003
_LONGEST_TERM = 60
# A longer translation in a word list is a definition.
_MOST_WORDS = 4


@dataclass(frozen=True, eq=False)
class Links:
    """What a language's bitexts say, whatever the seeds. Arrays run beside `terms` or `english`.

    `counts` is terms by English words; a row sums to about the part of the term's `frequency` that
    found a counterpart. `support` counts sentences, and `capitalised` is the share of occurrences
    inside a sentence that have a capital. `order` says how often a term, as the translation of an
    English modifier, precedes and follows the word that it acts on.
    """

    language: str
    sources: tuple[Source, ...]
    terms: list[str]
    english: list[str]
    counts: sparse.csr_array
    frequency: Floats
    support: Integers
    capitalised: Floats
    english_frequency: Floats
    english_capitalised: Floats
    order: Floats

    @property
    def is_wordlist(self) -> bool:
        return all(source.kind == "wordlist" for source in self.sources)


@contextmanager
def _without_collection() -> Iterator[None]:
    """Reading makes a great many small lists and no cycles; looking for some doubles its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collection()
def link(bitexts: Sequence[Bitext], language: str, recipe: str = "default") -> Links:
    """Align the bitexts of one language, as one corpus. Word lists alone need no aligning."""
    aligners = {"default": agreement.align, "paper": hmm.align}
    if recipe not in aligners:
        raise SentiglotError(f"There is no recipe {recipe!r}. Use 'default' or 'paper'.")
    if all(bitext.source.kind == "wordlist" for bitext in bitexts):
        return _listed(bitexts, language)
    corpus = encode(bitexts, language, pooled=recipe == "default")
    if not corpus.terms or not corpus.english:
        return _listed(bitexts, language)
    corpus = with_phrases(corpus)
    text, english = tallies(corpus)
    counts, order = aligners[recipe](corpus, text, english)
    return compact(bitexts, language, corpus.terms, corpus.english, counts, text, english, order)


def _listed(bitexts: Sequence[Bitext], language: str) -> Links:
    capitals: dict[str, list[bool]] = {}
    pairs: dict[tuple[str, str], None] = {}
    for bitext in bitexts:
        for english, text in bitext.pairs():
            term, meaning = term_of(text, language), " ".join(words(english, "eng"))
            if term and meaning and max(term.count(" "), meaning.count(" ")) < _MOST_WORDS:
                pairs[term, meaning] = None
                capitals.setdefault(meaning, []).append(english[0].isupper() and " " not in meaning)
    terms, meanings = (Counter(pair[side] for pair in pairs) for side in (0, 1))
    rows, columns = ({word: n for n, word in enumerate(side)} for side in (terms, meanings))
    places = np.array([(rows[term], columns[meaning]) for term, meaning in pairs], np.int32)
    counts = sparse.csr_array(
        (np.ones(len(pairs), np.float32), tuple(places.reshape(-1, 2).T)), (len(rows), len(columns))
    )
    # Translators of lists use capitals at will, so only the English side can tell a name.
    named = np.array([all(capitals[meaning]) for meaning in meanings], np.float32)
    frequency, english_frequency = counts.sum(axis=1), counts.sum(axis=0)
    return compact(
        bitexts,
        language,
        list(terms),
        list(meanings),
        counts,
        Tally(frequency, frequency, counts @ named / frequency),
        Tally(english_frequency, english_frequency, named),
        np.zeros((len(terms), 2), np.float32),
    )


def compact(
    bitexts: Sequence[Bitext],
    language: str,
    terms: list[str],
    english: list[str],
    counts: sparse.csr_array,
    text_tally: Tally,
    english_tally: Tally,
    order: Floats,
) -> Links:
    """Without faint links, numbers and unused words, and in alphabetical order."""
    totals = counts.sum(axis=1)[rows_of(counts)]
    prune(counts, counts.data >= np.maximum(_LEAST_COUNT, _LEAST_SHARE * totals))
    occurring = np.flatnonzero(text_tally.frequency).tolist()
    rows = sorted((n for n in occurring if _is_term(terms[n], language)), key=terms.__getitem__)
    counts = counts[rows]
    columns = sorted(np.unique(counts.indices).tolist(), key=english.__getitem__)
    return Links(
        language,
        tuple(dict.fromkeys(bitext.source for bitext in bitexts)),
        [terms[row] for row in rows],
        [english[column] for column in columns],
        counts[:, columns].sorted_indices().astype(np.float32),
        text_tally.frequency[rows],
        np.maximum(text_tally.support[rows].round(), 1).astype(np.int32),
        text_tally.capitalised[rows],
        english_tally.frequency[columns],
        english_tally.capitalised[columns],
        order[rows],
    )


def _is_term(term: str, language: str) -> bool:
    if len(term) > _LONGEST_TERM or term.isdigit():
        return False
    # Of plain letters, only "xd" and the like are read as something else, an emoticon.
    is_plain = term.isascii() and term.isalpha() and not term.startswith("xd")
    return is_plain or term_of(term, language) == term
