"""`contextual` and `cascade` in one language: the answers of `auto`, revised by the encoder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from sentiglot.contextual.encoder import VectorSource
from sentiglot.contextual.head import Head, class_probabilities, features
from sentiglot.contextual.hiding import Shown, shown
from sentiglot.scoring.answer import probabilities, rounded
from sentiglot.scoring.calibration import banded
from sentiglot.scoring.classifier import Classifier
from sentiglot.scoring.results import Result


@dataclass(eq=False)
class ContextualClassifier:
    """`auto` has the caller's options. The encoder is loaded when a text first needs it.

    Only `cascade` has a `second_opinion`, which is that of `weighted`.
    """

    auto: Classifier
    head: Head
    open_encoder: Callable[[], VectorSource]
    second_opinion: Classifier | None

    def __call__(self, text: str) -> Result:
        return self.many([text])[0]

    def many(self, texts: Iterable[str]) -> list[Result]:
        texts = list(texts)
        results = self.auto.many(texts)
        doubtful = [row for row, text in enumerate(texts) if not self._is_sure(text, results[row])]
        views = {row: shown(texts[row], self.auto.reader.read(texts[row])) for row in doubtful}
        rows = [row for row, view in views.items() if view.is_readable(self.head.reads_latin)]
        if not rows:
            return results
        # The head weighs the lexicon's view of all three classes, whatever the caller asked for.
        lexical = [results[row] for row in rows]
        if not self.auto.neutral:
            lexical = replace(self.auto, neutral=True).many(texts[row] for row in rows)
        answers = self._probabilities([views[row] for row in rows], lexical)
        for row, answer in zip(rows, answers, strict=True):
            self._revise(results[row], *answer)
        return results

    def _is_sure(self, text: str, result: Result) -> bool:
        """A trained model is most often wrong where the plain sum of the words disagrees."""
        if not self.second_opinion:
            return False
        first, second = result.probabilities, self.second_opinion(text).probabilities
        sure = self.head.sure_of_three if self.auto.neutral else self.head.sure_of_two
        return bool((first[result.label] + second[result.label]) / 2 >= sure)

    def _probabilities(self, views: list[Shown], lexical: list[Result]) -> list[list[float]]:
        texts = [view.text for view in views]
        hidden = np.array([view.hidden for view in views], np.float32)
        rows = features(texts, self.open_encoder().vectors(texts), lexical)
        answers: list[list[float]] = class_probabilities(*self.head.log_odds(rows, hidden)).tolist()
        return answers

    def _revise(self, result: Result, negative: float, neutral: float, positive: float) -> None:
        score = rounded(banded(positive - negative, max(positive, negative) > neutral))
        if self.auto.explain:
            result["context"] = rounded(score - result.score)
        # Rounding must not leave two classes with nothing to share.
        shares = probabilities(negative + 1e-9, neutral * self.auto.neutral, positive + 1e-9)
        label = max(shares, key=shares.__getitem__)
        result.update(label=label, score=score, probabilities=shares, method="contextual")
