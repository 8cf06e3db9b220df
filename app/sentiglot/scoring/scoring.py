"""One method of one lexicon, with a request's options: texts in, results out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sentiglot.scoring.explain import matches
from sentiglot.scoring.reader import Reader, Reading
from sentiglot.scoring.results import Label, Result
from sentiglot.scoring.verdict import TIE, Method, Verdict

_ABSTAINING = ("rule", "maxent", "fusion")


@dataclass(eq=False, slots=True)
class Scoring:
    """Without a `method`, the reader's own totals are the verdict."""

    name: str
    reader: Reader
    method: Method | None
    neutral: bool
    explain: bool
    utf16: bool

    def __call__(self, text: str) -> Result:
        return self.many([text])[0]

    def many(self, texts: Sequence[str]) -> list[Result]:
        """Several times as fast as a call for each text."""
        return list(self.each(texts))

    def each(self, texts: Sequence[str]) -> Iterator[Result]:
        """As `many`, for a caller who may stop early."""
        if self.method or self.explain:
            return map(self._by_tokens, texts, self.reader.read_many(texts))
        return (self._result(*totals[:6]) for totals in self.reader.totals(texts).tolist())

    def _by_tokens(self, text: str, reading: Reading) -> Result:
        tokens, totals = reading
        score, total, positive, negative, coverage, is_polar, *_ = totals.item()
        if self.method:
            score, is_polar, values, total = verdict = self.method(tokens)
            positive = sum([value for value in values if value > 0])
            negative = positive - sum(values)
        else:
            verdict = Verdict(score, is_polar, [one.value * one.factor for one in tokens], total)
        result = self._result(score, total, positive, negative, coverage, is_polar)
        if self.name in _ABSTAINING and not is_polar:
            result["abstained"] = True
        if self.explain:
            found = matches(text, tokens, verdict, self.name, self.utf16)
            explained = sum(match["contribution"] for match in found)
            result["baseline"] = round(result["score"] - explained, 3) + 0.0
            result["matches"] = found
        return result

    def _result(
        self, score: float, total: float, positive: float, negative: float, coverage: float,
        is_polar: float,
    ) -> Result:  # fmt: skip
        label: Label = "neutral"
        if is_polar or not self.neutral:
            label = "negative" if total < -TIE else "positive"
        # Scaling to round takes a third of the time of round(x, 4).
        return Result(
            {
                "label": label,
                "score": round(score * 1e4) / 1e4,
                "language": self.reader.vocabulary.language,
                "method": self.name,
                "positive": round(positive * 1e4) / 1e4,
                "negative": round(negative * 1e4) / 1e4,
                "coverage": round(coverage * 1e2) / 1e2,
            }
        )
