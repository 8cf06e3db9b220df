"""A lexicon ready for use: look words up, and score texts by any method that it has."""

import copy
from collections.abc import Callable, Collection, Mapping

from sentiglot.errors import UnavailableError
from sentiglot.lexicon import Entry, Lexicon, Model
from sentiglot.scoring import counting, maxent
from sentiglot.scoring.codes import PHRASE_REST
from sentiglot.scoring.reader import Reader
from sentiglot.scoring.results import Label, WordResult
from sentiglot.scoring.scoring import Scoring
from sentiglot.scoring.verdict import Method
from sentiglot.scoring.vocabulary import Vocabulary
from sentiglot.text.tokens import term_of

METHODS = ("auto", "weighted", "trained", "count", "ml", "rule", "maxent", "fusion")

_MODEL_OF = {"trained": "trained", "ml": "ml", "maxent": "maxent", "fusion": "maxent"}
_TRAINED_FROM = {"trained": "--labelled FILE", "ml": "--labelled FILE", "maxent": "--pool FILE"}


def methods_of(own: Collection[str], shared: Collection[str]) -> list[str]:
    """The methods that a lexicon has, by the names of its models and of the shared ones."""
    models = {*own, *({"ml"} & set(shared))}
    return [name for name in METHODS if name not in _MODEL_OF or _MODEL_OF[name] in models]


class Scorer:
    """`shared` is the scorer of the same name in the shared language, if the release has one."""

    def __init__(self, lexicon: Lexicon, shared: "Scorer | None" = None) -> None:
        self.language = lexicon.language
        self.name = lexicon.name
        self.vocabulary: Vocabulary = Vocabulary(lexicon, shared.vocabulary if shared else None)
        pooled = shared._models if shared else {}
        self.methods = methods_of(lexicon.models, pooled)
        # The other models are compiled at once, and their features need not stay.
        later = {name: lexicon.models[name] for name in lexicon.models.keys() & {"ml", "maxent"}}
        self._models: dict[str, Model] = pooled | later
        self._built: dict[str, Method | None] = {}
        self.reader = Reader(self.vocabulary)
        self._finder = self.reader.own_words_only()
        trained = lexicon.models.get("trained")
        self._trained = Reader(self.vocabulary, trained) if trained else self.reader

    def with_overrides(self, scores: Mapping[str, float | None]) -> "Scorer":
        """A scorer in which these terms have these scores; None silences a term."""
        changed = copy.copy(self)
        changed.vocabulary = self.vocabulary.with_overrides(scores)
        changed.reader, changed._finder, changed._trained = (
            reader.with_vocabulary(changed.vocabulary)
            for reader in (self.reader, self._finder, self._trained)
        )
        return changed

    def method(
        self, name: str = "auto", neutral: bool = True, explain: bool = False, utf16: bool = False
    ) -> Scoring:
        """What scores a text when it is called, and a list of them with `many`."""
        if name == "auto":
            name = "trained" if "trained" in self.methods else "weighted"
        if name not in self._built:
            self._built[name] = self._build(name)
        reader = self._trained if name == "trained" else self.reader
        return Scoring(name, reader, self._built[name], neutral, explain, utf16)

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
            {
                "word": word,
                "score": entry.score if entry else None,
                "label": label if entry else "unknown",
                "term": entry.term if entry else None,
                "kind": entry.kind if entry else None,
                "via": via,
                "confidence": entry.confidence if entry else None,
                "support": entry.support if entry else None,
                "glosses": list(entry.glosses) if entry else [],
                "sources": list(entry.sources) if entry else [],
            }
        )

    def _find(self, word: str) -> tuple[Entry | None, str | None]:
        vocabulary, term = self.vocabulary, term_of(word, self.language)
        if (row := vocabulary.row(term)) is not None and term not in vocabulary.overrides:
            return vocabulary.entry(row), "exact"
        tokens = [token for token in self._finder.read(term)[0] if token.role != PHRASE_REST]
        return (tokens[0].entry, tokens[0].via) if len(tokens) == 1 else (None, None)

    def _build(self, name: str) -> Method | None:
        if name not in METHODS:
            raise UnavailableError(f"{name[:40]!r} is not a method. Use {', '.join(METHODS)}.")
        if name not in self.methods:
            raise UnavailableError(
                f"The lexicon {self.name!r} of {self.language} has no method {name!r}. Train it "
                f"with `sentiglot-pipeline train --language {self.language} --lexicon {self.name} "
                f"{_TRAINED_FROM[_MODEL_OF[name]]}`, or use {', '.join(self.methods)}."
            )
        rules, models = self.vocabulary.rules, self._models
        builders: dict[str, Callable[[], Method]] = {
            "count": lambda: counting.count(rules),
            "ml": lambda: counting.ml(models["ml"]),
            "rule": lambda: maxent.rule(rules),
            "maxent": lambda: maxent.maxent(models["maxent"]),
            "fusion": lambda: maxent.fusion(maxent.rule(rules), maxent.maxent(models["maxent"])),
        }
        return builders[name]() if name in builders else None
