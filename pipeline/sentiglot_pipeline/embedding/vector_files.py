"""gensim's table of vectors from a file: word2vec, fastText, GloVe, BPEmb or a raw corpus.

gensim's own format is a pickle, which can run code, so it is not read.
"""

import itertools
import mmap
import re
import struct
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from sentiglot.text.tokens import is_unspaced, words
from sentiglot_pipeline.corpora.unpacking import OPENERS, TAR_ENDINGS, decompress, unpack_tar
from sentiglot_pipeline.embedding.segmentation import Segmenter

_FASTTEXT = struct.pack("<i", 793712314)
# Of fastText's header: the dimensions, the buckets of n-grams and the number of words.
_FASTTEXT_SIZES = struct.Struct("<8xI28xI20xI24x")
_HEADER = re.compile(rb"\s*(\d+)\s+(\d+) *\r?\n")
_ROW = re.compile(rb"(?:\S++|[^\s,;]++)(?:[ \t,;]-?\d[\d.,]*+(?:[eE][-+]?\d+)?+){2,}+\s*")
_HEAD_BYTES = 1 << 16
_LEAST_COUNT = 3
_TOO_SHORT = "it is too short for the number of vectors that it states"


def read_vectors(path: Path, language: str, seed: int) -> Any:
    """For use inside `naming_faults`."""
    with TemporaryDirectory() as folder:
        inner = Path(folder, "unpacked")
        if path.name.endswith(TAR_ENDINGS):
            unpack_tar(path, inner)
            if len(files := [file for file in inner.rglob("[!.]*") if file.is_file()]) != 1:
                raise ValueError(f"it holds {len(files)} files, and not one")
            path = files[0]
        plain = decompress(path, Path(folder, "plain")) if path.suffix in OPENERS else path
        table = _read(plain.resolve(), language, seed)
    if not table.vectors.size or not np.isfinite([table.vectors.min(), table.vectors.max()]).all():
        raise ValueError("it has no vectors, or a value in them that is no number")
    return table


def _read(path: Path, language: str, seed: int) -> Any:
    """The content tells the formats apart: they share their endings."""
    from gensim.models import KeyedVectors, fasttext

    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if head.startswith(_FASTTEXT):
        _check_fasttext(path)
        return fasttext.load_facebook_vectors(str(path))
    is_row = [bool(_ROW.fullmatch(line)) for line in head.splitlines()[:20] if line.strip()]
    if header := _HEADER.match(head):
        # gensim makes room for all the vectors before it reads one.
        if (int(header[1]) + 1) * (int(header[2]) + 1) > path.stat().st_size:
            raise ValueError(_TOO_SHORT)
        # word2vec cuts long words in the middle of a character.
        binary = not any(is_row)
        return KeyedVectors.load_word2vec_format(str(path), binary=binary, unicode_errors="ignore")
    if is_row[:1] == [True]:
        return KeyedVectors.load_word2vec_format(str(path), no_header=True)
    if 2 * sum(is_row) > len(is_row):
        raise ValueError("it holds vectors, but line 1 is not their count and length")
    return _train(path, language, seed)


def _check_fasttext(path: Path) -> None:
    """gensim never returns from a file that ends inside its list of words."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        dimensions, buckets, count = _FASTTEXT_SIZES.unpack_from(content)
        end = _FASTTEXT_SIZES.size
        for _ in range(count):
            # Each word ends in NUL, and nine bytes follow it.
            if (end := content.find(b"\0", end) + 10) < 10:
                raise ValueError(_TOO_SHORT)
        if 4 * max(dimensions, 1) * (count + buckets) > len(content) - end:
            raise ValueError(_TOO_SHORT)


def _train(corpus: Path, language: str, seed: int) -> Any:
    """Skip-gram on a raw corpus, as the paper did for Hiligaynon. BPE cuts unspaced scripts."""
    from gensim.models import Word2Vec

    def lines() -> Iterator[list[str]]:
        with corpus.open(encoding="utf-8-sig") as file:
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
