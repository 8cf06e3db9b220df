"""Texts as a head gets them when it is served."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiglot.contextual.encoder import Vectors, VectorSource
from sentiglot.contextual.head import features
from sentiglot.contextual.hiding import Shown, shown
from sentiglot.scoring.classifier import Classifier
from sentiglot.scoring.results import Result


class HeadInputs(NamedTuple):
    """Each field has a row for each text. `lexical` has the lexicon's results."""

    rows: Vectors
    shown: list[Shown]
    lexical: list[Result]

    @property
    def hidden(self) -> Vectors:
        return np.array([one.hidden for one in self.shown], np.float32)

    def are_readable(self, reads_latin: bool = True) -> NDArray[np.bool_]:
        """Which texts the head answers for. The lexicon answers for the others."""
        return np.array([one.is_readable(reads_latin) for one in self.shown], bool)

    def select(self, rows: Sequence[int]) -> "HeadInputs":
        return HeadInputs(
            self.rows[rows], [self.shown[row] for row in rows], [self.lexical[row] for row in rows]
        )


def head_inputs(texts: Sequence[str], lexicon: Classifier, encoder: VectorSource) -> HeadInputs:
    views = [shown(text, lexicon.reader.read(text)) for text in texts]
    visible, lexical = [view.text for view in views], lexicon.many(texts)
    return HeadInputs(features(visible, encoder.vectors(visible), lexical), views, lexical)
