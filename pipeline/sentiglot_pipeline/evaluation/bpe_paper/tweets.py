"""Table 7: COUNT and ML on the Mozetič tweets, beside Chen & Skiena's lexicons."""

from collections.abc import Sequence
from pathlib import Path

from sentiglot.errors import UnavailableError
from sentiglot.lexicons import Lexicon
from sentiglot.scoring.scorer import Scorer
from sentiglot.store.store import Store
from sentiglot.text.languages import resolve
from sentiglot_pipeline.classifiers.ml import fit_ml
from sentiglot_pipeline.corpora.labelled import read_sets
from sentiglot_pipeline.evaluation.bpe_paper.rows import existing, measured
from sentiglot_pipeline.evaluation.metrics import entries_of, read_gold
from sentiglot_pipeline.evaluation.report import Cell
from sentiglot_pipeline.evaluation.texts import accuracy

# COUNT for Chen & Skiena and for the paper's lexicon; then ML for both.
_TABLE_7 = {
    "sqi": ".55 .50 .58 .54", "bul": ".57 .60 .59 .65", "hrv": ".57 .60 .60 .65",
    "deu": ".61 .56 .62 .64", "hun": ".61 .64 .64 .66", "pol": ".55 .62 .56 .66",
    "por": ".57 .53 .54 .54", "rus": ".54 .65 .56 .67", "srp": ".51 .50 .51 .51",
    "slk": ".55 .61 .57 .64", "slv": ".64 .57 .66 .59", "spa": ".54 .55 .53 .57",
    "swe": ".57 .63 .59 .64",
}  # fmt: skip


def table_7(store: Store, data: Path, languages: Sequence[str], name: str, seed: int) -> str:
    train, dev = (
        {one.language: one.polar() for one in read_sets(data / "texts", split, ["mozetic"])}
        for split in ("train", "dev")
    )

    def accuracies(bare: Lexicon) -> list[float]:
        model = fit_ml([(Scorer(bare), train[bare.language])], seed)
        scorer = Scorer(Lexicon(bare.language, bare.name, bare.entries, {"ml": model}))
        return [accuracy(scorer, method, dev[bare.language]) for method in ("count", "ml")]

    def row(code: str) -> list[Cell]:
        if (language := resolve(code)) not in train or language not in dev:
            raise UnavailableError(f"{data / 'texts' / 'mozetic'} lacks its train or dev tweets.")
        count, ml = accuracies(Lexicon(language, name, store.load(language, name).entries))
        peer = read_gold(existing(data / "peers" / "chen-skiena" / f"{code}.tsv"), language)
        peer_count, peer_ml = accuracies(Lexicon(language, "peer", entries_of(peer)))
        return [peer_count, count, peer_ml, ml, _TABLE_7[code]]

    header = ["Language", "COUNT C&S", f"COUNT {name}", "ML C&S", f"ML {name}", "paper"]
    codes = [code for code in _TABLE_7 if not languages or resolve(code) in languages]
    return (
        "Table 7: accuracy on tweets. The paper's means are .57 .58 .58 .61. It sampled balanced "
        "sets; we fit ML on `train` and give balanced accuracy on `dev`, with our tokeniser, and "
        "without the shared emoji and English.\n\n" + measured(header, codes, row, mean=True)
    )
