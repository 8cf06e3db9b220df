"""`contextual` and `cascade` in one language: the answers of `auto`, revised by the encoder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sentiglot.contextual.encoder import VectorSource
from sentiglot.contextual.head import Head, class_probabilities, features
from sentiglot.contextual.passages import cleaned, has_words, is_latin
from sentiglot.methods.weighted import length_scale
from sentiglot.reading.document import Role, Token
from sentiglot.scoring.answer import probabilities, rounded
from sentiglot.scoring.calibration import banded
from sentiglot.scoring.classifier import Classifier
from sentiglot.scoring.results import Result

# The log odds that a hidden token of score 1 is worth, if it is the whole text.
_HIDDEN_WEIGHT = 9.0


def _is_hidden(token: Token) -> bool:
    """The encoder misreads emoji and ratings, and an override replaces all that a word adds."""
    return token.is_overridden or token.role is Role.POLAR_EMOJI or token.via == "rating"


class _Question(NamedTuple):
    """A text as the encoder is to read it, and the log odds that its hidden tokens add."""

    text: str
    hidden: float = 0.0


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
        questions = {row: self._question(texts[row]) for row in doubtful}
        rows = [row for row, question in questions.items() if self._can_read(question.text)]
        if not rows:
            return results
        # The head weighs the lexicon's view of all three classes, whatever the caller asked for.
        lexical = [results[row] for row in rows]
        if not self.auto.neutral:
            lexical = replace(self.auto, neutral=True).many(texts[row] for row in rows)
        answers = self._probabilities([questions[row] for row in rows], lexical)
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

    def _question(self, text: str) -> _Question:
        document = self.auto.reader.read(text)
        if not (hidden := [token for token in document.tokens if _is_hidden(token)]):
            return _Question(text)
        letters = list(document.text)
        for token in hidden:
            letters[token.start : token.end] = " " * (token.end - token.start)
        total = sum(token.value * token.factor for token in hidden)
        return _Question("".join(letters), _HIDDEN_WEIGHT * total * length_scale(document))

    def _can_read(self, text: str) -> bool:
        """The lexicon knows more of emoji than the encoder does, and of romanised Hindi."""
        text = cleaned(text)
        return has_words(text) and (self.head.reads_latin or not is_latin(text))

    def _probabilities(
        self, questions: list[_Question], lexical: list[Result]
    ) -> list[list[float]]:
        texts = [question.text for question in questions]
        hidden = np.array([question.hidden for question in questions], np.float32)
        rows = features(texts, self.open_encoder().vectors(texts), lexical)
        sign, neutral = self.head.log_odds(rows)
        answers: list[list[float]] = class_probabilities(
            sign + hidden, neutral - np.abs(hidden)
        ).tolist()
        return answers

    def _revise(self, result: Result, negative: float, neutral: float, positive: float) -> None:
        score = rounded(banded(positive - negative, max(positive, negative) > neutral))
        if self.auto.explain:
            result["context"] = rounded(score - result.score)
        # Rounding must not leave two classes with nothing to share.
        shares = probabilities(negative + 1e-9, neutral * self.auto.neutral, positive + 1e-9)
        label = max(shares, key=shares.__getitem__)
        result.update(label=label, score=score, probabilities=shares, method="contextual")
