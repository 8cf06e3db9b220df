"""General-domain embeddings (BPE paper, 3.4), wherever they come from."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sklearn.preprocessing import normalize

from sentiglot.errors import UnavailableError
from sentiglot.formats.packed import naming_faults
from sentiglot.lexicons import Kind
from sentiglot.text.tokens import kind_of, term_of
from sentiglot_pipeline.corpora.frequent import common_words
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.embedding.encoder import DEFAULT_MODEL, Encoder
from sentiglot_pipeline.embedding.segmentation import BOUNDARY
from sentiglot_pipeline.embedding.space import Vectors
from sentiglot_pipeline.embedding.vector_files import read_vectors
from sentiglot_pipeline.embedding.zero_shot import can_bear_meaning

ENCODER = "encoder"

_MARKER = re.compile(r"</?\w+>")
_ENCODED_WORDS = 20_000
_FIX = f"Give {ENCODER!r}, a whole word2vec, fastText or BPEmb file, or a corpus of UTF-8 text."


@dataclass(frozen=True, eq=False)
class Embeddings:
    """Terms with their kinds, those that count as frequent, and a unit vector for any of them."""

    source: Source
    kinds: dict[str, Kind]
    frequent: list[str]
    vectors: Callable[[Sequence[str]], Vectors]


def open_embeddings(name: str | Path, language: str, seed: int = 0) -> Embeddings:
    """`encoder`, `encoder:MODEL`, or a file of word2vec, fastText, GloVe, BPEmb or plain text."""
    kind, _, model = str(name).partition(":")
    if kind == ENCODER:
        return encoded(Encoder(model or DEFAULT_MODEL), _words_to_encode(language))
    path = Path(name)
    with naming_faults(path, _FIX):
        table = read_vectors(path, language, seed)
        return _from_table(table, language, Source(path.name, "embeddings"))


def encoded(encoder: Encoder, terms: Iterable[str]) -> Embeddings:
    """These normalised terms, all taken as frequent. Each is encoded when it is first needed."""
    kinds = {term: kind_of(term) for term in terms}
    return Embeddings(encoder.source, kinds, list(kinds), encoder.vectors)


def _words_to_encode(language: str) -> list[str]:
    if not (terms := common_words(language)[:_ENCODED_WORDS]):
        raise UnavailableError(
            f"wordfreq has no words of {language} to encode. Give a file of embeddings or a corpus."
        )
    return terms


def _from_table(table: Any, language: str, source: Source) -> Embeddings:
    """Files list the commonest word first, so a term's first spelling speaks for it."""
    keys = [key or "" for key in table.index_to_key]
    has_pieces = sum(key.startswith(BOUNDARY) for key in keys) > len(keys) / 10
    rows: dict[str, int] = {}
    kinds: dict[str, Kind] = {}
    for row, key in enumerate(keys):
        term = term_of(key, language)
        if not term or term[0].isdigit() or _MARKER.fullmatch(key):
            continue
        kind = kind_of(term)
        if has_pieces and kind == "word":
            # BPEmb does not say where a word ends. A piece too short to match inside other words
            # is kept only if it starts one, and then stands for that word alone.
            if can_bear_meaning(term, "subword"):
                kind = "subword"
            elif not key.startswith(BOUNDARY):
                continue
        if term not in rows or key == BOUNDARY + keys[rows[term]]:
            rows[term], kinds[term] = row, kind
    if not kinds:
        raise ValueError("none of its vectors is of a word")

    def vectors(terms: Sequence[str]) -> Vectors:
        found: Vectors = normalize(table.vectors[[rows[term] for term in terms]])
        return found

    # The paper's frequent words are the first half of the vocabulary.
    return Embeddings(source, kinds, list(kinds)[: (len(kinds) + 1) // 2], vectors)
