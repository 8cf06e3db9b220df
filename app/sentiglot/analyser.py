"""The analyser: what `import sentiglot`, the HTTP service and the commands all call."""

import copy
import dataclasses
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, Unpack, overload

from sentiglot import cards
from sentiglot.batch import Batch, classifier_for
from sentiglot.contextual import CONTEXTUAL_METHODS
from sentiglot.errors import SentiglotError, UnavailableError
from sentiglot.items import as_list, is_missing, is_single, read_text
from sentiglot.lexicons import DEFAULT_LEXICON, Entry
from sentiglot.long_jobs import seldom_collecting
from sentiglot.opening import open_source
from sentiglot.options import Limits, ScoreOptions, check_language, with_defaults
from sentiglot.releases import LexiconSource
from sentiglot.releases.bundled import open_bundle
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.grammar import GrammarEntry, corrected_grammar, grammar_entries
from sentiglot.releases.scorers import Scorers
from sentiglot.scoring.results import Candidate, Detection, Failed, Result, WordResult
from sentiglot.scoring.scorer import Scorer
from sentiglot.settings import Settings, read_settings

if TYPE_CHECKING:
    from sentiglot.batch import AnyClassifier
    from sentiglot.summaries.options import SummaryOptions
    from sentiglot.summaries.results import Summary

_OnError = Callable[[SentiglotError], Failed]


class Analyser:
    """Scores texts, looks words up and detects languages, with the lexicons of one release.

    Without `database` it reads the bundled release in place. With the address of a database it
    answers from the release that is current there, or from `release`, and keeps to that one.
    Threads may share an analyser, and it can be sent to other processes.

    The service and the commands pass their own `settings`, and the `limits` that those set.
    """

    def __init__(
        self,
        database: str | None = None,
        *,
        release: str | None = None,
        settings: Settings | None = None,
        limits: Limits | None = None,
    ) -> None:
        self._database, self._settings = database, settings or read_settings()
        self.source = _open_source(database, self._settings)
        self.limits = limits or Limits()
        self.scorers = Scorers(self.source, self._settings.cache_entries, self._settings)
        self._move_to(release)

    @property
    def release(self) -> str:
        """The id of the release that answers."""
        return self.catalogue.id

    def at(self, release: str | None = None) -> Self:
        """An analyser for that release, or for the current one. The two share loaded lexicons."""
        if (release or self.source.current_id()) == self.release:
            return self
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._move_to(release)
        return other

    @overload
    def score(self, texts: str | Mapping[str, Any], **options: Unpack[ScoreOptions]) -> Result: ...
    @overload
    def score(
        self, texts: Iterable[Any], *, progress: bool = False, **options: Unpack[ScoreOptions]
    ) -> list[Result | Failed]: ...
    def score(self, texts: Any, *, progress: bool = False, **options: Unpack[ScoreOptions]) -> Any:
        """The result for one text, or a list with the result for each of many.

        Among many, a missing or faulty item gets a `Failed` in its place. An item may be a dict
        with `text`, `id` and `language`. The options are `language` (detected if left out),
        `method`, `lexicon`, `neutral`, `explain`, `offsets`, `overrides`, `sentences`, `targets`
        and `release`.
        """
        is_short = type(texts) is str and len(texts) <= self.limits.text_characters
        if is_short and type(language := options.get("language")) is str:
            return self._classifier(language, options)(texts)
        if is_single(texts):
            return self.batch([texts], options, _on_lone_error(texts)).score()[0]
        items = as_list(texts)
        batch = self.batch(items, options)
        with seldom_collecting():
            return _with_progress(batch, len(items)) if progress else batch.score()

    def summarise(
        self,
        texts: Iterable[Any],
        *,
        group: Iterable[Any] | None = None,
        time: Iterable[Any] | None = None,
        label: Iterable[Any] | None = None,
        **options: "Unpack[SummaryOptions]",
    ) -> "Summary":
        """The shares of the classes and the words behind them, for each group and period.

        `group`, `time` and `label` are columns beside the texts, or fields of the items. Labels
        of a random sample correct the shares. The options are those of `score`, and `every`,
        `timezone`, `date_order`, `by_language`, `drivers` and `totals`.
        """
        from sentiglot.summaries.rows import in_batches
        from sentiglot.summaries.summariser import Summariser

        summariser = Summariser(self._pinned(options.get("release")), options)
        return summariser.summarise(in_batches(texts, group=group, time=time, label=label))

    def batch(
        self, items: list[Any], options: Mapping[str, Any], on_error: _OnError = Failed.of
    ) -> Batch:
        """The items, read and ready to be scored. The service sees from it what work is ahead."""
        checked = with_defaults(options)
        catalogue = self._pinned(checked["release"]).catalogue
        return Batch(self.scorers, catalogue, items, checked, self.limits, on_error)

    @overload
    def lookup(
        self, words: str, language: str, *, lexicon: str = ..., release: str | None = None
    ) -> WordResult: ...
    @overload
    def lookup(
        self, words: Iterable[Any], language: str, *, lexicon: str = ..., release: str | None = None
    ) -> list[WordResult | Failed]: ...
    def lookup(
        self,
        words: Any,
        language: str,
        *,
        lexicon: str = DEFAULT_LEXICON,
        release: str | None = None,
    ) -> Any:
        """The polarity of a word, phrase or emoji out of context, or a list for many."""
        scorer = self._pinned(release).scorer(language, lexicon)
        return self._answer_each(words, partial(map, scorer.lookup))

    @overload
    def detect(
        self, texts: str, *, among: Iterable[str] | None = None, release: str | None = None
    ) -> Detection: ...
    @overload
    def detect(
        self,
        texts: Iterable[Any],
        *,
        among: Iterable[str] | None = None,
        release: str | None = None,
    ) -> list[Detection | Failed]: ...
    def detect(
        self, texts: Any, *, among: Iterable[str] | None = None, release: str | None = None
    ) -> Any:
        """The language of a text and the runners-up, or a list for many texts.

        `among` restricts the choice to those languages.
        """
        catalogue = self._pinned(release).catalogue
        detector = self.scorers.detector(catalogue)
        candidates = None if among is None else _candidates(catalogue, among, detector.languages)

        def detections(texts: list[str]) -> Iterator[Detection]:
            for best, *others in detector.rank(texts, candidates):
                runners_up = [Candidate(other._asdict()) for other in others]
                yield Detection(best._asdict(), others=runners_up)

        return self._answer_each(texts, detections)

    def lexicon(
        self, language: str, *, lexicon: str = DEFAULT_LEXICON, release: str | None = None
    ) -> list[Entry]:
        """Every entry of a language's lexicon, in the order of their terms."""
        catalogue = self._pinned(release).catalogue
        info = catalogue.release.find(_code(catalogue, language, lexicon), lexicon)
        return list(chain.from_iterable(self.source.pages(catalogue.release, info)))

    def grammar(
        self, language: str, *, lexicon: str = DEFAULT_LEXICON, release: str | None = None
    ) -> list[GrammarEntry]:
        """A language's negators and other grammar words, with the user's corrections."""
        pinned = self._pinned(release)
        scorer = pinned.scorer(language, lexicon)
        corrected = corrected_grammar(pinned.catalogue.release, scorer.language)
        return grammar_entries(scorer.vocabulary, corrected)

    def languages(
        self, *, open: bool = False, release: str | None = None
    ) -> list[cards.LanguageSummary]:
        """Every language, with its name, its grade and the sizes of its lexicons.

        With `open`, only the lexicons that allow commercial use, and the languages that have them.
        """
        catalogue = self._pinned(release).catalogue
        return cards.summaries(self.source, catalogue.only_open if open else catalogue)

    def scorer(self, language: str, lexicon: str = DEFAULT_LEXICON) -> Scorer:
        """One language's lexicon, loaded and ready for use."""
        return self.scorers.get(self.catalogue, _code(self.catalogue, language, lexicon), lexicon)

    @property
    def can_detect_at_once(self) -> bool:
        """Whether the detector is loaded."""
        return self.scorers.has_detector(self.catalogue)

    def close(self) -> None:
        """Lets go of any connections to the database."""
        self.source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the same release for itself, once, however often it is sent."""
        return _reopened, (self._database, self.release, self._settings, self.limits)

    def _move_to(self, release: str | None) -> None:
        self.catalogue = Catalogue(self.source.release(release), self._settings.open_only)
        self._last_pinned: Self | None = None
        self._last_classifier: tuple[ScoreOptions, AnyClassifier] | None = None

    def _pinned(self, release: str | None) -> Self:
        """The analyser for the `release` of one call, which the next call may well name again."""
        if not release or release == self.release:
            return self
        if not (pinned := self._last_pinned) or pinned.release != release:
            pinned = self._last_pinned = self.at(release)
        return pinned

    def _classifier(self, language: str, options: ScoreOptions) -> "AnyClassifier":
        """A loop over texts passes the same options each time, so the last answer is kept."""
        if (last := self._last_classifier) and last[0] == options:
            return last[1]
        checked = with_defaults(options)
        catalogue = self._pinned(checked["release"]).catalogue
        if checked["method"] in CONTEXTUAL_METHODS:
            self.scorers.heads.require(catalogue)
        code = _code(catalogue, language, checked["lexicon"])
        classifier = classifier_for(self.scorers, catalogue, code, checked)
        if "overrides" in options:
            # The checked ones are a copy, which the caller cannot change behind our back.
            options["overrides"] = checked["overrides"]
        if "targets" in options:
            options["targets"] = copy.deepcopy(options["targets"])
        self._last_classifier = options, classifier
        return classifier

    def _answer_each(self, given: Any, answer: Callable[[list[str]], Iterable[Any]]) -> Any:
        """The answer for one text, or a list in which each faulty text has a `Failed`."""
        is_lone = is_single(given)
        items, on_error = (
            ([given], _on_lone_error(given)) if is_lone else (as_list(given), Failed.of)
        )
        texts, failed = [], {}
        for place, text in enumerate(items):
            try:
                texts.append(read_text(text, self.limits.text_characters))
            except SentiglotError as error:
                failed[place] = on_error(error)
        results = list(answer(texts))
        if failed:
            answers = iter(results)
            results = [failed.get(place) or next(answers) for place in range(len(items))]
        return results[0] if is_lone else results


def _code(catalogue: Catalogue, language: Any, lexicon: str = DEFAULT_LEXICON) -> str:
    check_language(language)
    catalogue.check_name(lexicon)
    return catalogue.require(language)


def _candidates(catalogue: Catalogue, among: Iterable[str], detected: Collection[str]) -> set[str]:
    codes = {_code(catalogue, tag) for tag in ([among] if is_single(among) else among)}
    if not codes:
        raise SentiglotError("`among` is empty. Name some languages, or leave it out.")
    if unknown := sorted(codes.difference(detected)):
        raise UnavailableError(f"Detection does not know {unknown[0]}. Leave it out of `among`.")
    return codes


def _on_lone_error(item: Any) -> _OnError:
    """The fault of a lone item is raised. A gap is no fault, so that `column.map(score)` works."""
    return Failed.of if is_missing(item) else _raise


def _raise(error: SentiglotError) -> Failed:
    raise error


def _with_progress(batch: Batch, total: int) -> list[Result | Failed]:
    from tqdm.auto import tqdm

    if batch.needs_detection:
        with tqdm(desc="Detecting", total=total, unit=" texts") as bar:
            batch.detect(bar.update)
            bar.update(total - bar.n)
    with tqdm(desc="Scoring", total=total, unit=" texts") as bar:
        results = batch.score(bar.update)
        bar.update(total - bar.n)
    return results


def _open_source(database: str | None, settings: Settings) -> LexiconSource:
    if database is None:
        return open_bundle(settings.bundle_dir)
    return open_source(dataclasses.replace(settings, database_url=database))


@cache
def _reopened(database: str | None, release: str, settings: Settings, limits: Limits) -> Analyser:
    return Analyser(database, release=release, settings=settings, limits=limits)
