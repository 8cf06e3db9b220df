"""Scoring and looking up the items of a request. One item's fault is that item's alone."""

from collections.abc import Callable
from typing import Any

from app.api.bodies import check_count, text_fault
from app.api.problems import problem, shown
from app.api.schemas import Failed, Item, LookupRequest, ScoreRequest, Scores, Words
from app.api.service import Visit
from app.errors import SentiglotError, UnavailableError, UnknownLanguageError
from app.scoring.scorer import METHODS

# It gives a `Scored` or a `Failed`.
Score = Callable[[str], Any]
_ITEM_FIELDS = Item.__annotations__.keys()


def look_up(visit: Visit, request: LookupRequest) -> Words:
    """The answer to /v1/lookup."""
    visit.pin(request.release)
    visit.catalogue.check_name(request.lexicon)
    code = visit.language(request.language)
    lookup = visit.scorer(code, request.lexicon).lookup
    most = visit.settings.max_text_characters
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
    batch = _Batch(visit, request)
    default, most = batch.default, visit.settings.max_text_characters
    results = [
        default(item) if type(item) is str and len(item) <= most else batch.score_item(item)
        for item in request.texts
    ]
    return {"release": visit.catalogue.id, "results": results}


class _Batch:
    """The function that scores each language of a request, made when it is first needed."""

    def __init__(self, visit: Visit, request: ScoreRequest) -> None:
        self._visit, self._request = visit, request
        self._most = visit.settings.max_text_characters
        self._by_code: dict[str, Score] = {}
        self._by_tag: dict[str, Score] = {}
        self._matches = 0
        self._check_languages()
        self._given: Score | None = None
        if request.language is not None:
            code = visit.language(request.language)
            self._given = self._by_code[code] = self._compile(code)

    @property
    def default(self) -> Score:
        """Scores a text that names no language of its own."""
        return self._given or self._detect_and_score

    def score_item(self, item: Any) -> Any:
        """The result of anything but a plain string of a lawful length."""
        if type(item) is not dict:
            return _failed(text_fault(item, self._most))
        id_, text, tag = item.get("id"), item.get("text"), item.get("language")
        if id_ is not None and type(id_) not in (str, int):
            return _failed(SentiglotError(f"The id is {shown(id_)}. Send a string or an integer."))
        if not item.keys() <= _ITEM_FIELDS:
            stray = shown(min(item.keys() - _ITEM_FIELDS))
            result = _failed(SentiglotError(f"{stray} is not a field. Use text, id, language."))
        elif type(text) is not str or len(text) > self._most:
            result = _failed(text_fault(text, self._most))
        elif tag is None:
            result = self.default(text)
        elif type(tag) is str:
            result = (self._by_tag.get(tag) or self._for_tag(tag))(text)
        else:
            result = _failed(SentiglotError(f"The language is {shown(tag)}. Send a code: 'de'."))
        if id_ is not None:
            result["id"] = id_
        return result

    def _check_languages(self) -> None:
        """Before any is loaded. Tags of one language count once, and each unknown tag counts."""
        items = [item for item in self._request.texts if type(item) is dict]
        tags = {tag for item in items if type(tag := item.get("language")) is str}
        if self._request.language:
            tags.add(self._request.language)
        if len(tags) > (most := self._visit.settings.max_languages):
            codes = {self._visit.catalogue.code(tag) or tag for tag in tags}
            check_count(len(codes), most, "languages")

    def _detect_and_score(self, text: str) -> Any:
        code, confidence = self._visit.detector().detect(text)
        result = (self._by_tag.get(code) or self._for_tag(code))(text)
        if "error" not in result:
            result["language_confidence"] = confidence
        return result

    def _for_tag(self, tag: str) -> Score:
        try:
            code = self._visit.language(tag)
            if code not in self._by_code:
                self._by_code[code] = self._compile(code)
            self._by_tag[tag] = self._by_code[code]
        except (UnknownLanguageError, UnavailableError) as error:
            fault = problem(error)
            self._by_tag[tag] = lambda _: {"error": fault}
        return self._by_tag[tag]

    def _compile(self, code: str) -> Score:
        request = self._request
        scorer = self._visit.scorer(code, request.lexicon)
        if request.overrides:
            self._visit.slow()
            scorer = scorer.with_overrides(request.overrides)
        utf16 = request.offsets == "utf16"
        method = scorer.method(request.method, request.neutral, request.explain, utf16)
        if not request.explain:
            return method

        def explain(text: str) -> Any:
            result = method(text)
            self._matches += len(result["matches"])
            check_count(self._matches, self._visit.settings.max_matches, "or more matches")
            return result

        return explain


def _failed(error: SentiglotError) -> Failed:
    return {"error": problem(error)}
