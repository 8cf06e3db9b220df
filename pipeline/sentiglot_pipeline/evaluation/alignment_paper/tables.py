"""Tables 3 to 5 of the alignment paper: coverage, and each class's measures on covered texts."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sklearn.metrics import precision_recall_fscore_support

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.alignment.links import Links
from sentiglot_pipeline.alignment.projection import project
from sentiglot_pipeline.alignment.seeds import Seeds
from sentiglot_pipeline.classifiers import maxent
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation import report
from sentiglot_pipeline.evaluation.alignment_paper import baselines
from sentiglot_pipeline.evaluation.alignment_paper.translation import Translator

HEADER = ("Experiment", "Coverage", "Pos. P", "Pos. R", "Pos. F1", "Neg. P", "Neg. R", "Neg. F1")


class Transfer(NamedTuple):
    """What a language other than English takes from English."""

    links: Sequence[Links]
    recipe: str
    translate: Translator
    english: Labelled


def measures(truth: Sequence[str], answers: Sequence[str]) -> list[float]:
    """A row of the tables, in per cent. A neutral answer is a text that is not covered.

    >>> measures(["positive", "negative", "negative"], ["positive", "positive", "neutral"])[:4]
    [66.7, 50.0, 100.0, 66.7]
    """
    covered = [pair for pair in zip(truth, answers, strict=True) if pair[1] != "neutral"]
    if not covered:
        return [0.0] * 7
    by_measure = precision_recall_fscore_support(
        *zip(*covered, strict=True), labels=["positive", "negative"], zero_division=0
    )[:3]
    shares = [len(covered) / len(truth), *(m[label] for label in (0, 1) for m in by_measure)]
    return [round(100 * float(share), 1) for share in shares]


def experiments(
    train: Labelled, texts: Sequence[str], seeds: Seeds, expanded: Seeds, transfer: Transfer | None
) -> Iterator[tuple[str, list[str] | None]]:
    """Each row's name and its answers for `texts`; None if it had too few texts to learn from.

    Only the upper bound sees the labels of `train`. To every other row it is a pool.
    """
    language = train.language

    def scorer(entries: Sequence[Entry] = (), **models: Model) -> Scorer:
        return Scorer(Lexicon(language, "projected", entries, models))

    def answers(scorer: Scorer, method: str, abstains: bool = True) -> list[str]:
        score = scorer.method(method, neutral=abstains)
        return [score(text)["label"] for text in texts]

    def fitted(examples: Sequence[str], labels: Sequence[str]) -> Model | None:
        try:
            return maxent.fit_alone(scorer(), examples, labels)
        except SentiglotError:
            return None

    def supervised(examples: Sequence[str], labels: Sequence[str]) -> list[str] | None:
        model = fitted(examples, labels)
        return answers(scorer(maxent=model), "maxent", abstains=False) if model else None

    polar = train.polar()
    yield "C_manual (upper bound)", supervised(polar.texts, polar.labels)
    yield "C_emoticons", supervised(*baselines.label_by_emoticons(train.texts, language))
    if transfer is None:
        name, entries = "M+W", baselines.entries_of(expanded)
        yield "L_MPQA", answers(scorer(baselines.entries_of(seeds)), "rule")
    else:
        name, entries = "M+W+align", project(transfer.links, expanded, transfer.recipe)
        english = transfer.english.polar()
        yield "C_manual+MT", supervised(transfer.translate(english.texts), english.labels)
        for row, words in (("L_MPQA", seeds), ("L_M+W+MT", expanded)):
            translated = baselines.translated_lexicon(words, transfer.translate, language)
            yield row, answers(scorer(translated), "rule")
    yield f"L_{name}", answers(scorer(entries), "rule")
    model = fitted(*maxent.label_pool(scorer(entries), train.texts))
    for row, method in (("C", "maxent"), ("E", "fusion")):
        found = answers(scorer(entries, maxent=model), method) if model else None
        yield f"{row}_{name}(0.8,0.2)", found


def served_methods(scorer: Scorer, texts: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """The paper's methods as a release serves them, in the form of `experiments`."""
    for method in ("rule", "maxent", "fusion"):
        if method in scorer.methods:
            yield method, [one["label"] for one in scorer.method(method).many(texts)]


def table(truth: Sequence[str], answers: Iterable[tuple[str, list[str] | None]]) -> str:
    rows = [
        [name, *(f"{x:.1f}" for x in measures(truth, found))]
        if found
        else [name, "too few texts to train on", *[""] * 6]
        for name, found in answers
    ]
    return report.table(HEADER, rows)
