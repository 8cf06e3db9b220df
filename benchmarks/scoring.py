"""Times scoring in process beside VADER, on tweets that neither has seen.

    python benchmarks/scoring.py TWEETS

TWEETS is a folder of `LANGUAGE.train.tsv` files (label, text). "Cold" is the first 2,000 tweets
after the lexicon was loaded, and "warm" is the others. The two take turns of 250, by CPU time.
It then scores hostile texts at two sizes: a ratio near 10 means that time grows linearly.
"""

import argparse
import gc
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.corpora.labelled import read_labelled
from sentiglot_pipeline.evaluation.report import table
from sentiglot_pipeline.evaluation.served import served

LANGUAGES = ("eng", "deu", "spa", "rus", "pol", "swe")
WARM_UP, TURN = 2000, 250
HOSTILE = (
    "😂",
    "a",
    "not good ",
    "\u0301",
    "a\u0323\u0301",
    "#Ab",
    "🇳",
    "不快乐",
    ":(",
    "a.",
    "a'",
)

Batch = Callable[[Sequence[str]], object]


def seconds(score: Batch, texts: Sequence[str]) -> float:
    start = time.process_time()
    score(texts)
    return time.process_time() - start


def times_vader(score: Batch, texts: Sequence[str]) -> list[float]:
    analyzer = SentimentIntensityAnalyzer()

    def vader(turn: Sequence[str]) -> object:
        return list(map(analyzer.polarity_scores, turn))

    ratios = []
    for part in (texts[:WARM_UP], texts[WARM_UP:]):
        turns = [part[at : at + TURN] for at in range(0, len(part), TURN)]
        ours, theirs = zip(*((seconds(score, t), seconds(vader, t)) for t in turns), strict=True)
        ratios.append(sum(theirs) / sum(ours))
    return ratios


def growth(scorer: Scorer, unit: str, explain: bool) -> float:
    score = scorer.method(explain=explain).many
    small, large = (seconds(score, [unit * (size // len(unit))]) for size in (10_000, 100_000))
    return large / small


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    parser.add_argument("--languages", nargs="+", default=LANGUAGES)
    arguments = parser.parse_args()
    # As in the service.
    gc.set_threshold(50_000)
    with served() as (_, scorers):
        rows = {}
        for code in arguments.languages:
            found = read_labelled(arguments.tweets / f"{code}.train.tsv", code)
            texts, scorer = list(dict.fromkeys(found.texts)), scorers(code, "combined")
            rows[code] = [
                r for m in ("weighted", "auto") for r in times_vader(scorer.method(m).many, texts)
            ]
        rows["mean"] = list(map(fmean, zip(*rows.values(), strict=True)))
        header = ["Times VADER", "`weighted` cold", "warm", "`auto` cold", "warm"]
        print(table(header, ([code, *ratios] for code, ratios in rows.items())), end="\n\n")
        ratios = ([ascii(u), growth(scorer, u, False), growth(scorer, u, True)] for u in HOSTILE)
        print(table(["Ten times as much of", "Time", "With `explain`"], ratios))


if __name__ == "__main__":
    main()
