"""Our aligners beside the HMM of sil-thot: CPU time, and the lexicon that each one projects.

    pip install sil-thot
    python benchmarks/alignment.py ../shared/data

All get the same tokens of the same sentences, one thread and the paper's rule of projection. Both
HMMs train five iterations of IBM 1 and five of their own in each direction, and then align.
"""

import argparse
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse
from thot import alignment as thot
from threadpoolctl import threadpool_limits

from sentiglot_pipeline.alignment import agreement, hmm, seeds
from sentiglot_pipeline.alignment.corpus import Corpus, Floats, Side, encode
from sentiglot_pipeline.alignment.links import compact
from sentiglot_pipeline.alignment.projection import project
from sentiglot_pipeline.alignment.table import Tally, tallies
from sentiglot_pipeline.corpora import parallel
from sentiglot_pipeline.evaluation.metrics import read_gold, scores_of, word_agreement
from sentiglot_pipeline.evaluation.report import Cell, table

GOLD = {"deu": "deu-gpc", "spa": "spa-perezrosas-full", "fra": "fra-feel", "ces": "ces-sublex"}


def sentences(side: Side) -> list[list[str]]:
    return [list(map(str, side.ids[start:end])) for start, end in pairwise(side.starts)]


def thot_links(pairs: list[tuple[list[str], list[str]]]) -> list[np.ndarray]:
    first = thot.Ibm1AlignmentModel()
    for source, target in pairs:
        first.add_sentence_pair(source, target)
    train(first, hmm.IBM1_ITERATIONS)
    second = thot.HmmAlignmentModel(first)
    train(second, hmm.HMM_ITERATIONS)
    found = second.get_best_alignments(*map(list, zip(*pairs, strict=True)))
    return [matrix.to_numpy() for _, matrix in found]


def train(model: thot.AlignmentModel, iterations: int) -> None:
    model.start_training()
    for _ in range(iterations):
        model.train()
    model.end_training()


def thot_align(corpus: Corpus, text: Tally, english: Tally) -> tuple[sparse.csr_array, Floats]:
    """The intersection of the two directions, which is the merge that is best for a lexicon."""
    pairs = [
        pair
        for block in corpus.blocks
        for pair in zip(sentences(block.text), sentences(block.english), strict=True)
        if all(pair)
    ]
    forth, back = thot_links(pairs), thot_links([(words, terms) for terms, words in pairs])
    counts = Counter(
        (int(terms[j]), int(words[i]))
        for (terms, words), one, other in zip(pairs, forth, back, strict=True)
        for j, i in np.argwhere(one & other.T)
    )
    shape = len(corpus.terms), len(corpus.english)
    places = tuple(np.array(list(counts)).T)
    matrix = sparse.csr_array((np.array(list(counts.values()), np.float32), places), shape)
    return matrix, np.zeros((shape[0], 2), np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with parallel/ and gold/")
    parser.add_argument("--gold", nargs="+", default=list(GOLD.values()), metavar="CODE-NAME")
    arguments = parser.parse_args()
    found = [
        b for b in parallel.discover(arguments.data / "parallel") if b.source.kind == "parallel"
    ]
    aligners = {"sil-thot HMM": thot_align, "paper": hmm.align, "default": agreement.align}
    polar = seeds.open_seeds()
    rows: list[list[Cell]] = []
    for name in arguments.gold:
        language = name.split("-")[0]
        bitexts = [b for b in found if b.language == language and b.source != parallel.TATOEBA]
        gold = read_gold(arguments.data / "gold" / f"{name}.tsv", language)
        corpus = encode(bitexts, language, pooled=False)
        both = tallies(corpus)
        if not rows:  # Numba compiles on the first call.
            hmm.align(corpus, *both), agreement.align(corpus, *both)
        times = []
        for aligner, align in aligners.items():
            start = time.process_time()
            counts, order = align(corpus, *both)
            times.append(time.process_time() - start)
            links = compact(bitexts, language, corpus.terms, corpus.english, counts, *both, order)
            ours = scores_of(project([links], polar, "paper"))
            f1, _, overlap = word_agreement(ours, gold)
            rows.append([language, aligner, times[-1], times[-1] / times[0], f1, overlap])
    print(table(["Language", "Aligner", "CPU seconds", "Ratio", "F1", "Overlap"], rows))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
