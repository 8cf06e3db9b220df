"""Tables 5 and 6: `zs` and `da` against gold lexicons."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from scipy.stats import kendalltau

from sentiglot.errors import UnavailableError
from sentiglot.store.store import Store
from sentiglot_pipeline.embedding import adaptation
from sentiglot_pipeline.embedding.general import Embeddings
from sentiglot_pipeline.embedding.space import Vectors
from sentiglot_pipeline.evaluation.bpe_paper.rows import gold, measured
from sentiglot_pipeline.evaluation.metrics import entries_of, scores_of, word_agreement
from sentiglot_pipeline.evaluation.report import Cell

# F1, overlap and size.
_TABLE_5 = {
    "jpn": (0.883, 120, 728),
    "ces": (0.914, 141, 1793),
    "deu": (0.903, 788, 2827),
    "spa": (0.963, 63, 1766),
    "fra": (0.916, 407, 2193),
    "eng": (0.939, 1145, 2563),
}
# ORTH and REG from GEN; REG from `zs`, tuned and not tuned.
_TABLE_6 = {
    "ces": ".580 .576 .529 .524",
    "deu": ".654 .654 .634 .634",
    "spa": ".563 .568 .524 .514",
    "fra": ".544 .540 .514 .474",
    "eng Twitter": ".654 .629 .583 .583",
    "eng": ".622 .582 .562 .557",
    "jpn": "n/a .628 .571 .558",
}
_FEWEST_WORDS = 40


def table_5(store: Store, data: Path, languages: Sequence[str]) -> str:
    def row(language: str) -> list[Cell]:
        ours = scores_of(store.load(language, "zs").entries)
        found = word_agreement(ours, gold(data, language))
        return [found.f1, found.overlap, len(ours), *_TABLE_5[language]]

    header = ["Language", "F1", "Overlap", "Size", "paper F1", "paper overlap", "paper size"]
    return (
        "Table 5: `zs` against gold lexicons. The English one lacks the NRC lexicon, and shares "
        "many words with the VADER seeds.\n\n" + measured(header, _among(_TABLE_5, languages), row)
    )


def table_6(
    store: Store,
    data: Path,
    languages: Sequence[str],
    embeddings_of: Callable[[str], Embeddings],
    seed: int,
) -> str:
    def row(key: str) -> list[Cell]:
        language, _, is_twitter = key.partition(" ")
        zs = store.load(language, "zs").entries
        general = gold(data, language)
        truth = gold(data, language, ["eng-semeval2015e"]) if is_twitter else general
        embeddings = embeddings_of(language)
        known = np.random.default_rng(seed).permutation([t for t in truth if t in embeddings.kinds])
        if len(known) < _FEWEST_WORDS:
            raise UnavailableError(f"Only {len(known)} gold words have an embedding.")
        quarter = len(known) // 4
        tuning, test = known[:quarter].tolist(), known[quarter : 2 * quarter].tolist()
        held_out = {*tuning, *test}

        def taus(directions: Vectors, terms: list[str]) -> list[float]:
            ranks = [truth[term] for term in terms]
            scores = directions @ embeddings.vectors(terms).T
            return [float(kendalltau(ours, ranks).statistic) for ours in scores]

        def tuned(directions: Vectors) -> float:
            return taus(directions, test)[int(np.argmax(taus(directions, tuning)))]

        gen, bible = (
            adaptation.seeds_of([e for e in entries if e.term not in held_out], embeddings)
            for entries in (entries_of(general), zs)
        )
        grid = adaptation.GRID
        alphas = [setting for setting in grid if setting.decay == adaptation.DEFAULT.decay]
        from_bible = adaptation.reg(bible, seed, grid)
        return [
            len(test),
            tuned(adaptation.orth(gen, seed, alphas)),
            tuned(adaptation.reg(gen, seed, grid)),
            tuned(from_bible),
            taus(from_bible, test)[grid.index(adaptation.DEFAULT)],
            *taus(adaptation.closed_form(bible), test),
            _TABLE_6[key],
        ]

    header = ["Gold", "Words", "ORTH GEN", "REG GEN", "REG zs/T", "REG zs/NT", "Closed zs", "paper"]
    return (
        "Table 6: τ of adapted scores. We lack Rothe et al.'s embeddings and splits: a seeded "
        "quarter of the gold words that have an embedding tunes, another is the test, and the rest "
        "is GEN. Neither quarter is ever trained on.\n\n"
        + measured(header, _among(_TABLE_6, languages), row, mean=True)
    )


def _among(keys: Iterable[str], languages: Sequence[str]) -> list[str]:
    return [key for key in keys if not languages or key[:3] in languages]
