"""Adaptation to the general domain (BPE paper, 3.4): the `da` lexicon.

P selects the first row of Q, so each method learns one direction, and a word's score is its
embedding's projection on it.
"""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from sklearn.preprocessing import normalize

from sentiglot.errors import UnavailableError
from sentiglot.lexicons import Entry
from sentiglot_pipeline.embedding.general import Embeddings
from sentiglot_pipeline.embedding.space import Vectors


class Setting(NamedTuple):
    """The paper's α, which weighs unlike pairs against like ones, and its λ."""

    alpha: float = 0.4
    decay: float = 0.01


class Seeds(NamedTuple):
    """The embeddings of the training words."""

    positive: Vectors
    negative: Vectors


DEFAULT = Setting()
GRID = [Setting(*pair) for pair in itertools.product((0.3, 0.4, 0.5, 0.6, 0.7), (0.01, 0.1, 1.0))]

_RATE = 0.1
_BATCH = 100
_MOST_STEPS = 30_000
_ROUND = 1000
_SETTLED = 0.999
_FEWEST_SEEDS = 5
_SHARE = 0.1
# Seeds are few and noisy beside the dimensions, so their scatter is trusted only a little.
_SHRINKAGE = 20.0


def seeds_of(entries: Iterable[Entry], embeddings: Embeddings) -> Seeds:
    """The polar entries that have an embedding. They may be `zs`, or a gold lexicon (GEN)."""
    known = [entry for entry in entries if entry.term in embeddings.kinds]
    positive = [entry.term for entry in known if entry.score > 0]
    negative = [entry.term for entry in known if entry.score < 0]
    if min(len(positive), len(negative)) < _FEWEST_SEEDS:
        raise UnavailableError(
            f"The embeddings have {len(positive)} positive and {len(negative)} negative seeds, and "
            f"{_FEWEST_SEEDS} of each are needed. Use larger ones of the seeds' own language."
        )
    return Seeds(embeddings.vectors(positive), embeddings.vectors(negative))


def reg(seeds: Seeds, seed: int = 0, settings: Sequence[Setting] = (DEFAULT,)) -> Vectors:
    """REG: a direction for each setting. They share their batches, so a grid costs little more."""
    decay = np.array([[setting.decay] for setting in settings], np.float32)
    return _descend(seeds, seed, settings, lambda rows, step: rows + step - _RATE * decay * rows)


def orth(seeds: Seeds, seed: int = 0, settings: Sequence[Setting] = (DEFAULT,)) -> Vectors:
    """Densifier (Rothe et al. 2016), which keeps Q orthogonal in place of the penalty."""
    return _descend(seeds, seed, settings, turn)


def turn(rows: Vectors, step: Vectors) -> Vectors:
    """The first row of the orthogonal matrix nearest to Q, once its first row has taken a step.

    For a step shorter than 1 that is a turn in the plane of row and step, which needs no SVD.
    """
    turned = 2 * rows + step
    turned /= np.linalg.norm(turned, axis=1, keepdims=True)
    return turned


def closed_form(seeds: Seeds, seed: int = 0) -> Vectors:
    """With squared distances, the best ratio of unlike to like pairs is Fisher's discriminant."""
    within = np.vstack([side - side.mean(axis=0) for side in seeds])
    scatter = within.T @ within
    ridge = _SHRINKAGE * (scatter.diagonal().mean() or 1) * np.eye(len(scatter), dtype=np.float32)
    direction: Vectors = solve(scatter + ridge, _gap(seeds), assume_a="pos")[None]
    return direction


METHODS: dict[str, Callable[[Seeds, int], Vectors]] = {
    "closed": closed_form,
    "reg": reg,
    "orth": orth,
}


def adapt(
    entries: Iterable[Entry],
    embeddings: Embeddings,
    method: str = "closed",
    seed: int = 0,
) -> list[Entry]:
    """The `da` lexicon, by term: a tenth of the frequent words at each end of the scale."""
    direction = METHODS[method](seeds_of(entries, embeddings), seed)[0]
    terms = embeddings.frequent
    scores = embeddings.vectors(terms) @ direction
    # Most words are neutral, so the median is the zero. A few outliers must not set the scale.
    scores -= np.median(scores)
    scores = np.clip(scores / (np.quantile(np.abs(scores), 0.998) or 1), -1, 1)
    ranked, each = np.argsort(scores, kind="stable").tolist(), max(round(_SHARE * len(terms)), 1)
    return sorted(
        Entry(terms[row], score, embeddings.kinds[terms[row]], abs(score), sources=("da",))
        for row in {*ranked[:each], *ranked[-each:]}
        if (score := round(float(scores[row]), 2))
    )


def _gap(seeds: Seeds) -> Vectors:
    gap: Vectors = seeds.positive.mean(axis=0) - seeds.negative.mean(axis=0)
    return gap


def _descend(
    seeds: Seeds,
    seed: int,
    settings: Sequence[Setting],
    update: Callable[[Vectors, Vectors], Vectors],
) -> Vectors:
    """SGD on -α |q·(w - v)| for unlike pairs, and (1 - α) |q·(w - v)| for like ones."""
    random, points = np.random.default_rng(seed), np.vstack(seeds)
    pulls = np.array([[alpha, alpha - 1] for alpha, _ in settings], np.float32)
    pulls = np.repeat(pulls, _BATCH, axis=1) * (_RATE / _BATCH)
    start = normalize(random.standard_normal((1, points.shape[1]), np.float32))
    rows = mean = np.repeat(start, len(settings), axis=0)
    closest, settled = np.full(len(settings), -1.0), np.zeros(len(settings), bool)
    for _ in range(_MOST_STEPS // _ROUND):
        before, total = mean, np.zeros_like(rows)
        for left, right in _pairs(len(seeds.positive), len(seeds.negative), random):
            differences = points[left] - points[right]
            rows = update(rows, (np.sign(rows @ differences.T) * pulls) @ differences)
            total += rows
        # A round's mean is free of the last batch's noise.
        mean = normalize(total)
        # A direction has settled when it stands still, or only jitters and comes no closer to that.
        cosines = (mean * before).sum(axis=1)
        settled |= (cosines > _SETTLED) | (cosines < closest)
        closest = np.maximum(closest, cosines)
        if settled.all():
            break
    # The objective is the same for q and -q.
    oriented: Vectors = np.where((mean @ _gap(seeds))[:, None] < 0, -mean, mean)
    return oriented


def _pairs(positives: int, negatives: int, random: np.random.Generator) -> NDArray[np.int_]:
    """A round's batches, each with the left and right rows of unlike and then of like pairs."""
    shape = (_ROUND, 2, _BATCH)
    plus = random.integers(positives, size=(2, *shape))
    minus = positives + random.integers(negatives, size=(2, *shape))
    unlike = np.stack([plus[0, :, 0], minus[0, :, 0]], axis=1)
    of_positives = random.random((_ROUND, 1, _BATCH)) < positives**2 / (positives**2 + negatives**2)
    return np.concatenate([unlike, np.where(of_positives, plus[1], minus[1])], axis=2)
