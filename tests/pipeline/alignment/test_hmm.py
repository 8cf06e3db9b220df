import itertools

import numpy as np
import pytest

from sentiglot_pipeline.alignment import hmm

BUCKETS = 2 * hmm.LONGEST_JUMP + 1


def bucket(origin, word):
    return int(np.clip(word + 1 - origin, -hmm.LONGEST_JUMP, hmm.LONGEST_JUMP)) + hmm.LONGEST_JUMP


def by_every_path(emission, null, jumps):
    length, width = emission.shape
    moves = []
    for origin in range(width + 1):
        buckets = [bucket(origin, word) for word in range(width)]
        row = np.array([jumps[origin, b] / buckets.count(b) for b in buckets])
        moves.append((1 - hmm.NULL) * row / row.sum())
    links, taken, total = np.zeros_like(emission), np.zeros_like(jumps), 0
    for path in itertools.product([None, *range(width)], repeat=length):
        chance, origin, steps = 1, 0, []
        for j, word in enumerate(path):
            if word is None:
                chance *= hmm.NULL * null[j]
            else:
                chance *= moves[origin][word] * emission[j, word]
                steps.append((j, word, origin))
                origin = word + 1
        total += chance
        for j, word, origin in steps:
            links[j, word] += chance
            taken[origin, bucket(origin, word)] += chance
    return links / total, taken / total


@pytest.mark.parametrize(("length", "width"), [(1, 1), (4, 1), (1, 4), (4, 3), (3, 11)])
def test_forward_backward_equals_the_sum_over_every_alignment(length, width):
    random = np.random.default_rng(length * width)
    model = (
        random.random((length, width)),
        random.random(length),
        random.random((width + 1, BUCKETS)),
    )
    for ours, expected in zip(hmm.posteriors(*model), by_every_path(*model), strict=True):
        np.testing.assert_allclose(ours, expected, atol=1e-12)


def test_ibm_1_equals_the_sum_over_every_alignment():
    emission = np.random.default_rng(0).random((3, 4))  # The last column is "no counterpart".
    expected = np.zeros_like(emission)
    for path in itertools.product(range(4), repeat=3):
        expected[range(3), path] += emission[range(3), path].prod()
    ours = hmm.ibm1_posteriors(emission[:, :3].copy(), emission[:, 3].copy())
    np.testing.assert_allclose(ours, expected[:, :3] / expected[0].sum())


def test_a_long_sentence_does_not_underflow():
    links, _ = hmm.posteriors(np.full((300, 20), 1e-7), np.full(300, 1e-7), np.ones((21, BUCKETS)))
    np.testing.assert_allclose(links.sum(axis=1), 1 - hmm.NULL)


def test_a_frequent_word_has_its_own_jumps_and_a_rare_one_those_of_all_words():
    forwards, backwards, rare = hmm.adapted(np.array([[0, 9e5], [1e5, 0], [1, 0]]))
    assert forwards[1] > 0.99
    assert backwards[0] > 0.99
    assert rare == pytest.approx([0.1, 0.9], abs=0.01)
