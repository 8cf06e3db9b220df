"""A lexicon ready for use: look words up, and score texts by any method that it has."""

import copy
from collections.abc import Callable, Mapping

from app.errors import UnavailableError
from app.lexicon import Lexicon, Model
from app.scoring import counting, maxent, weighted
from app.scoring.explain import count_in_utf16, matches
from app.scoring.reader import HASHTAG, STOP, UNKNOWN, Reader, Token
from app.scoring.results import Label, Result, WordResult
from app.scoring.verdict import TIE, Method
from app.scoring.vocabulary import Vocabulary
from app.text.tokens import is_unspaced, kind_of, term_of

METHODS = ("auto", "weighted", "trained", "count", "ml", "rule", "maxent", "fusion")

_ABSTAINING = ("rule", "maxent", "fusion")
_MODEL_OF = {"trained": "trained", "ml": "ml", "maxent": "maxent", "fusion": "maxent"}
_TRAINED_FROM = {"trained": "--labelled FILE", "ml": "--labelled FILE", "maxent": "--pool FILE"}


class Scorer:
    """`shared` is the scorer of the same name in the shared language, if the release has one."""

    def __init__(self, lexicon: Lexicon, shared: "Scorer | None" = None) -> None:
        self.language = lexicon.language
        self.name = lexicon.name
        self.vocabulary: Vocabulary = Vocabulary(lexicon, shared.vocabulary if shared else None)
        self.reader = Reader(self.vocabulary)
        self._models: dict[str, Model] = dict(lexicon.models)
        if shared and "ml" in shared._models:
            self._models.setdefault("ml", shared._models["ml"])
        self.methods = [m for m in METHODS if m not in _MODEL_OF or _MODEL_OF[m] in self._models]
        self._built: dict[str, Method] = {}
        self._learnt: Callable[[Token], None] | None = None
        if "trained" in self._models:
            self._learnt = weighted.learnt_values(self._models["trained"])
        self._trained_reader = Reader(self.vocabulary, self._learnt)

    def with_overrides(self, scores: Mapping[str, float | None]) -> "Scorer":
        """A scorer in which these terms have these scores; None silences a term."""
        changed = copy.copy(self)
        changed.vocabulary = self.vocabulary.with_overrides(scores)
        changed.reader = Reader(changed.vocabulary)
        changed._trained_reader = Reader(changed.vocabulary, self._learnt)
        return changed

    def method(
        self, name: str = "auto", neutral: bool = True, explain: bool = False, utf16: bool = False
    ) -> Callable[[str], Result]:
        """The function that scores a text."""
        if name == "auto":
            name = "trained" if self._learnt else "weighted"
        if name not in self._built:
            self._built[name] = self._build(name)
        method = self._built[name]
        reader = self._trained_reader if name == "trained" else self.reader
        language, abstains = self.language, name in _ABSTAINING

        def score_text(text: str) -> Result:
            tokens, keys = reader.read(text)
            roles = "".join([token.role for token in tokens])
            verdict = score, polar, values, total, _ = method(tokens, keys, roles)
            label: Label = "neutral"
            if polar or not neutral:
                label = "negative" if total < -TIE else "positive"
            net, mass = sum(values), sum(map(abs, values))
            words = len(roles) - roles.count(STOP) - roles.count(HASHTAG)
            # Scaling to round takes a third of the time of round(x, 4).
            result: Result = {
                "label": label,
                "score": round(score * 1e4) / 1e4,
                "language": language,
                "method": name,
                "positive": round((mass + net) * 5e3) / 1e4,
                "negative": round((mass - net) * 5e3) / 1e4,
                "coverage": round(1e2 - 1e2 * roles.count(UNKNOWN) / words) / 1e2 if words else 0.0,
            }
            if abstains and not polar:
                result["abstained"] = True
            if explain:
                found = matches(tokens, reader.spans(text), verdict, name)
                if utf16:
                    count_in_utf16(text, found)
                explained = sum(match["contribution"] for match in found)
                result["baseline"] = round(result["score"] - explained, 3) + 0.0
                result["matches"] = found
            return result

        return score_text

    def lookup(self, word: str) -> WordResult:
        """A word's own polarity, out of context."""
        vocabulary = self.vocabulary
        term = term_of(word, self.language)
        kind = kind_of(term)
        found = vocabulary.face(term) if kind == "emoji" else vocabulary.find(term)
        if not found and kind == "word" and not is_unspaced(term):
            respelt = vocabulary.find(vocabulary.respell(term))
            found = (respelt[0], "folded") if respelt else vocabulary.guess(term)
            # A faint guess helps in a sum, but is no answer by itself.
            if found and not respelt and abs(found[0].score) < vocabulary.rules.polar:
                found = None
        entry, via = found or (None, None)
        label: Label = "neutral"
        if entry and abs(entry.score) >= vocabulary.rules.polar:
            label = "positive" if entry.score > 0 else "negative"
        return {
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

    def _build(self, name: str) -> Method:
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
            "weighted": lambda: weighted.weighted(rules),
            "trained": lambda: weighted.trained(models["trained"], rules),
        }
        return builders[name]()
