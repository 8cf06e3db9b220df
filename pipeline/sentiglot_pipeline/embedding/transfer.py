"""From editions to `zs` lexicons (BPE paper, 3.1 to 3.3), by either recipe."""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sentiglot.lexicons import Entry
from sentiglot_pipeline.corpora.bibles import discover
from sentiglot_pipeline.corpora.model import Edition
from sentiglot_pipeline.embedding import space, zero_shot
from sentiglot_pipeline.embedding.units import by_language, count_units

SHIPPED = Path(__file__).parents[1] / "data" / "transfer.npz"
# Languages of several families, and none of those on whose gold lexicons `zs` is measured.
PIVOTS = ("eng", "hau", "hin", "hun", "ind", "pol", "por", "swe", "swh", "tur", "vie")


@dataclass(frozen=True, eq=False)
class Transfer:
    """The default recipe's verse basis and two SVMs, with which any language folds in alone."""

    verses: NDArray[np.int32]
    basis: NDArray[np.int8]
    svms: zero_shot.Svms

    @classmethod
    def fit(cls, editions: Sequence[Edition], seed: int = 0) -> Self:
        """Learns from the English editions. Those of other languages steady the basis."""
        verses = space.common_verses(editions)
        units = {code: count_units(own, verses) for code, own in by_language(editions).items()}
        basis = space.verse_basis(list(units.values()), seed)
        # Only the direction of a unit's vector counts, so a byte a number will do, with no scale.
        small = np.round(basis * (127 / (np.abs(basis).max() or 1))).astype(np.int8)
        svms = zero_shot.fit_svms(units["eng"], space.fold_in(units["eng"], small), seed)
        return cls(np.array(verses, np.int32), small, svms)

    @classmethod
    def load(cls, path: Path = SHIPPED) -> Self:
        with np.load(path) as arrays:
            svms = zero_shot.Svms(arrays["weights"], arrays["intercepts"])
            return cls(arrays["verses"], arrays["basis"], svms)

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, verses=self.verses, basis=self.basis, **self.svms._asdict())

    def entries(self, editions: Sequence[Edition]) -> list[Entry]:
        """The `zs` lexicon of the one language of these editions."""
        units = count_units(editions, self.verses.tolist())
        return zero_shot.entries(units, self.svms.probabilities(space.fold_in(units, self.basis)))


def induce(editions: Iterable[Edition], recipe: str, seed: int = 0) -> dict[str, list[Entry]]:
    """The `zs` lexicons of all languages at once, from one space that is learnt on all of them."""
    groups = by_language(editions)
    verses = space.common_verses(groups.get("eng", ()))
    units = {code: count_units(own, verses) for code, own in groups.items()}
    vectors = dict(zip(units, space.RECIPES[recipe](list(units.values()), seed), strict=True))
    svms = zero_shot.fit_svms(units["eng"], vectors["eng"], seed)
    return {
        code: zero_shot.entries(units[code], svms.probabilities(vectors[code])) for code in units
    }


def main() -> None:
    """Remakes the shipped copy. Only open editions go in, so it restricts no lexicon's licence."""
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("corpus", type=Path, metavar="CORPUS_DIR")
    files = [file for file in discover(parser.parse_args().corpus) if file.language in PIVOTS]
    editions = [edition for file in files if (edition := file.read()).source.open]
    Transfer.fit(editions).save(SHIPPED)
    print(f"Wrote {SHIPPED} from", *(edition.source.name for edition in editions))


if __name__ == "__main__":
    main()
