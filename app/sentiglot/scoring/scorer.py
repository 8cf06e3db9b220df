"""A lexicon ready for use: look words up, and score texts by any method that it has."""

import copy
from collections.abc import Callable, Collection, Mapping

from sentiglot.errors import UnavailableError
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.methods.base import Method
from sentiglot.methods.count import Count
from sentiglot.methods.fusion import Fusion
from sentiglot.methods.maxent import Maxent
from sentiglot.methods.ml import Ml
from sentiglot.methods.rule import Rule
from sentiglot.methods.trained import Trained
from sentiglot.methods.weighted import Weighted
from sentiglot.reading.document import Role
from sentiglot.reading.reader import Reader
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.scoring.calibration import CALIBRATION, Calibration
from sentiglot.scoring.classifier import Classifier
from sentiglot.scoring.results import Label, WordResult
from sentiglot.text.tokens import term_of

# How each method is made from a lexicon's vocabulary and its models.
_MAKERS: dict[str, Callable[[Vocabulary, Mapping[str, Model]], Method]] = {
    "weighted": lambda words, _: Weighted(words.rules),
    "trained": lambda words, models: Trained(models["trained"], words.own, words.rules),
    "count": lambda words, _: Count(words.rules),
    "ml": lambda _, models: Ml(models["ml"]),
    "rule": lambda words, _: Rule(words.rules),
    "maxent": lambda _, models: Maxent(models["maxent"]),
    "fusion": lambda words, models: Fusion(Rule(words.rules), Maxent(models["maxent"])),
}
METHODS = ("auto", *_MAKERS)

_MODEL_OF = {"trained": "trained", "ml": "ml", "maxent": "maxent", "fusion": "maxent"}
_TRAINED_FROM = {"trained": "--labelled FILE", "ml": "--labelled FILE", "maxent": "--pool FILE"}
_METHOD_MODELS = {*_TRAINED_FROM, CALIBRATION}


def methods_of(own: Collection[str], shared: Collection[str]) -> list[str]:
    """The methods that a lexicon has, by the names of its models and of the shared ones."""
    models = {*own, *({"ml"} & set(shared))}
    return [name for name in METHODS if name not in _MODEL_OF or _MODEL_OF[name] in models]


class Scorer:
    """`shared` is the scorer of the same name in the shared language, if the release has one."""

    def __init__(self, lexicon: Lexicon, shared: "Scorer | None" = None) -> None:
        self.language = lexicon.language
        self.name = lexicon.name
        pooled = shared._models if shared else {}
        self.methods = methods_of(lexicon.models, pooled)
        own = {name: model for name, model in lexicon.models.items() if name in _METHOD_MODELS}
        self._models: dict[str, Model] = pooled | own
        self._made: dict[str, tuple[Method, Calibration]] = {}
        self.is_good: bool = lexicon.about.get("quality", {}).get("grade") == "good"
        self._read_with(Vocabulary.of(lexicon, shared.vocabulary if shared else None))

    def with_overrides(
        self,
        scores: Mapping[str, float | None],
        grammar: Mapping[str, tuple[str, str]] | None = None,
    ) -> "Scorer":
        """A scorer in which these terms have these scores; None silences a term.

        `grammar` gives words a role, which is the name of a field of `Rules`, and a side.
        """
        changed = copy.copy(self)
        changed._read_with(self.vocabulary.with_overrides(scores, grammar or {}))
        return changed

    def method(
        self, name: str = "auto", neutral: bool = True, explain: bool = False, utf16: bool = False
    ) -> Classifier:
        """What scores a text when it is called, and a list of them with `many`."""
        if name == "auto":
            name = "trained" if "trained" in self.methods else "weighted"
        if name not in self._made:
            self._check(name)
            made = _MAKERS[name](self.vocabulary, self._models)
            self._made[name] = made, Calibration(self._models.get(CALIBRATION), made, self.is_good)
        method, calibration = self._made[name]
        return Classifier(self.reader, method, calibration, self.language, neutral, explain, utf16)

    def lookup(self, word: str) -> WordResult:
        """A word's own polarity, out of context."""
        entry, via = self._find(word)
        label: Label = "neutral"
        if entry and abs(entry.score) >= self.vocabulary.rules.polar:
            label = "positive" if entry.score > 0 else "negative"
        elif via == "backoff":
            # A faint guess helps in a sum, but is no answer by itself.
            entry = via = None
        return WordResult(
            word=word,
            score=entry.score if entry else None,
            label=label if entry else "unknown",
            term=entry.term if entry else None,
            kind=entry.kind if entry else None,
            via=via,
            confidence=entry.confidence if entry else None,
            support=entry.support if entry else None,
            glosses=list(entry.glosses) if entry else [],
            sources=list(entry.sources) if entry else [],
        )

    def _read_with(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.reader = Reader(vocabulary)
        self._word_reader = Reader(vocabulary, own_words_only=True)

    def _find(self, word: str) -> tuple[Entry | None, str | None]:
        vocabulary, term = self.vocabulary, term_of(word, self.language)
        if (row := vocabulary.row(term)) is not None and term not in vocabulary.overrides:
            return vocabulary.entries[row], "exact"
        tokens = [t for t in self._word_reader.read(term).tokens if t.role is not Role.PHRASE_REST]
        if len(tokens) != 1:
            return None, None
        token, via = tokens[0], tokens[0].via
        if via == "backoff" and vocabulary.backoff:
            return Entry(token.key, token.score, "word", vocabulary.backoff.confidence), via
        return token.entry, via

    def _check(self, name: str) -> None:
        if name not in METHODS:
            raise UnavailableError(f"{name[:40]!r} is not a method. Use {', '.join(METHODS)}.")
        if name not in self.methods:
            raise UnavailableError(
                f"The lexicon {self.name!r} of {self.language} has no method {name!r}. Train it "
                f"with `sentiglot-pipeline train --language {self.language} --lexicon {self.name} "
                f"{_TRAINED_FROM[_MODEL_OF[name]]}`, or use {', '.join(self.methods)}."
            )
