"""The figures by which the release is judged, each a mean over languages on `dev`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Literal, NamedTuple

from sentiglot.lexicon import DEFAULT_LEXICON
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.languages import resolve
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation.metrics import read_gold, scores_of, word_agreement
from sentiglot_pipeline.evaluation.report import Cell, table
from sentiglot_pipeline.evaluation.served import Served, peer
from sentiglot_pipeline.evaluation.texts import accuracy, three_class_f1, without_faces

PAPER_GOLD = ("jpn-tohoku", "ces-sublex", "deu-gpc", "spa-perezrosas-full", "fra-feel")
_NO_LABELS = ("tir", "gaz")


class Row(NamedTuple):
    title: str
    sets: list[Labelled]
    measure: Callable[..., float]
    best_known: float | None
    goal: float | None
    also_without_faces: bool = False


def rows(dev: Sequence[Labelled]) -> Iterator[Row]:
    def sets(name: str, keep: Callable[[str], bool] = bool) -> list[Labelled]:
        return [found for found in dev if found.name == name and keep(found.language)]

    def two(method: str) -> Callable[..., float]:
        return partial(accuracy, method=method)

    def three(method: str, mean: Literal["macro", "weighted"]) -> Callable[..., float]:
        return partial(three_class_f1, method=method, mean=mean)

    # The BPE paper's 13 languages leave out English and Bosnian.
    others, english = (
        sets("mozetic", lambda language: language not in ("eng", "bos")),
        sets("mozetic", "eng".__eq__),
    )
    for method, known, goal in (
        ("count", 0.58, 0.71), ("ml", 0.61, 0.74), ("weighted", 0.59, 0.75), ("auto", 0.61, 0.80),
    ):  # fmt: skip
        yield Row(f"Mozetič, `{method}`, accuracy", others, two(method), known, goal, True)
    yield Row("Mozetič English, `weighted`, accuracy", english, two("weighted"), 0.72, 0.79)
    yield Row("AfriSenti, `weighted`, accuracy", sets("afrisenti"), two("weighted"), 0.62, 0.70)
    labelled = sets("afrisenti", lambda language: language not in _NO_LABELS)
    yield Row("AfriSenti, `auto`, weighted F1", labelled, three("auto", "weighted"), 0.71, 0.69)
    unlabelled, title = sets("afrisenti", _NO_LABELS.__contains__), "AfriSenti without labels"
    yield Row(f"{title}, `auto`, weighted F1", unlabelled, three("auto", "weighted"), 0.58, 0.52)
    yield Row("UMSAB, `auto`, macro F1", sets("umsab"), three("auto", "macro"), 0.51, 0.55)
    yield Row("UMSAB, `weighted`, macro F1", sets("umsab"), three("weighted", "macro"), None, None)
    yield Row("NusaX, `auto`, macro F1", sets("nusax"), three("auto", "macro"), 0.75, 0.80)


def headline_table(dev: Sequence[Labelled], served: Served) -> str:
    lines: list[list[Cell]] = []
    for row in rows(dev):
        if row.sets:
            plain = list(map(without_faces, row.sets)) if row.also_without_faces else []
            means = [
                fmean(row.measure(served(one.language, DEFAULT_LEXICON), found=one) for one in sets)
                for sets in (row.sets, plain)
                if sets
            ]
            known, goal = (
                f"{value:.2f}" if value else None for value in (row.best_known, row.goal)
            )
            lines.append([row.title, len(row.sets), *[*means, None][:2], goal, known])
    return table(
        ["Measure", "Languages", "Sentiglot", "Without emoji", "Goal", "Best known"], lines
    )


def gold_table(data: Path, served: Served, lexicons: Sequence[str], names: Sequence[str]) -> str:
    """Our lexicons and the peers' against gold lists. The last row has the means."""

    def ours(lexicon: str, language: str) -> Scorer:
        return served(language, lexicon)

    peers = sorted(path for path in (data / "peers").glob("*") if path.is_dir())
    lines: list[list[Cell]] = []
    makers: list[tuple[str, Callable[[str], Scorer | None]]] = [
        *((f"`{name}`", partial(ours, name)) for name in lexicons),
        *((folder.name, partial(peer, folder)) for folder in peers),
    ]
    for title, scorer_for in makers:
        found = []
        for name in names:
            language = resolve(name[:3])
            scorer = scorer_for(language)
            scores = scores_of(scorer.vocabulary.entries) if scorer else {}
            found.append(word_agreement(scores, read_gold(data / "gold" / f"{name}.tsv", language)))
        f1s, taus, overlaps = zip(*found, strict=True)
        lines.append([title, fmean(f1s), fmean(taus), round(fmean(overlaps))])
        lines[-1] += [f"{one.f1:.2f} / {one.tau:.2f} / {one.overlap:,}" for one in found]
    return table(["Lexicon", "F1", "τ", "Overlap", *(name[:3] for name in names)], lines)
