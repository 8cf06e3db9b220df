"""Tables 2 and 3: how well each kind of unit carries a verse's sentiment across languages."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import f1_score
from sklearn.preprocessing import normalize

from sentiglot.errors import UnavailableError
from sentiglot_pipeline.corpora.model import Edition
from sentiglot_pipeline.embedding import space, units, zero_shot
from sentiglot_pipeline.evaluation.bpe_paper.rows import measured
from sentiglot_pipeline.evaluation.report import Cell, table

# POS F1 with BPEs and with words.
TABLE_3 = {
    "lzh": (0.82, 0.04), "jpn": (0.86, 0.19), "khm": (0.87, 0.21), "ksw": (0.86, 0.32),
    "eng": (0.88, 0.84), "fra": (0.85, 0.85), "deu": (0.84, 0.83), "spa": (0.85, 0.85),
    "por": (0.84, 0.87),
}  # fmt: skip
_SPACES = {
    "Word": (units.whole_words, 0.79, 0.88),
    "Char": (units.characters, 0.65, 0.86),
    "BPE": (units.bpes, 0.81, 0.89),
}
_TRAIN, _TEST = 2147, 476
_NOTE = (
    "The paper's verse labels are not public. Ours are VADER's, on verses where all English "
    "editions agree. It averaged over 1,664 editions, and we over {}, with the {} recipe."
)


def tables_2_and_3(
    editions: Sequence[Edition], languages: Sequence[str], recipe: str, seed: int
) -> str:
    verses = space.common_verses(editions)
    english = [edition for edition in editions if edition.language == "eng"]
    signs = np.array(
        [zero_shot.vader_signs(one.verses.get(verse, "") for verse in verses) for one in english]
    )
    agreed = np.flatnonzero((signs == signs[0]).all(axis=0))
    chosen = np.random.default_rng(seed).permutation(agreed)[: _TRAIN + _TEST]
    found = {
        name: _classify(editions, verses, chosen, signs[0, chosen], cut, recipe, seed)
        for name, (cut, _, _) in _SPACES.items()
    }
    second: list[list[Cell]] = [
        [name, *found[name].mean(axis=0).tolist(), *paper] for name, (_, *paper) in _SPACES.items()
    ]

    def row(language: str) -> list[Cell]:
        own = [edition.language == language for edition in editions]
        if not any(own):
            raise UnavailableError("The corpus has no edition of it.")
        bpe, word = (float(found[name][own, 0].mean()) for name in ("BPE", "Word"))
        return [bpe, word, bpe - word, *TABLE_3.get(language, (None, None))]

    return "\n\n".join(
        [
            "Table 2: F1 of verse sentiment. " + _NOTE.format(len(editions), recipe),
            table(["Space", "POS", "NEG", "paper POS", "paper NEG"], second),
            "Table 3: POS F1 by language, as the mean of its editions.",
            measured(["Language", "BPE", "Word", "Δ", "paper BPE", "paper Word"], languages, row),
        ]
    )


def _classify(
    editions: Sequence[Edition],
    verses: Sequence[int],
    chosen: NDArray[np.int_],
    signs: NDArray[np.int_],
    cut: units.Cutter,
    recipe: str,
    seed: int,
) -> NDArray[np.float64]:
    """Each edition's F1 for POS and NEG, from SVMs that saw other verses, in English alone."""
    counted = [units.count_units([edition], verses, cut) for edition in editions]
    points = [
        normalize(TfidfTransformer().fit_transform(own.counts.T.tocsr())[chosen] @ vectors)
        for own, vectors in zip(counted, space.RECIPES[recipe](counted, seed), strict=True)
    ]
    split = len(chosen) * _TRAIN // (_TRAIN + _TEST)
    english = points[[edition.language for edition in editions].index("eng")]
    scores = []
    for labels in (signs > 0, signs < 0):
        svm = zero_shot.tuned_svm(english[:split], labels[:split], seed)
        scores.append([f1_score(labels[split:], svm.predict(own[split:])) for own in points])
    return np.array(scores).T
