"""The figures by which the release is judged, each a mean over languages on `dev`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Literal, NamedTuple

from sentiglot.lexicons import DEFAULT_LEXICON
from sentiglot.reading.rules import POLAR
from sentiglot.text.languages import resolve
from sentiglot_pipeline.corpora.labelled import Labelled, source_of
from sentiglot_pipeline.evaluation.metrics import read_gold, scores_of, word_agreement
from sentiglot_pipeline.evaluation.report import Cell, table
from sentiglot_pipeline.evaluation.served import Served, peer
from sentiglot_pipeline.evaluation.texts import accuracy, three_class_f1, without_faces

PAPER_GOLD = ("jpn-tohoku", "ces-sublex", "deu-gpc", "spa-perezrosas-full", "fra-feel")
_NO_LABELS = ("tir", "gaz")
_UNSEEN_POSTS = ("umsab", "semeval2013", "idsa", "weibo2018")


class Row(NamedTuple):
    title: str
    sets: list[Labelled]
    measure: Callable[..., float]
    best_known: float | None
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
    for method, known in (("count", 0.58), ("ml", 0.61), ("weighted", 0.59), ("auto", 0.61)):
        yield Row(f"Mozetič, `{method}`, accuracy", others, two(method), known, True)
    yield Row("Mozetič English, `weighted`, accuracy", english, two("weighted"), 0.72)
    yield Row("AfriSenti, `weighted`, accuracy", sets("afrisenti"), two("weighted"), 0.62)
    labelled = sets("afrisenti", lambda language: language not in _NO_LABELS)
    yield Row("AfriSenti, `auto`, weighted F1", labelled, three("auto", "weighted"), 0.71)
    unlabelled, title = sets("afrisenti", _NO_LABELS.__contains__), "AfriSenti without labels"
    yield Row(f"{title}, `auto`, weighted F1", unlabelled, three("auto", "weighted"), 0.58)
    yield Row("NusaX, `auto`, macro F1", sets("nusax"), three("auto", "macro"), 0.75)
    yield Row("UMSAB, `auto`, macro F1", sets("umsab"), three("auto", "macro"), 0.69)
    posts = [found for found in dev if found.name in _UNSEEN_POSTS]
    for method in ("weighted", "auto"):
        yield Row(f"Posts of other sets, `{method}`, accuracy", posts, two(method), None)
    for method in ("weighted", "auto"):
        yield Row(f"Reviews, `{method}`, accuracy", sets("mabsa"), two(method), None)


def is_unseen(found: Labelled) -> bool:
    """Whether the set only measures. The bundle learns from none that it has no credit for."""
    return not source_of(found.name).credit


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
            known = f"{row.best_known:.2f}" if row.best_known else None
            lines.append([row.title, len(row.sets), *[*means, None][:2], known])
    return table(["Measure", "Sets", "Sentiglot", "Without emoji", "Best known"], lines)


def gold_table(data: Path, served: Served, lexicons: Sequence[str], names: Sequence[str]) -> str:
    """Our lexicons and the peers' against gold lists. The first figures are means."""

    def ours(lexicon: str, least: float, language: str) -> dict[str, float]:
        scores = scores_of(served(language, lexicon).vocabulary.entries)
        return {term: score for term, score in scores.items() if abs(score) >= least}

    def theirs(folder: Path, language: str) -> dict[str, float]:
        scorer = peer(folder, language)
        return scores_of(scorer.vocabulary.entries) if scorer else {}

    peers = sorted(path for path in (data / "peers").glob("*") if path.is_dir())
    lines: list[list[Cell]] = []
    makers: list[tuple[str, Callable[[str], dict[str, float]]]] = [
        (f"`{lexicons[0]}`, polar entries", partial(ours, lexicons[0], POLAR)),
        *((f"`{name}`", partial(ours, name, 0.0)) for name in lexicons),
        *((folder.name, partial(theirs, folder)) for folder in peers),
    ]
    for title, scores_for in makers:
        found = []
        for name in names:
            language = resolve(name[:3])
            gold = read_gold(data / "gold" / f"{name}.tsv", language)
            found.append(word_agreement(scores_for(language), gold))
        f1s, taus, overlaps = zip(*found, strict=True)
        lines.append([title, fmean(f1s), fmean(taus), round(fmean(overlaps))])
        lines[-1] += [f"{one.f1:.2f} / {one.tau:.2f} / {one.overlap:,}" for one in found]
    return table(["Lexicon", "F1", "τ", "Overlap", *(name[:3] for name in names)], lines)
