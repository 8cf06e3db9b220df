"""Fitting every model that the given texts allow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import DEFAULT_LEXICON, SHARED_LANGUAGE, Lexicon, Model
from sentiglot.releases.parts import BASE, TEXTS, Parts
from sentiglot.scoring.calibration import CALIBRATION
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.build.added_sources import FITTED, inputs_of
from sentiglot_pipeline.build.added_texts import Outcome, Settings, add_texts
from sentiglot_pipeline.build.texts import Texts
from sentiglot_pipeline.build.trial import Trial, cross_validate, report
from sentiglot_pipeline.classifiers import maxent
from sentiglot_pipeline.classifiers.calibration import fit_calibration
from sentiglot_pipeline.classifiers.domain import confined
from sentiglot_pipeline.classifiers.ml import fit_ml
from sentiglot_pipeline.classifiers.trained import fit_trained, has_neutral
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation.behaviour import everyday_sets
from sentiglot_pipeline.evaluation.texts import accuracy
from sentiglot_pipeline.merging.english import SEEDS
from sentiglot_pipeline.workers import Workers

# A pooled model that stands on fewer languages would be worse than none.
_FEWEST_POOLED = 3


class Trainee(NamedTuple):
    """A lexicon to train. If `anew`, its models are fitted from nothing, and else added to.

    `is_served` says that `auto` answers by it. Any other lexicon gets only `ml`. `everyday`
    is parallel text in the language: what `trained` learns anew is kept away from texts like it.
    """

    parts: Parts
    anew: bool = False
    is_served: bool = True
    everyday: Sequence[str] = ()


def pooled_models(
    shared: Mapping[str, Lexicon],
    trainees: Sequence[Trainee],
    texts: Texts,
    seed: int = 0,
    anew: bool = False,
) -> dict[str, Lexicon]:
    """The shared lexicons that get models fitted over all the labelled languages, by name.

    Every language uses these models, so one that is served stays unless `anew` is set.
    """
    pooled = {}
    for name in sorted({one.parts.main.name for one in trainees}):
        parts = {t.parts.main.language: t.parts for t in trainees if t.parts.main.name == name}
        found = [one for one in texts.train if one.language in parts]
        empty = Lexicon(SHARED_LANGUAGE, name, [], about={"sources": [SEEDS._asdict()]})
        lexicon = shared.get(name, empty)
        is_enough = len({one.language for one in found}) >= _FEWEST_POOLED
        if is_enough and (anew or "ml" not in lexicon.models):
            base = Scorer(lexicon)
            sets = [(Scorer(parts[one.language].merged(), base), one) for one in found]
            pooled[name] = replace(lexicon, models=lexicon.models | {"ml": fit_ml(sets, seed)})
    return pooled


def calibrated(shared: Lexicon, outcomes: Sequence[Outcome], texts: Texts) -> Lexicon:
    """The shared lexicon with a calibration, if enough languages have a set with neutral texts."""
    base, lexicons = Scorer(shared), (outcome.parts.merged() for outcome in outcomes)
    scorers = {one.language: Scorer(one, base) for one in lexicons if one.name == shared.name}
    sets = [found for found in texts.train if found.language in scorers]
    if len({found.language for found in sets if has_neutral(found)}) < _FEWEST_POOLED:
        return shared
    everyday = [found for found in everyday_sets() if found.language in scorers]
    model = fit_calibration(scorers, sets, everyday)
    return replace(shared, models=shared.models | {CALIBRATION: model})


def train(
    trainees: Sequence[Trainee],
    shared: Mapping[str, Lexicon],
    texts: Texts,
    workers: Workers,
    seed: int = 0,
    force: bool = False,
) -> list[Outcome]:
    """What became of each trainee. `shared` has the shared lexicons by name."""
    tasks = (_Task(one, texts.of(one.parts.main.language), seed, force) for one in trainees)
    return list(workers.each(_train_one, tasks, dict(shared), len(trainees), "Training"))


class _Task(NamedTuple):
    trainee: Trainee
    texts: Texts
    seed: int
    force: bool


def _train_one(task: _Task, shared: Mapping[str, Lexicon]) -> Outcome:
    pooled = shared.get(task.trainee.parts.main.name)
    settings = Settings(Scorer(pooled) if pooled else None, task.seed, task.force)
    return (_fit_anew if task.trainee.anew else _add_each)(task.trainee, task.texts, settings)


def _add_each(trainee: Trainee, texts: Texts, settings: Settings) -> Outcome:
    parts, notes, refusals = trainee.parts, [], []
    for found in texts.learnt:
        if names := _model_names(trainee, has_labels=bool(found.labels)):
            outcome = add_texts(parts, found, texts.source(found), names, settings)
            parts = outcome.parts
            notes += outcome.notes
            refusals.append(outcome.is_refused)
    return Outcome(parts, notes, any(refusals))


def _model_names(trainee: Trainee, has_labels: bool) -> list[str]:
    labelled = ["trained", "ml"] if trainee.is_served else ["ml"]
    return (labelled if has_labels else []) + (["maxent"] if trainee.is_served else [])


def _fit_anew(trainee: Trainee, texts: Texts, settings: Settings) -> Outcome:
    """One model of each kind from all the sets at once, as a part of the lexicon's base."""
    parts = trainee.parts
    lexicon = parts.merged()
    scorer = Scorer(lexicon, settings.shared)
    pool, _ = texts.pool(lexicon.language)
    fits: dict[str, Callable[[], Model]] = {
        "ml": partial(fit_ml, [(scorer, found) for found in texts.train], settings.seed),
        "trained": partial(fit_trained, scorer, texts.train),
        "maxent": partial(maxent.train, scorer, pool),
    }
    names = _model_names(trainee, has_labels=bool(texts.train)) if pool else []
    title = f"{lexicon.language} {lexicon.name}"
    models, notes = {}, []
    for name in names:
        try:
            models[name] = fits[name]()
        except SentiglotError as error:
            notes.append(f"{title}: {error}")
    if "trained" in models:
        trial = _against_weighted(lexicon, texts.train, models["trained"], settings)
        if trial and trial.is_surely_worse and not settings.force:
            del models["trained"]
            notes.append(report(title, [(trial, False)]))
        elif trainee.everyday:
            own, gain = [one.texts for one in texts.train], trial.gain.value if trial else 0.0
            models["trained"] = confined(models["trained"], scorer, own, trainee.everyday, gain)

    main = parts.main
    about = _credited(main, texts) if names else main.about
    main = replace(main, models=main.models | models, about=about)
    changed = parts.without([parts.main_key]).with_part(BASE, main) if names else parts
    if texts.dev and lexicon.name == DEFAULT_LEXICON:
        changed = _measured(changed, texts.dev, settings.shared)
    return Outcome(changed, notes, bool(names) and not models)


def without_models(parts: Parts) -> Parts:
    """The parts without all that was fitted on texts."""
    main = parts.main
    models = {name: model for name, model in main.models.items() if name not in FITTED}
    quality = {k: v for k, v in main.about.get("quality", {}).items() if k != "accuracy"}
    bare = replace(main, models=models, about=main.about | {"quality": quality})
    texts = [key for key in parts.by_key if key.startswith(TEXTS)]
    return parts.without(texts).with_part(parts.main_key, bare)


def _against_weighted(
    lexicon: Lexicon, sets: Sequence[Labelled], model: Model, settings: Settings
) -> Trial | None:
    """The trial of a first `trained`, on the largest set. None if its folds are too small."""
    models = {name: one for name, one in lexicon.models.items() if name not in FITTED}
    untrained = Scorer(replace(lexicon, models=models), settings.shared)

    def fit(learnt: Labelled) -> Scorer:
        fitted = fit_trained(untrained, [learnt], [model.parameters["ridge"]])
        return Scorer(replace(lexicon, models=models | {"trained": fitted}), settings.shared)

    largest = max(sets, key=lambda found: len(found.texts))
    try:
        return cross_validate(largest, "auto", untrained, fit, settings.seed)
    except SentiglotError:
        return None


def _credited(lexicon: Lexicon, texts: Texts) -> dict[str, Any]:
    sources = [texts.source(found)._asdict() for found in texts.learnt]
    listed = {one["name"]: one for one in [*lexicon.about.get("sources", ()), *sources]}
    inputs = {**inputs_of(lexicon), **texts.digests()}
    parameters = lexicon.about.get("parameters", {}) | {"inputs": inputs}
    return lexicon.about | {"sources": list(listed.values()), "parameters": parameters}


def _measured(parts: Parts, dev: Sequence[Labelled], shared: Scorer | None) -> Parts:
    """With the accuracy of the main part on its quality card."""
    main = parts.main
    scorer = Scorer(main, shared)
    measured = {
        found.name: {
            "texts": len(found.polar().texts),
            **{name: round(accuracy(scorer, name, found), 3) for name in ("weighted", "auto")},
        }
        for found in dev
    }
    quality = main.about.get("quality", {}) | {"accuracy": measured}
    return parts.with_part(parts.main_key, replace(main, about=main.about | {"quality": quality}))
