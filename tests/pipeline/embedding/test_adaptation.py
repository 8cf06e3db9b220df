import numpy as np
import pytest
from sklearn.preprocessing import normalize

from sentiglot.errors import UnavailableError
from sentiglot.lexicons import Entry
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.embedding import adaptation
from sentiglot_pipeline.embedding.general import Embeddings

TERMS = [f"w{n:03}" for n in range(200)]
VECTORS = np.random.default_rng(0).normal(size=(200, 8)).astype(np.float32)
VECTORS[:, 3] = np.linspace(-6, 6, 200)
EMBEDDINGS = Embeddings(
    Source("toy", "embeddings"),
    dict.fromkeys(TERMS, "word"),
    TERMS,
    lambda terms: normalize(VECTORS[[TERMS.index(term) for term in terms]]),
)
SEEDS = [Entry(term, -1) for term in TERMS[30:60]] + [Entry(term, 1) for term in TERMS[140:170]]


@pytest.mark.parametrize("method", adaptation.METHODS)
def test_the_strongest_tenth_at_each_end_is_kept_with_its_sign(method):
    entries = adaptation.adapt(SEEDS, EMBEDDINGS, method)
    assert [entry.score > 0 for entry in entries] == [False] * 20 + [True] * 20
    assert all(abs(int(entry.term[1:]) - 100) > 40 and abs(entry.score) <= 1 for entry in entries)
    flipped = adaptation.adapt([Entry(e.term, -e.score) for e in SEEDS], EMBEDDINGS, method)
    assert flipped[0].score > 0 > flipped[-1].score


@pytest.mark.parametrize("seed", range(5))
def test_a_turn_equals_densifiers_svd(seed):
    random = np.random.default_rng(seed)
    matrix = np.linalg.qr(random.normal(size=(6, 6)))[0]
    step = random.normal(scale=0.2, size=(1, 6))
    left, _, right = np.linalg.svd(matrix + np.eye(6, 1) @ step)
    assert np.allclose(adaptation.turn(matrix[:1], step), (left @ right)[:1])


def test_seeds_of_one_sign_are_refused():
    with pytest.raises(UnavailableError, match="0 positive and 30 negative"):
        adaptation.adapt(SEEDS[:30], EMBEDDINGS)
