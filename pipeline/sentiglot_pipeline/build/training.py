"""Fitting every model that the given texts allow."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.lexicon import DEFAULT_LEXICON, SHARED_LANGUAGE, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.languages import resolve
from sentiglot_pipeline.classifiers import calibration, maxent
from sentiglot_pipeline.classifiers.ml import fit_ml
from sentiglot_pipeline.classifiers.trained import Band, fit_trained, has_neutral
from sentiglot_pipeline.corpora.labelled import Labelled, read_pool, read_sets, source_of
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.evaluation.texts import accuracy
from sentiglot_pipeline.merging.english import SEEDS
from sentiglot_pipeline.workers import each

FITTED = ("ml", "trained", "maxent")

# A pooled model or band that stands on fewer languages would be worse than the one it replaces.
_FEWEST_POOLED = 3

Named = Mapping[tuple[str, str], Lexicon]


@dataclass
class Texts:
    """`dev` only measures. Each of `pools` has no labels, and a `train` set is a pool too."""

    train: list[Labelled] = field(default_factory=list)
    dev: list[Labelled] = field(default_factory=list)
    pools: list[Labelled] = field(default_factory=list)

    @classmethod
    def read(cls, folder: Path | None, names: Sequence[str], pools: Sequence[Path]) -> "Texts":
        """A pool's file name starts with its language, as in `hau-tweets.txt`."""
        texts = cls()
        if folder:
            texts.train = read_sets(folder, "train", names)
            texts.dev = read_sets(folder, "dev") if any(folder.glob("*/*.dev.tsv")) else []
        for path in pools:
            language = resolve(path.stem.partition("-")[0])
            texts.pools.append(Labelled(path.stem, language, read_pool(path), []))
        return texts

    def only_open(self, say: Callable[[str], None]) -> "Texts":
        """Without the sets and pools whose licence is not known to allow commercial use."""
        closed = {one.name for one in [*self.train, *self.pools] if not source_of(one.name).open}
        for name in sorted(closed):
            say(f"Left out {name}: its licence is not known to be open.")
        train, pools = (
            [one for one in sets if one.name not in closed] for sets in (self.train, self.pools)
        )
        return Texts(train, self.dev, pools)

    @property
    def languages(self) -> set[str]:
        return {found.language for found in [*self.train, *self.dev, *self.pools]}

    def of(self, language: str) -> "Texts":
        parts = self.train, self.dev, self.pools
        return Texts(*([found for found in sets if found.language == language] for sets in parts))

    def pool(self, language: str) -> tuple[list[str], list[Source]]:
        own = [found for found in [*self.train, *self.pools] if found.language == language]
        return [text for found in own for text in found.texts], [source_of(one.name) for one in own]


def train(
    lexicons: Named, texts: Texts, say: Callable[[str], None], seed: int = 0
) -> list[Lexicon]:
    """The lexicons, by language and name, with their new models. The shared ones are among them."""
    shared = {lexicon.name: lexicon for lexicon in _pooled(lexicons, texts, seed)}
    own = [lexicon for lexicon in lexicons.values() if lexicon.language != SHARED_LANGUAGE]
    tasks = (
        # Alone, a lexicon was named by the user; among a language's others, `combined` serves.
        _Task(one, texts.of(one.language), (one.language, DEFAULT_LEXICON) not in lexicons, seed)
        for one in own
    )
    trained = list(shared.values())
    for lexicon, faults in each(_with_models, tasks, shared, len(own), "Training"):
        trained.append(lexicon)
        for fault in faults:
            say(f"{lexicon.language} {lexicon.name}: {fault}")
    return trained


class _Task(NamedTuple):
    lexicon: Lexicon
    texts: Texts
    is_alone: bool
    seed: int


def _with_models(task: _Task, shared: Mapping[str, Lexicon]) -> tuple[Lexicon, list[str]]:
    """The lexicon, and why any model could not be fitted."""
    lexicon, sets, pooled = task.lexicon, task.texts.train, shared.get(task.lexicon.name)
    base = Scorer(pooled) if pooled else None
    scorer = Scorer(lexicon, base)
    pool, sources = task.texts.pool(lexicon.language)
    serves = task.is_alone or lexicon.name == DEFAULT_LEXICON
    fits: dict[str, Callable[[], Model]] = {}
    if sets:
        fits["ml"] = partial(fit_ml, [(scorer, found) for found in sets], task.seed)
    if sets and serves:
        fits["trained"] = partial(fit_trained, scorer, sets, band_of(pooled))
    if pool and serves:
        fits["maxent"] = partial(maxent.train, scorer, pool)
    models, faults = dict(lexicon.models), []
    for name, fit in fits.items():
        try:
            models[name] = fit()
        except SentiglotError as error:
            faults.append(str(error))
    lexicon = replace(lexicon, models=models, about=_credited(lexicon, sources * bool(fits)))
    return _measured(lexicon, base, task.texts.dev), faults


def band_of(shared: Lexicon | None) -> Band:
    model = shared.models.get("band") if shared else None
    return Band(**model.parameters) if model else Band()


def _pooled(lexicons: Named, texts: Texts, seed: int) -> Iterator[Lexicon]:
    """The shared lexicons, with the models that are fitted over all the labelled languages."""
    for name in sorted({name for _, name in lexicons}):
        shared = lexicons.get((SHARED_LANGUAGE, name))
        found = [one for one in texts.train if (one.language, name) in lexicons]
        if len({one.language for one in found}) < _FEWEST_POOLED:
            if shared:
                yield shared
            continue
        shared = shared or Lexicon(SHARED_LANGUAGE, name, [], about={"sources": [SEEDS._asdict()]})
        base = Scorer(shared)
        sets = [(Scorer(lexicons[one.language, name], base), one) for one in found]
        models = shared.models | {"ml": fit_ml(sets, seed)}
        three = [(scorer, one) for scorer, one in sets if has_neutral(one)]
        # Translations of one set say the same, so the first speaks for all.
        three = list({tuple(one.labels): (scorer, one) for scorer, one in three[::-1]}.values())
        if len(three) >= _FEWEST_POOLED and name == DEFAULT_LEXICON:
            models["band"] = Model(calibration.trained_band(three)._asdict())
        yield replace(shared, models=models)


def _credited(lexicon: Lexicon, sources: Sequence[Source]) -> dict[str, Any]:
    listed = [*lexicon.about.get("sources", ()), *(source._asdict() for source in sources)]
    return lexicon.about | {"sources": list({one["name"]: one for one in listed}.values())}


def _measured(lexicon: Lexicon, shared: Scorer | None, dev: Sequence[Labelled]) -> Lexicon:
    if not dev or lexicon.name != DEFAULT_LEXICON:
        return lexicon
    scorer = Scorer(lexicon, shared)
    measured = {
        found.name: {
            "texts": len(found.polar().texts),
            **{name: round(accuracy(scorer, name, found), 3) for name in ("weighted", "auto")},
        }
        for found in dev
    }
    quality = lexicon.about.get("quality", {}) | {"accuracy": measured}
    return replace(lexicon, about=lexicon.about | {"quality": quality})
