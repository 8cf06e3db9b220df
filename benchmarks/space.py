"""Compare the two ways to learn the space: CPU time, and F1 at an equal lexicon size.

python benchmarks/space.py DATA_DIR
"""

import argparse
import time
from pathlib import Path

from sentiglot_pipeline.corpora.bibles import discover
from sentiglot_pipeline.embedding import space, zero_shot
from sentiglot_pipeline.embedding.units import Units, by_language, count_units
from sentiglot_pipeline.evaluation.bpe_paper.rows import gold, measured
from sentiglot_pipeline.evaluation.metrics import scores_of, word_agreement
from sentiglot_pipeline.evaluation.report import Cell

EDITIONS = """engasv engbsb engfbv engwebp ceslb czebkr deu1912 gerelb1905 frejnd segond1910
    spabes spapddpt sparv1909 japbungo japraguet jpn1965"""


def compare(data: Path, units: dict[str, Units], spaces: dict[str, list[space.Vectors]]) -> str:
    """Both lexicons are cut to the size of the smaller, by keeping their surest entries."""
    ranked = {}
    for recipe, learnt in spaces.items():
        vectors = dict(zip(units, learnt, strict=True))
        svms = zero_shot.fit_svms(units["eng"], vectors["eng"], 0)
        for code, own in units.items():
            entries = zero_shot.entries(own, svms.probabilities(vectors[code]))
            ranked[recipe, code] = sorted(entries, key=lambda entry: -abs(entry.score))

    def row(code: str) -> list[Cell]:
        size, truth = min(len(ranked[recipe, code]) for recipe in spaces), gold(data, code)
        found = [word_agreement(scores_of(ranked[recipe, code][:size]), truth) for recipe in spaces]
        return [size, *(cell for one in found for cell in (one.f1, one.overlap))]

    columns = [f"{recipe} {what}" for recipe in spaces for what in ("F1", "overlap")]
    return measured(["Language", "Size", *columns], sorted(units.keys() - {"eng"}), row, mean=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with bibles and gold")
    data = parser.parse_args().data
    files = discover(data / "bibles")
    editions = [file.read() for file in files if file.name.split("-")[-1] in EDITIONS.split()]
    verses = space.common_verses(editions)
    units = {code: count_units(own, verses) for code, own in by_language(editions).items()}
    spaces, seconds = {}, {}
    for name, recipe in space.RECIPES.items():
        start = time.process_time()
        spaces[name] = recipe(list(units.values()), 0)
        seconds[name] = time.process_time() - start
        print(f"{name}: {seconds[name]:.1f} CPU seconds for {len(editions)} editions", flush=True)
    print(f"The default is {seconds['paper'] / seconds['default']:.0f} times as fast.\n")
    print(compare(data, units, spaces))


if __name__ == "__main__":
    main()
