"""Fitting every model that the given texts allow."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from app.errors import SentiglotError
from app.lexicon import DEFAULT_LEXICON, SHARED_LANGUAGE, Lexicon, Model
from app.scoring.scorer import Scorer
from app.text.languages import resolve
from pipeline.classifiers import calibration, maxent
from pipeline.classifiers.ml import fit_ml
from pipeline.classifiers.trained import Band, fit_trained, has_neutral
from pipeline.corpora.labelled import Labelled, read_pool, read_sets, source_of
from pipeline.corpora.model import Source
from pipeline.evaluation.report import table
from pipeline.evaluation.texts import accuracy, three_class_f1
from pipeline.merging.english import SEEDS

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

    @property
    def languages(self) -> set[str]:
        return {found.language for found in [*self.train, *self.dev, *self.pools]}

    def pool(self, language: str) -> tuple[list[str], list[Source]]:
        own = [found for found in [*self.train, *self.pools] if found.language == language]
        return [text for found in own for text in found.texts], [source_of(one.name) for one in own]


def train(
    lexicons: Named, texts: Texts, say: Callable[[str], None], seed: int = 0
) -> list[Lexicon]:
    """The lexicons, by language and name, with their new models. The shared ones are among them."""
    shared = {lexicon.name: lexicon for lexicon in _pooled(lexicons, texts, seed)}
    trained = list(shared.values())
    scorers = {name: Scorer(lexicon) for name, lexicon in shared.items()}
    own = [lexicon for lexicon in lexicons.values() if lexicon.language != SHARED_LANGUAGE]
    for lexicon in tqdm(own, "Training", disable=None):
        language = lexicon.language
        scorer = Scorer(lexicon, scorers.get(lexicon.name))
        sets = [found for found in texts.train if found.language == language]
        pool, sources = texts.pool(language)
        fits: dict[str, Callable[[], Model]] = {}
        if sets:
            fits["ml"] = partial(fit_ml, [(scorer, found) for found in sets], seed)
        # Alone, a lexicon was named by the user; among a language's others, `combined` serves.
        if lexicon.name == DEFAULT_LEXICON or (language, DEFAULT_LEXICON) not in lexicons:
            if sets:
                neutral = _band(shared.get(lexicon.name))
                fits["trained"] = partial(fit_trained, scorer, sets, neutral)
            if pool:
                fits["maxent"] = partial(maxent.train, scorer, pool)
        models = dict(lexicon.models)
        for name, fit in fits.items():
            try:
                models[name] = fit()
            except SentiglotError as error:
                say(f"{language} {lexicon.name}: {error}")
        lexicon = replace(lexicon, models=models, about=_credited(lexicon, sources * bool(fits)))
        trained.append(_measured(lexicon, scorers.get(lexicon.name), texts.dev))
    return trained


def before_and_after(lexicons: Named, found: Labelled, name: str, seed: int = 0) -> str:
    """A table of `auto` as it is served and as it would be, on a fifth that is not trained on."""
    distinct = list(dict.fromkeys(found.texts))
    random.Random(seed).shuffle(distinct)
    unseen = set(distinct[::5])
    learnt, held = (found.select([(t in unseen) == out for t in found.texts]) for out in (0, 1))
    lexicon, shared = lexicons[found.language, name], lexicons.get((SHARED_LANGUAGE, name))
    base = Scorer(shared) if shared else None
    before = Scorer(lexicon, base)
    model = fit_trained(before, [learnt], _band(shared))
    after = Scorer(replace(lexicon, models=lexicon.models | {"trained": model}), base)
    return table(
        [f"On {len(held.texts):,} held-out texts", "Accuracy", "Macro F1"],
        [
            [title, accuracy(scorer, "auto", held), three_class_f1(scorer, "auto", held)]
            for title, scorer in (("Before", before), ("After", after))
        ],
    )


def _band(shared: Lexicon | None) -> Band:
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
    own = [found for found in dev if found.language == lexicon.language]
    if not own or lexicon.name != DEFAULT_LEXICON:
        return lexicon
    scorer = Scorer(lexicon, shared)
    measured = {
        found.name: {
            "texts": len(found.polar().texts),
            **{name: round(accuracy(scorer, name, found), 3) for name in ("weighted", "auto")},
        }
        for found in own
    }
    quality = lexicon.about.get("quality", {}) | {"accuracy": measured}
    return replace(lexicon, about=lexicon.about | {"quality": quality})
