"""The detector's model: a profile for each language and script, kept as one inverted index."""

import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Model

# A stored weight is a whole number of these steps of log likelihood.
WEIGHT_STEP = 0.5


@dataclass(frozen=True, eq=False)
class Profiles:
    """Profile number `p` is of `languages[p]`, and has the log prior `priors[p]`.

    A profile that was made from narrow text, such as a Bible alone, lacks many of its language's
    words. To make up for that, each word of a text adds `allowances[p]` to its log likelihood.

    The other three arrays are the columns of a table that is sorted by hash. A row says that the
    feature `hashes[i]` adds `weights[i]` to the evidence for the profile `numbers[i]`.
    """

    languages: tuple[str, ...]
    priors: NDArray[np.float32]
    allowances: NDArray[np.float32]
    hashes: NDArray[np.uint32]
    numbers: NDArray[np.uint16]
    weights: NDArray[np.uint8]

    @classmethod
    def merged(cls, parts: Sequence[Self]) -> Self:
        """The profiles of all the parts, in their order."""
        offsets = np.cumsum([0, *(len(part.languages) for part in parts)], dtype=np.uint16)
        numbers = [part.numbers + offset for part, offset in zip(parts, offsets, strict=False)]
        hashes = np.concatenate([part.hashes for part in parts])
        order = hashes.argsort(kind="stable")
        return cls(
            tuple(language for part in parts for language in part.languages),
            np.concatenate([part.priors for part in parts]),
            np.concatenate([part.allowances for part in parts]),
            hashes[order],
            np.concatenate(numbers)[order],
            np.concatenate([part.weights for part in parts])[order],
        )

    def to_model(self) -> Model:
        """One language's profiles, in the form in which its lexicon stores them."""
        # A model holds 32-bit floats, which keep half of a hash exactly but not a whole one.
        columns = (*np.divmod(self.hashes, 1 << 16), self.numbers, self.weights)
        table = np.column_stack(columns).astype(np.float32)
        parameters = {"priors": self.priors.tolist(), "allowances": self.allowances.tolist()}
        return Model(parameters, weights=table)

    @classmethod
    def from_model(cls, language: str, model: Model) -> Self:
        """The reverse of `to_model`."""
        priors = np.array(model.parameters["priors"], np.float32)
        high, low, numbers, weights = model.weights.round().astype(np.uint32).T
        return cls(
            (language,) * len(priors),
            priors,
            np.array(model.parameters["allowances"], np.float32),
            high << 16 | low,
            numbers.astype(np.uint16),
            weights.astype(np.uint8),
        )

    def write(self, path: Path) -> None:
        """Equal profiles give equal bytes."""
        # The gaps between sorted hashes are small, so their high bytes compress to nothing.
        gaps = np.diff(self.hashes, prepend=np.uint32(0)).astype("<u4")
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                languages=self.languages,
                priors=self.priors,
                allowances=self.allowances,
                gaps=gaps.view(np.uint8).reshape(-1, 4).T.copy(),
                numbers=self.numbers,
                weights=self.weights,
            )

    @classmethod
    def read(cls, path: Path) -> Self:
        """The reverse of `write`."""
        try:
            with path.open("rb") as file, np.load(file) as arrays:
                hashes = np.column_stack(tuple(arrays["gaps"])).view("<u4").ravel()
                return cls(
                    tuple(arrays["languages"].tolist()),
                    arrays["priors"],
                    arrays["allowances"],
                    hashes.cumsum(dtype=np.uint32, out=hashes),
                    arrays["numbers"],
                    arrays["weights"],
                )
        except (OSError, EOFError, ValueError, zipfile.BadZipFile, zlib.error):
            raise SentiglotError(
                f"The language detector's file {path} is missing or damaged. "
                "Install Sentiglot again, or name the language of each text."
            ) from None
