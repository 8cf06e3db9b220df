"""Scoring many items together. They are grouped by language, and a faulty item fails alone."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import TYPE_CHECKING, Any, cast

from sentiglot.contextual import CONTEXTUAL_METHODS
from sentiglot.errors import SentiglotError, UnavailableError, UnknownLanguageError
from sentiglot.items import read_id, read_item, read_text
from sentiglot.lexicons import SHARED_LANGUAGE
from sentiglot.options import Limits, ScoreOptions, check_count, checked_targets
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.scorers import Scorers
from sentiglot.scoring.answer import doubted
from sentiglot.scoring.classifier import Classifier
from sentiglot.scoring.results import Failed, Result

if TYPE_CHECKING:
    from sentiglot.contextual.classifier import ContextualClassifier
    from sentiglot.passages.classifier import PassageClassifier
    from sentiglot.passages.mentions import Targets

    AnyClassifier = Classifier | ContextualClassifier | PassageClassifier

# After this much text, progress is reported and the limit on matches is checked.
_SLICE_CHARACTERS = 20_000
# If a second language is this likely after so many words, the two are close relatives, or the
# text mixes them. Either lexicon may then be the one that knows its words.
_LEAST_FOR_RELATIVE, _FEWEST_WORDS_FOR_RELATIVE = 0.2, 4
# A detected language with this confidence counts as given.
_SURE = 0.95


def classifier_for(
    scorers: Scorers,
    catalogue: Catalogue,
    code: str,
    options: ScoreOptions,
    own_targets: bool = False,
    drivers: bool = False,
) -> "AnyClassifier":
    """The function that scores texts of one language as the options ask.

    With `own_targets` each text may bring targets, and with `drivers` the results suit a summary.
    """
    scorer, name = scorers.get(catalogue, code, options["lexicon"]), options["method"]
    if options["overrides"]:
        scorer = scorer.with_overrides(options["overrides"])

    def method(utf16: bool) -> "Classifier | ContextualClassifier":
        lexical = "auto" if name in CONTEXTUAL_METHODS else name
        classifier = scorer.method(lexical, options["neutral"], options["explain"], utf16)
        classifier.lists_drivers = drivers
        if name in CONTEXTUAL_METHODS:
            return scorers.heads.classifier(catalogue, scorer, classifier, name)
        return classifier

    utf16, targets = options["offsets"] == "utf16", cast("Targets | None", options["targets"])
    if not (options["sentences"] or own_targets) and targets is None:
        return method(utf16)
    from sentiglot.passages.classifier import PassageClassifier

    return PassageClassifier(
        method(utf16), method(False), scorer, options["sentences"], targets, utf16
    )


def slices(texts: list[str]) -> Iterator[list[str]]:
    """The texts in order, a few milliseconds of work at a time."""
    ends, start = [0, *accumulate(map(len, texts))], 0
    while start < len(texts):
        stop = max(bisect_right(ends, ends[start] + _SLICE_CHARACTERS) - 1, start + 1)
        yield texts[start:stop]
        start = stop


class Batch:
    """The items of one call or request. Creating it reads them, and loads no lexicon."""

    def __init__(
        self,
        scorers: Scorers,
        catalogue: Catalogue,
        items: list[Any],
        options: ScoreOptions,
        limits: Limits,
        on_error: Callable[[SentiglotError], Failed] = Failed.of,
    ) -> None:
        catalogue.check_name(options["lexicon"])
        self._scorers, self._catalogue = scorers, catalogue
        self._options, self._limits, self._on_error = options, limits, on_error
        self._matches, self._lists_drivers = 0, False
        # These are indexed by the place of the item. `_added` has ids and confidences.
        self._texts: list[str] = items
        self._results: list[Any] = [None] * len(items)
        self._added: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        self._own_targets: dict[int, Targets] = {}
        # For each language that was a close second, its confidence by the place of the item.
        self._relatives: defaultdict[str, dict[int, float]] = defaultdict(dict)
        # The places of the sound items, by language. Those under None wait for detection.
        self._places: dict[str | None, Sequence[int]]
        if set(map(type, items)) == {str} and max(map(len, items)) <= limits.text_characters:
            self._places = {options["language"]: range(len(items))}
        else:
            self._places = self._read(items)
        if options["method"] in CONTEXTUAL_METHODS:
            scorers.heads.require(catalogue)
            limits.check_work(options["method"], sum(map(len, self._texts)))

    @property
    def languages(self) -> list[str]:
        """The tags that were named or detected so far."""
        tags = {self._options["language"], *self._places, *self._relatives}
        return [tag for tag in tags if tag is not None]

    @property
    def lexicon(self) -> str:
        return self._options["lexicon"]

    @property
    def needs_detection(self) -> bool:
        return None in self._places

    @property
    def _has_passages(self) -> bool:
        return bool(self._options["sentences"] or self._options["targets"] or self._own_targets)

    def detect(self, advance: Callable[[int], object] | None = None) -> None:
        """Finds the language of each text that has none."""
        if not (places := self._places.pop(None, None)):
            return
        detector, found = self._scorers.detector(self._catalogue), []
        for texts in slices([self._texts[place] for place in places]):
            found += detector.detect(texts)
            if advance:
                advance(len(texts))
        detected = defaultdict(list)
        for place, (code, confidence) in zip(places, found, strict=True):
            detected[code].append(place)
            self._added[place]["language_confidence"] = confidence
        for code, more in detected.items():
            self._places[code] = [*self._places.get(code, ()), *more]
        doubtful = [
            place
            for place, (_, confidence) in zip(places, found, strict=True)
            if _LEAST_FOR_RELATIVE <= confidence <= 1 - _LEAST_FOR_RELATIVE
            and len(self._texts[place].split()) >= _FEWEST_WORDS_FOR_RELATIVE
        ]
        ranked = detector.rank([self._texts[place] for place in doubtful], limit=2)
        for place, (_, *others) in zip(doubtful, ranked, strict=True):
            if others and others[0].confidence >= _LEAST_FOR_RELATIVE:
                self._relatives[others[0].language][place] = others[0].confidence

    def score(
        self, advance: Callable[[int], object] | None = None, drivers: bool = False
    ) -> list[Result | Failed]:
        """One result for each item, in order. `advance` is told how many more texts are done."""
        self._lists_drivers = drivers
        # A fault in the language of the whole batch is not the fault of an item.
        given = self._options["language"]
        given_classifier = None if given is None else self._classifier(given)
        self.detect()
        groups = [(tag, places) for tag, places in self._places.items() if tag is not None]
        # Lexicons in memory come first, or loading the others might push them out.
        if len(groups) > 1:
            groups.sort(key=lambda group: not self._is_loaded(group[0]))
        for tag, places in groups:
            try:
                classifier = (
                    given_classifier if given_classifier and tag == given else self._classifier(tag)
                )
            except (UnknownLanguageError, UnavailableError) as error:
                self._fail(places, error)
            else:
                self._score_group(classifier, places, advance)
        for code, confidences in self._relatives.items():
            with suppress(UnavailableError):
                self._score_in_relative(self._classifier(code), confidences)
        for place, fields in self._added.items():
            (result := self._results[place]).update(fields)
            # A text of no language was read by emoji and English, and its coverage tells the doubt.
            confidence = fields.get("language_confidence", 1.0)
            if confidence < _SURE and result["language"] != SHARED_LANGUAGE:
                result["probabilities"] = doubted(result["probabilities"], confidence)
        return self._results

    def _read(self, items: list[Any]) -> dict[str | None, Sequence[int]]:
        """Checks each item, and groups the sound ones by language."""
        given, longest = self._options["language"], self._limits.text_characters
        self._texts = [""] * len(items)
        by_tag: defaultdict[str | None, list[int]] = defaultdict(list)
        for place, item in enumerate(items):
            try:
                if type(item) is not str and isinstance(item, dict | Mapping):
                    if (id_ := read_id(item)) is not None:
                        self._added[place]["id"] = id_
                    self._texts[place], tag = read_item(item, longest)
                    if (targets := item.get("targets")) is not None:
                        self._own_targets[place] = checked_targets(targets)
                else:
                    self._texts[place], tag = read_text(item, longest), None
            except SentiglotError as error:
                self._results[place] = self._on_error(error)
            else:
                by_tag[given if tag is None else tag].append(place)
        # All the tags of one language make one group, and each unknown tag makes its own.
        by_code: defaultdict[str | None, list[int]] = defaultdict(list)
        given_code = given and self._catalogue.code(given)
        for tag, places in by_tag.items():
            code = tag and (self._catalogue.code(tag) or tag)
            by_code[given if code == given_code else code] += places
        check_count(len({given, *by_code} - {None}), self._limits.languages, "languages")
        return dict(by_code)

    def _is_loaded(self, tag: str) -> bool:
        code = self._catalogue.code(tag) or tag
        return not self._scorers.must_load(self._catalogue, code, self.lexicon)

    def _classifier(self, tag: str) -> "AnyClassifier":
        code = self._catalogue.require(tag)
        extras = bool(self._own_targets), self._lists_drivers
        return classifier_for(self._scorers, self._catalogue, code, self._options, *extras)

    def _score_group(
        self,
        classifier: "AnyClassifier",
        places: Sequence[int],
        advance: Callable[[int], object] | None,
    ) -> None:
        is_whole = places == range(len(self._texts))
        results: list[Result] = []
        for texts in slices(self._texts if is_whole else [self._texts[at] for at in places]):
            if self._own_targets:
                own = map(self._own_targets.get, places[len(results) : len(results) + len(texts)])
                scored = cast("PassageClassifier", classifier).many(texts, list(own))
            else:
                scored = classifier.many(texts)
            results += scored
            if self._has_passages:
                self._matches += sum(map(_count_passages, scored))
                check_count(self._matches, self._limits.matches, "or more sentences and mentions")
            if self._options["explain"]:
                self._matches += sum(len(result["matches"]) for result in scored)
                check_count(self._matches, self._limits.matches, "or more matches")
            if advance:
                advance(len(texts))
        if is_whole:
            self._results = results
        else:
            for place, result in zip(places, results, strict=True):
                self._results[place] = result

    def _score_in_relative(self, classifier: "AnyClassifier", likely: dict[int, float]) -> None:
        """Takes the relative's result where it has another label and outweighs the first.

        The score then has the sign of the two scores' mean, each weighted by its confidence.
        """
        firsts = {at: self._results[at] for at in likely if "error" not in self._results[at]}
        # Only one of the two results is sent, so the limit counts the matches once.
        matches, self._matches = self._matches, 0
        self._score_group(classifier, list(firsts), None)
        self._matches = matches
        for place, first in firsts.items():
            second, added = self._results[place], self._added[place]
            to_beat = added["language_confidence"] * abs(first["score"])
            if second["label"] != first["label"] and likely[place] * abs(second["score"]) > to_beat:
                added["language_confidence"] = likely[place]
            else:
                self._results[place] = first

    def _fail(self, places: Sequence[int], error: SentiglotError) -> None:
        for place in places:
            self._results[place] = self._on_error(error)
            self._added[place].pop("language_confidence", None)


def _count_passages(result: Result) -> int:
    """They lengthen an answer as matches do, and count against the same limit."""
    in_targets = (len(one.mentions) + len(one.matches or ()) for one in result.targets or ())
    return len(result.sentences or ()) + sum(in_targets)
