"""The languages in which the encoder answers: those where it is measured to beat the lexicon."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import zscore

from sentiglot.contextual.encoder import Vectors
from sentiglot.contextual.head import CLUES, Head
from sentiglot.lexicons import Model
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.contextual.inputs import HeadInputs, head_inputs
from sentiglot_pipeline.contextual.shared import WELL_KNOWN, Examples
from sentiglot_pipeline.contextual.translations import Pairs, is_often_latin
from sentiglot_pipeline.contextual.vectors import CachedEncoder
from sentiglot_pipeline.evaluation.metrics import balanced_accuracy

# Below this familiarity, the encoder gets little of a post beyond its names and loanwords.
_LEAST_FAMILIARITY = 0.7
_FEWEST_PAIRS = 20
_LEXICON_SIGN = -len(CLUES)


@dataclass(frozen=True)
class Judge:
    """Compares the shared head with the lexicon, one language at a time."""

    model: Model
    examples: Examples
    encoder: CachedEncoder
    scorer_of: Callable[[str], Scorer]

    def verdict(self, language: str, familiarity: float, pairs: Pairs) -> dict[str, Any]:
        """What the language's card says. Each measure has a figure for either method."""
        card: dict[str, Any] = {"answers": False, "familiarity": round(familiarity, 2)}
        # A model that was trained on the language's own texts is hard to beat.
        is_trained = "trained" in self.scorer_of(language).methods
        if familiarity < (WELL_KNOWN if is_trained else _LEAST_FAMILIARITY):
            return card
        head, measures = Head.for_language(self.model, familiarity), {}
        if len(pairs) >= _FEWEST_PAIRS:
            measures["agreement"] = self._agreement(head, language, pairs)
        chosen = (self.examples.languages == language) & (self.examples.labels != "neutral")
        if chosen.any():
            measures["accuracy"] = self._accuracy(head, chosen)
        gain = sum(figures["contextual"] - figures["weighted"] for figures in measures.values())
        reads_latin = not pairs or is_often_latin([text for _, text in pairs])
        return card | {"answers": gain > 0, "reads_latin": reads_latin, **measures}

    def _agreement(self, head: Head, language: str, pairs: Pairs) -> dict[str, float]:
        """The correlation with a teacher who reads the English of each sentence.

        The teacher is half lexicon and half encoder, so that it favours neither.
        """
        english, translated = zip(*pairs, strict=True)
        rows, own = self._inputs("eng", english).rows, self._inputs(language, translated)
        encoded = rows[:, :_LEXICON_SIGN] @ self.model.weights[:_LEXICON_SIGN, 0]
        teacher = zscore(encoded) + zscore(rows[:, _LEXICON_SIGN])
        return _compared(head, own.rows, own.hidden, lambda sign: np.corrcoef(sign, teacher)[0, 1])

    def _accuracy(self, head: Head, chosen: NDArray[np.bool_]) -> dict[str, float]:
        truth = self.examples.labels[chosen].tolist()

        def accuracy(sign: Vectors) -> float:
            return balanced_accuracy(truth, np.where(sign < 0, "negative", "positive").tolist())

        rows, hidden = self.examples.features[chosen], self.examples.hidden[chosen]
        return _compared(head, rows, hidden, accuracy)

    def _inputs(self, language: str, texts: tuple[str, ...]) -> HeadInputs:
        return head_inputs(texts, self.scorer_of(language).method("weighted"), self.encoder)


def _compared(
    head: Head, rows: Vectors, hidden: Vectors, measure: Callable[[Vectors], float]
) -> dict[str, float]:
    """A lexicon that knows no word of the texts has no correlation, which counts as 0."""
    signs = {"weighted": rows[:, _LEXICON_SIGN], "contextual": head.log_odds(rows, hidden)[0]}
    with np.errstate(invalid="ignore"):
        return {name: round(float(np.nan_to_num(measure(s))), 3) for name, s in signs.items()}
