"""Adding a set of texts to the models that a lexicon has. Each set becomes a part of its own."""

import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Lexicon, Model
from sentiglot.releases.merge import INCREMENT, merged_models
from sentiglot.releases.parts import TEXTS, Parts
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.build.added_sources import holds
from sentiglot_pipeline.build.texts import digest
from sentiglot_pipeline.build.trial import Trial, cross_validate, report
from sentiglot_pipeline.classifiers import maxent, trained
from sentiglot_pipeline.classifiers.ml import fit_ml
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.corpora.model import Source

# This many checksums of a set's texts are kept, to know a later version of the set by.
_CHECKSUMS = 32


class Settings(NamedTuple):
    """`shared` is the scorer of the shared lexicon. `force` takes models that fail their trial."""

    shared: Scorer | None
    seed: int = 0
    force: bool = False


class Outcome(NamedTuple):
    """The lexicon's parts, what the user should read, and whether all models were turned down."""

    parts: Parts
    notes: list[str]
    is_refused: bool = False


def add_texts(
    parts: Parts, found: Labelled, source: Source, names: Collection[str], settings: Settings
) -> Outcome:
    """Tries each of the named models on the texts, and keeps those that pass.

    An earlier version of the same texts is replaced, so that no text is learnt twice.
    """
    title = f"{parts.main.language} {parts.main.name}, {found.name}"
    if holds(parts.main, source, digest(found)):
        return Outcome(parts, [f"{title}: these texts are learnt already."])
    key = _key_of_earlier_version(parts, found) or TEXTS + digest(found)
    learner = _Learner(parts.without([key]), settings)
    models: dict[str, Model] = {}
    trials: list[tuple[Trial, bool]] = []
    notes = []
    for name in names:
        try:
            fitted = learner.fit(name, found)
            trial = learner.trial(name, found)
        except SentiglotError as error:
            notes.append(f"{title}: {error}")
            continue
        trials.append((trial, taken := settings.force or learner.passes(name, trial)))
        models |= fitted if taken else {}
    notes += [report(title, trials)] if trials else []
    if not models:
        return Outcome(parts, notes, is_refused=True)
    about = _about(found, source, [trial for trial, taken in trials if taken])
    part = Lexicon(parts.main.language, parts.main.name, [], models, about)
    return Outcome(parts.with_part(key, part), notes)


@dataclass(frozen=True)
class _Learner:
    """Fits and tries models on top of `parts`, which do not hold the texts yet."""

    parts: Parts
    settings: Settings

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.parts.merged()

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.lexicon, self.settings.shared)

    def fit(self, name: str, found: Labelled) -> dict[str, Model]:
        """An increment to the model of this name; or a whole model, if there is none to add to."""
        scorer, prior = self.scorer, self.lexicon.models.get(name)
        if name == "ml":
            return {name: fit_ml([(scorer, found)], self.settings.seed)}
        if name == "trained" and prior:
            return {name + INCREMENT: trained.fit_increment(scorer, found, prior)}
        if name == "trained":
            return {name: trained.fit_trained(scorer, [found])}
        texts, labels = maxent.label_pool(scorer, found.texts)
        if prior:
            return {name + INCREMENT: maxent.fit_increment(scorer, texts, labels, prior)}
        return {name: maxent.fit(scorer, texts, labels)}

    def trial(self, name: str, found: Labelled) -> Trial:
        """A pool has no labels, so it is judged by those that `rule` gives."""
        if not found.labels:
            texts, labels = maxent.label_pool(self.scorer, found.texts)
            found = found._replace(texts=texts, labels=labels)
        method = "auto" if name == "trained" else name
        return cross_validate(found, method, self.scorer, self._refit(name), self.settings.seed)

    def passes(self, name: str, trial: Trial) -> bool:
        """`ml` cannot be added to, only replaced, so a new one has to be surely better."""
        if name == "ml" and name in self.scorer.methods:
            return trial.is_surely_better
        return trial.is_no_worse

    def _refit(self, name: str) -> Callable[[Labelled], Scorer]:
        def scorer_after(learnt: Labelled) -> Scorer:
            # A fold that has too few texts to learn from leaves the lexicon as it is.
            with suppress(SentiglotError):
                part = replace(self.lexicon, entries=[], models=self.fit(name, learnt))
                models = merged_models(self.lexicon, [part])
                return Scorer(replace(self.lexicon, models=models), self.settings.shared)
            return self.scorer

        return scorer_after


def _key_of_earlier_version(parts: Parts, found: Labelled) -> str | None:
    """The part that learnt mostly from texts that are among these, whatever its file was named."""
    checksums = set(_checksums(found))
    for key, part in sorted(parts.by_key.items()):
        sample = part.about.get("checksums", ())
        is_same_kind = part.about.get("labelled") == bool(found.labels)
        if is_same_kind and 2 * len(checksums.intersection(sample)) > len(sample):
            return key
    return None


def _checksums(found: Labelled) -> list[int]:
    return sorted({zlib.crc32(text.encode()) for text in found.texts})


def _about(found: Labelled, source: Source, trials: list[Trial]) -> dict[str, Any]:
    figures = {trial.method: trial.figures() for trial in trials}
    return {
        "sources": [source._asdict() | {"models_only": True}],
        "quality": {"texts": len(found.texts), "cross_validation": figures},
        "labelled": bool(found.labels),
        "checksums": _checksums(found)[:_CHECKSUMS],
    }
