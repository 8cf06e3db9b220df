"""Tables over every labelled set: methods beside peers, detection's cost, and the grades."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, median

from scipy.stats import spearmanr
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sentiglot.analyser import Analyser
from sentiglot.errors import SentiglotError
from sentiglot.lexicons import DEFAULT_LEXICON
from sentiglot.releases.catalogue import Catalogue
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation.metrics import balanced_accuracy
from sentiglot_pipeline.evaluation.report import Cell, table
from sentiglot_pipeline.evaluation.served import peer, served_by
from sentiglot_pipeline.evaluation.texts import accuracy

Columns = dict[str, Callable[[Labelled], float | None]]


def method_columns(data: Path, analyser: Analyser) -> Columns:
    """Each column gives a set's accuracy, or None where it does not cover the language."""
    vader, served = SentimentIntensityAnalyzer(), served_by(analyser)

    def ours(lexicon: str, method: str) -> Callable[[Labelled], float | None]:
        def measure(found: Labelled) -> float | None:
            try:
                return accuracy(served(found.language, lexicon), method, found)
            except SentiglotError:
                return None

        return measure

    def counted(folder: str) -> Callable[[Labelled], float | None]:
        def measure(found: Labelled) -> float | None:
            scorer = peer(data / "peers" / folder, found.language)
            return accuracy(scorer, "count", found) if scorer else None

        return measure

    def by(label: Callable[[str], str]) -> Callable[[Labelled], float]:
        return lambda found: balanced_accuracy(found.labels, list(map(label, found.texts)))

    def detected(found: Labelled) -> float:
        results = analyser.score(found.texts, neutral=False)
        return balanced_accuracy(found.labels, [result["label"] for result in results])

    def by_vader(text: str) -> str:
        return "negative" if vader.polarity_scores(text)["compound"] < 0 else "positive"

    return {
        **{f"`{m}`": ours(DEFAULT_LEXICON, m) for m in ("count", "ml", "weighted", "auto")},
        "`auto`, detected": detected,
        "`zs` `count`": ours("zs", "count"),
        "`zs` `ml`": ours("zs", "ml"),
        "Chen & Skiena": counted("chen-skiena"),
        "UniSent": counted("unisent"),
        "VADER": by(by_vader),
    }


def sets_table(dev: Sequence[Labelled], columns: Columns, by_language: bool = False) -> str:
    """Accuracy by set. English stands apart, and a mean over fewer languages says how many."""
    groups = defaultdict(list)
    for found in map(Labelled.polar, dev):
        apart = by_language or found.language == "eng"
        groups[f"{found.name} {found.language}" if apart else found.name].append(found)

    def cells(group: list[Labelled]) -> Iterator[Cell]:
        for measure in columns.values():
            values = [value for value in map(measure, group) if value is not None]
            partly = f" ({len(values)})" if len(values) < len(group) else ""
            yield f"{fmean(values):.3f}{partly}" if values else None

    lines = ([title, len(group), *cells(group)] for title, group in sorted(groups.items()))
    return table(["Set", "Languages", *columns], lines)


def grades_table(catalogue: Catalogue) -> str:
    """What each grade means on labelled texts, by the quality cards of the release."""
    cards = [named[DEFAULT_LEXICON] for named in catalogue.languages.values()]
    graded, pairs = defaultdict(list), []
    for info in cards:
        quality = info.about.get("quality", {})
        measured = [one["weighted"] for one in quality.get("accuracy", {}).values()]
        graded[quality.get("grade", "unmeasured")].append((info.size, measured))
        if measured and quality.get("agreement") is not None:
            pairs.append((quality["agreement"], fmean(measured)))
    lines: list[list[Cell]] = []
    for grade, found in sorted(graded.items()):
        known = [fmean(measured) for _, measured in found if measured]
        spread = [fmean(known), min(known), max(known)] if known else [None] * 3
        lines.append([grade, len(found), round(median(n for n, _ in found)), len(known), *spread])
    header = ["Grade", "Languages", "Median size", "With labels", "`weighted`", "Least", "Most"]
    rho = spearmanr(*zip(*pairs, strict=True)).statistic if len(pairs) > 2 else float("nan")
    polar = median(info.about.get("quality", {}).get("polar_entries", 0) for info in cards)
    return (
        f"{table(header, lines)}\n\n{len(cards):,} languages. The median `combined` has "
        f"{median(info.size for info in cards):,.0f} entries, and {polar:,.0f} polar ones.\n"
        f"Spearman's ρ of agreement and accuracy is {rho:.2f}, over {len(pairs)} languages."
    )


def plot(dev: Sequence[Labelled], columns: Columns, path: Path) -> None:
    """Each language of the two large tweet sets, with ours beside the peers."""
    from matplotlib.figure import Figure

    sets = [found.polar() for found in dev if found.name in ("mozetic", "afrisenti")]
    sets.sort(key=lambda found: columns["`weighted`"](found) or 0)
    figure = Figure((10, 4.2), layout="constrained")
    axes = figure.subplots()
    names = [f"{found.language} ({found.name[0].upper()})" for found in sets]
    for title, marker in (
        ("`auto`", "o"),
        ("`weighted`", "s"),
        ("Chen & Skiena", "^"),
        ("UniSent", "x"),
    ):
        values = [columns[title](found) or float("nan") for found in sets]
        axes.plot(names, values, marker, label=title.strip("`"))
    axes.axhline(0.5, color="grey", linewidth=0.8)
    axes.set(ylabel="Balanced accuracy", title="Mozetič (M) and AfriSenti (A) tweets, dev")
    axes.tick_params("x", labelrotation=90)
    axes.grid(alpha=0.25)
    axes.legend(ncols=4)
    figure.savefig(path, dpi=90)
