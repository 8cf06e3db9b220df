"""General-domain embeddings (BPE paper, 3.4), wherever they come from."""

import itertools
import re
import struct
import tarfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import smart_open
from sklearn.preprocessing import normalize

from app.errors import SentiglotError, UnavailableError
from app.lexicon import Kind
from app.text.tokens import is_unspaced, kind_of, term_of, words
from pipeline.corpora.model import Source
from pipeline.embedding.encoder import DEFAULT_MODEL, Encoder
from pipeline.embedding.segmentation import BOUNDARY, Segmenter
from pipeline.embedding.space import Vectors
from pipeline.embedding.zero_shot import can_bear_meaning

ENCODER = "encoder"

_FASTTEXT = struct.pack("<i", 793712314)
_HEADER = re.compile(rb"\s*\d+\s+\d+ *\r?\n")
_ROW = re.compile(rb"\S+(?:[ \t,;]-?\d[\d.,]*+(?:[eE][-+]?\d+)?+){2,}+\s*")
_MARKER = re.compile(r"</?\w+>")
_HEAD_BYTES = 1 << 16
_ENCODED_WORDS = 20_000
_LEAST_COUNT = 3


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
    try:
        table = _read(path, language, seed)
    except (OSError, EOFError, ValueError, struct.error, tarfile.TarError) as error:
        raise SentiglotError(
            f"{path} cannot be read ({str(error)[:200]}). Give {ENCODER!r}, a whole word2vec, "
            "fastText or BPEmb file, or a corpus of UTF-8 text."
        ) from None
    return _from_table(table, language, Source(path.name, "embeddings"))


def encoded(encoder: Encoder, terms: Iterable[str]) -> Embeddings:
    """These normalised terms, all taken as frequent. Each is encoded when it is first needed."""
    kinds = {term: kind_of(term) for term in terms}
    return Embeddings(encoder.source, kinds, list(kinds), encoder.vectors)


def _words_to_encode(language: str) -> list[str]:
    from pipeline.merging.vocabulary import common_words

    if not (terms := common_words(language)[:_ENCODED_WORDS]):
        raise UnavailableError(
            f"wordfreq has no words of {language} to encode. Give a file of embeddings or a corpus."
        )
    return terms


def _read(path: Path, language: str, seed: int) -> Any:
    """gensim's table of vectors. The content tells the formats apart: they share their endings."""
    from gensim.models import KeyedVectors, fasttext

    if path.name.endswith(".tar.gz"):
        with tarfile.open(path) as archive, TemporaryDirectory() as folder:
            archive.extractall(folder, filter="data")
            (inner,) = (file for file in Path(folder).rglob("*") if file.is_file())
            return _read(inner, language, seed)
    local = str(path.resolve())
    with smart_open.open(local, "rb") as file:
        head = file.read(_HEAD_BYTES)
    if head.startswith(_FASTTEXT):
        return fasttext.load_facebook_vectors(local)
    is_row = [bool(_ROW.fullmatch(line)) for line in head.splitlines()[:20] if line.strip()]
    if _HEADER.match(head):
        # word2vec cuts long words in the middle of a character.
        binary = not any(is_row)
        return KeyedVectors.load_word2vec_format(local, binary=binary, unicode_errors="ignore")
    if is_row[:1] == [True]:
        return KeyedVectors.load_word2vec_format(local, no_header=True)
    if 2 * sum(is_row) > len(is_row):
        raise ValueError("it holds vectors, but line 1 is not their count and length")
    return _train(local, language, seed)


def _train(corpus: str, language: str, seed: int) -> Any:
    """Skip-gram on a raw corpus, as the paper did for Hiligaynon. BPE cuts unspaced scripts."""
    from gensim.models import Word2Vec

    def lines() -> Iterator[list[str]]:
        with smart_open.open(corpus, encoding="utf-8-sig") as file:
            yield from (words(line, language) for line in file)

    counts = Counter(itertools.chain.from_iterable(lines()))
    runs = {word: count for word, count in counts.items() if is_unspaced(word)}
    pieces = dict(zip(runs, map(" ".join, Segmenter(runs).split(runs)), strict=True))
    with TemporaryDirectory() as folder:
        cut = Path(folder) / "corpus.txt"
        with cut.open("w", encoding="utf-8") as file:
            file.writelines(
                " ".join(map(pieces.get, line, line)) + "\n" for line in lines() if line
            )
        model = Word2Vec(sg=1, min_count=_LEAST_COUNT, epochs=10, seed=seed, workers=1)
        model.build_vocab(corpus_file=str(cut))
        if not any(word[0].isalpha() for word in model.wv.index_to_key):
            raise ValueError(f"no word stands in it {_LEAST_COUNT} times")
        model.train(corpus_file=str(cut), total_words=model.corpus_total_words, epochs=10)
    return model.wv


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

    def vectors(terms: Sequence[str]) -> Vectors:
        found: Vectors = normalize(table.vectors[[rows[term] for term in terms]])
        return found

    # The paper's frequent words are the first half of the vocabulary.
    return Embeddings(source, kinds, list(kinds)[: (len(kinds) + 1) // 2], vectors)
