"""Scoring and looking up the items of a request. One item's fault is that item's alone."""

from collections import defaultdict
from typing import Any

from sentiglot.api import metrics
from sentiglot.api.bodies import check_count, text_fault
from sentiglot.api.problems import problem, shown
from sentiglot.api.schemas import Failed, Item, LookupRequest, ScoreRequest, Scores, Words
from sentiglot.api.service import Visit
from sentiglot.errors import SentiglotError, UnavailableError, UnknownLanguageError
from sentiglot.scoring.results import Result
from sentiglot.scoring.scorer import METHODS
from sentiglot.scoring.scoring import Scoring

_ITEM_FIELDS = Item.__annotations__.keys()
_COMPILED = ("auto", "weighted", "trained")
# Weights, as `sentiglot.api.lanes` counts them. The first is for each byte.
_BY_TOKENS, _DETECTING, _OVERRIDING = 10, 100, 200_000


def look_up(visit: Visit, request: LookupRequest) -> Words:
    """The answer to /v1/lookup."""
    visit.pin(request.release)
    visit.catalogue.check_name(request.lexicon)
    code = visit.language(request.language)
    visit.weigh(_BY_TOKENS * visit.size)
    lookup = visit.scorer(code, request.lexicon).lookup
    most = visit.settings.max_text_characters
    metrics.words.inc(len(request.words))
    return {
        "release": visit.catalogue.id,
        "language": code,
        "results": [
            lookup(word)
            if type(word) is str and len(word) <= most
            else _failed(text_fault(word, most))
            for word in request.words
        ],
    }


def score(visit: Visit, request: ScoreRequest) -> Scores:
    """The answer to /v1/score."""
    visit.pin(request.release)
    visit.catalogue.check_name(request.lexicon)
    if request.method not in METHODS:
        raise UnavailableError(f"{shown(request.method)} is no method. Use {', '.join(METHODS)}.")
    if request.explain or request.method not in _COMPILED:
        visit.weigh(_BY_TOKENS * visit.size)
    results = _Batch(visit, request).results()
    metrics.texts.inc(len(results))
    return {"release": visit.catalogue.id, "results": results}


class _Batch:
    """A request's texts, sorted by language so that each language is scored in one go."""

    def __init__(self, visit: Visit, request: ScoreRequest) -> None:
        self._visit, self._request = visit, request
        self._most = visit.settings.max_text_characters
        self._scorings: dict[str, Scoring] = {}
        self._matches = 0
        self._given: Scoring | None = None
        if request.language is not None:
            self._given = self._scoring(visit.language(request.language))

    def results(self) -> list[Any]:
        """A `Scored` or a `Failed` for each item, in order."""
        items: list[Any] = self._request.texts
        if self._given and set(map(type, items)) == {str} and max(map(len, items)) <= self._most:
            return self._score(self._given, items)
        self._check_languages()
        # Each starts with what the item adds to its result.
        results: list[dict[str, Any]] = [{} for _ in items]
        by_tag = self._sort(items, results)
        # Those in memory come first, or loading the others might push them out.
        for tag in sorted(by_tag, key=self._is_cold):
            texts = by_tag[tag]
            try:
                scoring = self._scoring(self._visit.language(tag))
            except (UnknownLanguageError, UnavailableError) as error:
                for place in texts:
                    results[place].pop("language_confidence", None)
                    results[place] |= _failed(error)
                continue
            for place, scored in zip(texts, self._score(scoring, [*texts.values()]), strict=True):
                results[place] = {**scored, **results[place]}
        return results

    def _sort(self, items: list[Any], results: list[dict[str, Any]]) -> dict[str, dict[int, str]]:
        """The sound items' texts, by their named or detected language and then by their place."""
        by_tag: defaultdict[str, dict[int, str]] = defaultdict(dict)
        unnamed: dict[int, str] = {}
        for place, item in enumerate(items):
            try:
                text, tag = self._read(item, results[place])
                (unnamed if tag is None else by_tag[tag])[place] = text
            except SentiglotError as fault:
                results[place] |= _failed(fault)
        if unnamed:
            self._visit.weigh(_DETECTING * len(unnamed))
            found = self._visit.detector().detect([*unnamed.values()])
            for (place, text), (code, confidence) in zip(unnamed.items(), found, strict=True):
                by_tag[code][place], results[place]["language_confidence"] = text, confidence
        return by_tag

    def _score(self, scoring: Scoring, texts: list[str]) -> list[Result]:
        if not scoring.explain:
            return scoring.many(texts)
        results = []
        for result in scoring.each(texts):
            self._matches += len(result["matches"])
            check_count(self._matches, self._visit.settings.max_matches, "or more matches")
            results.append(result)
        return results

    def _read(self, item: Any, result: dict[str, Any]) -> tuple[str, str | None]:
        """An item's text and language."""
        text, tag = item, None
        if type(item) is dict:
            id_, text, tag = item.get("id"), item.get("text"), item.get("language")
            if type(id_) in (str, int):
                result["id"] = id_
            elif id_ is not None:
                raise SentiglotError(f"The id is {shown(id_)}. Send a string or an integer.")
            if not item.keys() <= _ITEM_FIELDS:
                stray = shown(min(item.keys() - _ITEM_FIELDS))
                raise SentiglotError(f"{stray} is not a field. Use text, id, language.")
        if type(text) is not str or len(text) > self._most:
            raise text_fault(text, self._most)
        if tag is not None and type(tag) is not str:
            raise SentiglotError(f"The language is {shown(tag)}. Send a code: 'de'.")
        return text, self._request.language if tag is None else tag

    def _is_cold(self, tag: str) -> bool:
        return not self._visit.has(tag, self._request.lexicon)

    def _check_languages(self) -> None:
        """Before any is loaded. Tags of one language count once, and each unknown tag counts."""
        items = [item for item in self._request.texts if type(item) is dict]
        tags = {tag for item in items if type(tag := item.get("language")) is str}
        if self._request.language:
            tags.add(self._request.language)
        if len(tags) > (most := self._visit.settings.max_languages):
            codes = {self._visit.catalogue.code(tag) or tag for tag in tags}
            check_count(len(codes), most, "languages")

    def _scoring(self, code: str) -> Scoring:
        if code not in self._scorings:
            request = self._request
            scorer = self._visit.scorer(code, request.lexicon)
            if request.overrides:
                self._visit.weigh(_OVERRIDING)
                scorer = scorer.with_overrides(request.overrides)
            options = request.neutral, request.explain, request.offsets == "utf16"
            self._scorings[code] = scorer.method(request.method, *options)
        return self._scorings[code]


def _failed(error: SentiglotError) -> Failed:
    return {"error": problem(error)}
