"""The multilingual space (BPE paper, 3.2): units of all languages meet through their verses' IDs.

Skip-gram with negative sampling factorises a matrix of pointwise mutual information (Levy and
Goldberg 2014). The default recipe does so directly; the paper's recipe runs word2vec.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.corpora.model import Edition
from sentiglot_pipeline.embedding.units import Matrix, Units

Vectors = NDArray[np.float32]
# From the units of some languages and a seed, to a vector for each unit of each language.
Recipe = Callable[[Sequence[Units], int], list[Vectors]]

_DIMENSIONS = 512
_SUBSAMPLING = 1e-4
# word2vec's own floor, counted over the three segmentations.
_LEAST_COUNT = 5


def common_verses(editions: Iterable[Edition]) -> list[int]:
    """The sentence IDs: the verses that at least half of the English editions have."""
    english = [edition for edition in editions if edition.language == "eng"]
    found = Counter(verse for one in english for verse, text in one.verses.items() if text)
    if not found:
        raise SentiglotError(
            "Sentiment is transferred from English, and there is no English edition. "
            "Add one, such as eng-x-bible-engwebp.txt."
        )
    return sorted(verse for verse, count in found.items() if 2 * count >= len(english))


def profiles(units: Units) -> Matrix:
    """Each unit's positive pointwise mutual information with each verse, scaled to length 1."""
    counts = units.counts.tocoo()
    by_unit, by_verse = counts.sum(axis=1), counts.sum(axis=0)
    expected = by_unit[counts.row] * by_verse[counts.col] / by_verse.sum()
    information = np.log(np.maximum(counts.data / expected, 1))
    table = sparse.csr_array((information, counts.coords), shape=counts.shape)
    table.eliminate_zeros()
    return normalize(table) if table.nnz else table


def verse_basis(languages: Sequence[Units], seed: int) -> Vectors:
    """A vector for each verse, by a randomised SVD."""
    table = sparse.vstack(
        [profiles(units)[units.counts.sum(axis=1) >= _LEAST_COUNT] for units in languages]
    )
    if not table.nnz:
        raise SentiglotError("The editions are too short. Add a whole English New Testament.")
    _, strengths, axes = randomized_svd(table.tocsr(), _DIMENSIONS, n_iter=1, random_state=seed)
    # The weak axes are mostly one translator's whims, so they count for less.
    basis: Vectors = np.ascontiguousarray(axes.T * np.sqrt(strengths))
    # Letters praise and gospels narrate. Were books to differ, "we" and "for" would be positive.
    books = np.array(languages[0].verses) // 1_000_000
    for book in np.unique(books):
        basis[books == book] -= basis[books == book].mean(axis=0)
    return basis


def fold_in(units: Units, basis: NDArray[np.number]) -> Vectors:
    """A language's vectors, of length 1, in a space that need not have seen it."""
    vectors: Vectors = profiles(units) @ basis.astype(np.float32)
    return normalize(vectors) if len(vectors) else vectors


def factorise(languages: Sequence[Units], seed: int) -> list[Vectors]:
    """The default recipe."""
    basis = verse_basis(languages, seed)
    return [fold_in(units, basis) for units in languages]


def skip_gram(languages: Sequence[Units], seed: int) -> list[Vectors]:
    """The paper's recipe (4.2): word2vec on pairs of a verse and a unit. Rare units get zeros."""
    from gensim.models import Word2Vec

    table = sparse.vstack([units.counts for units in languages]).tocoo()
    cells = np.random.default_rng(seed).permutation(
        np.repeat(np.arange(table.nnz), table.data.astype(int))
    )
    with TemporaryDirectory() as folder:
        corpus = Path(folder) / "pairs.txt"
        with corpus.open("w") as file:
            for block in np.array_split(cells, len(cells) // 100_000 + 1):
                pairs = zip(table.col[block].tolist(), table.row[block].tolist(), strict=True)
                file.writelines(f"v{verse} {unit}\n" for verse, unit in pairs)
        learnt = Word2Vec(
            corpus_file=str(corpus), sg=1, negative=25, sample=_SUBSAMPLING, vector_size=200,
            epochs=10, min_count=_LEAST_COUNT, seed=seed, workers=1,
        ).wv  # fmt: skip
    vectors = np.zeros((table.shape[0], learnt.vector_size), np.float32)
    known = [key for key in learnt.index_to_key if key[0] != "v"]
    vectors[list(map(int, known))] = learnt[known]
    return np.split(normalize(vectors), np.cumsum([len(units.names) for units in languages])[:-1])


RECIPES: dict[str, Recipe] = {"default": factorise, "paper": skip_gram}
