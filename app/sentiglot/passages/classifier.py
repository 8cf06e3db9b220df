"""Adds sentences and targets to results. A passage is scored as a text, so any method serves."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from sentiglot.errors import TooLargeError
from sentiglot.passages.clauses import Clause, clauses_about, clauses_of
from sentiglot.passages.mentions import Finder, Targets
from sentiglot.passages.sentences import Span, sentence_spans
from sentiglot.scoring.classifier import Classifier
from sentiglot.scoring.offsets import Offsets
from sentiglot.scoring.results import Place, Result, Sentence, TargetResult
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.speller import as_read

if TYPE_CHECKING:
    from sentiglot.contextual.classifier import ContextualClassifier

# A clause whose score is this far from 0 holds a clear opinion.
_CLEAR = 0.25
_HANDLES = re.compile(r"\.?\s*(?:@\w+[\s,]*)+")
# Limits count the characters that were sent, so targets may multiply the work only so far.
_MOST_READINGS = 10
_VERDICT = ("label", "score", "probabilities")


@dataclass
class _Text:
    """A text as it was read, and the passages of it that are to be scored."""

    text: str
    offsets: Offsets
    sentences: list[Span]
    clauses: list[Clause]
    mentions: dict[str, list[Span]]

    def __post_init__(self) -> None:
        # A reply opens with the handles that it addresses.
        opening = _HANDLES.match(self.text)
        addressed = [
            one
            for one, spans in self.mentions.items()
            if opening and spans[0].start < opening.end()
        ]
        self.about = clauses_about(self.clauses, addressed)
        # A name carries no sentiment, as "Best" in "Best Buy" would.
        letters = list(self.text) if self.mentions else []
        for spans in self.mentions.values():
            for start, end in spans:
                letters[start:end] = " " * (end - start)
        self._nameless = "".join(letters)

    def passage(self, target: str) -> str:
        """The clauses that speak of a target, with a line break between those that lie apart."""
        return "\n".join(self._nameless[start:end] for start, end in self._stretches(target))

    def place(self, span: Span) -> Place:
        start, end = self.offsets.span(*span)
        return Place(start=start, end=end)

    def target_results(self, scored: Mapping[str, Result]) -> list[TargetResult]:
        """From the results of the passages."""
        return [self._target_result(one, scored[self.passage(one)]) for one in self.mentions]

    def _target_result(self, target: str, scored: Result) -> TargetResult:
        stretches = self._stretches(target)
        result = TargetResult(
            target=target,
            **_verdict(scored),
            mentions=list(map(self.place, self.mentions[target])),
            clauses=list(map(self.place, stretches)),
        )
        starts = [0, *accumulate(end - start + 1 for start, end in stretches)]

        def moved(start: int, length: int = 0) -> Span:
            at = bisect_right(starts, start) - 1
            start += stretches[at].start - starts[at]
            return Span(start, start + length)

        if "matches" in scored:
            result["matches"] = [
                type(match)(match, **self.place(moved(match.start, match.end - match.start)))
                for match in scored["matches"]
            ]
        if "drivers" in scored:
            result["drivers"] = [(*rest, moved(start).start) for *rest, start in scored["drivers"]]
        return result

    def _stretches(self, target: str) -> list[Span]:
        joined: list[Span] = []
        for span in self.about[target]:
            if joined and not self.text[joined[-1].end : span.start].strip():
                span = Span(joined.pop().start, span.end)
            joined.append(span)
        return joined


@dataclass(eq=False)
class PassageClassifier:
    """`whole` scores a text, and `part` its passages. The offsets of `part` are code points."""

    whole: "Classifier | ContextualClassifier"
    part: "Classifier | ContextualClassifier"
    scorer: Scorer
    wants_sentences: bool
    targets: Targets | None
    utf16: bool

    def __post_init__(self) -> None:
        self._finder = None if self.targets is None else Finder(self.targets, self.scorer.language)

    def __call__(self, text: str) -> Result:
        return self.many([text])[0]

    def many(
        self, texts: Iterable[str], own_targets: Sequence[Targets | None] = ()
    ) -> list[Result]:
        """A text's own targets take the place of those that were asked for all."""
        texts = list(texts)
        results = self.whole.many(texts)
        finders = [
            self._finder if own is None else Finder(own, self.scorer.language)
            for own in own_targets or [None] * len(texts)
        ]
        read = [self._read(text, finder) for text, finder in zip(texts, finders, strict=True)]
        # A neural method is far quicker on one list, and each different passage is scored once.
        scored = {} if self.utf16 else dict(zip(texts, results, strict=True))
        passages = {one for text in read if text for one in self._passages(text)} - scored.keys()
        scored.update(zip(sorted(passages), self.part.many(sorted(passages)), strict=True))
        for result, text, finder in zip(results, read, finders, strict=True):
            if text and self.wants_sentences:
                result["sentences"] = [
                    Sentence(text.place(span), **_verdict(scored[text.text[span.start : span.end]]))
                    for span in text.sentences
                ]
                scores = [scored[_cut(text, clause)]["score"] for clause in text.clauses] or [0]
                result["mixed"] = min(scores) <= -_CLEAR and max(scores) >= _CLEAR
            if finder:
                result["targets"] = text.target_results(scored) if text else []
        return results

    def _read(self, sent: str, finder: Finder | None) -> _Text | None:
        """Nothing, if there is no passage to score. Most texts name no target."""
        text = as_read(sent)
        mentions = finder.find(text) if finder else {}
        if not mentions and not self.wants_sentences:
            return None
        sentences = sentence_spans(text, self.scorer.language)
        clauses = clauses_of(self.scorer.reader.read(sent), sentences, mentions)
        return _Text(text, Offsets(sent, text, self.utf16), sentences, clauses, mentions)

    def _passages(self, text: _Text) -> list[str]:
        spans = [*text.sentences, *(one.span for one in text.clauses)] * self.wants_sentences
        about_targets = set(map(text.passage, text.mentions))
        if sum(map(len, about_targets)) > _MOST_READINGS * (len(text.text) + 200):
            raise TooLargeError("Too many targets share the clauses of a text. Name fewer.")
        return [*(text.text[start:end] for start, end in spans), *about_targets]


def _cut(text: _Text, clause: Clause) -> str:
    return text.text[clause.span.start : clause.span.end]


def _verdict(result: Result) -> dict[str, Any]:
    return {name: result[name] for name in _VERDICT}
