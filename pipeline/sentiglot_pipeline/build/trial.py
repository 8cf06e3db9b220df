"""Whether training on a user's texts would help, by a fifth of them that is held out."""

import random
from dataclasses import replace
from typing import NamedTuple

from sentiglot.lexicon import Lexicon
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.build.training import band_of
from sentiglot_pipeline.classifiers.trained import fit_trained, has_neutral
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation.report import table
from sentiglot_pipeline.evaluation.texts import accuracy, three_class_f1


class Trial(NamedTuple):
    report: str
    is_worse: bool


def try_training(lexicon: Lexicon, shared: Lexicon | None, found: Labelled, seed: int) -> Trial:
    """`auto` as it is served, and as it would be. F1 decides if the texts have a neutral class."""
    distinct = list(dict.fromkeys(found.texts))
    random.Random(seed).shuffle(distinct)
    unseen = set(distinct[::5])
    learnt, held = (found.select([(t in unseen) == out for t in found.texts]) for out in (0, 1))
    base = Scorer(shared) if shared else None
    served = Scorer(lexicon, base)
    model = fit_trained(served, [learnt], band_of(shared))
    changed = Scorer(replace(lexicon, models=lexicon.models | {"trained": model}), base)
    is_known = _has_learnt(lexicon, found)
    before, after = (
        (accuracy(scorer, method, held), three_class_f1(scorer, method, held))
        for scorer, method in ((served, "weighted" if is_known else "auto"), (changed, "auto"))
    )
    report = table(
        [f"On {len(held.texts):,} held-out texts", "Accuracy", "Macro F1"],
        [["Before", *before], ["After", *after]],
    )
    if is_known:
        report += f"\nThe served model learnt from {found.name}, so Before is `weighted`."
    return Trial(report, after[has_neutral(found)] < before[has_neutral(found)])


def _has_learnt(lexicon: Lexicon, found: Labelled) -> bool:
    """Whether the served model was fitted on this file, which may have grown since."""
    fitted = lexicon.models["trained"].parameters if "trained" in lexicon.models else {}
    return fitted.get("sets") == [found.name] and fitted["texts"] <= len(found.texts)
