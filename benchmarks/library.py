"""Times `sentiglot.score` beside VADER, in batches and with one text a call.

    python benchmarks/library.py TWEETS

TWEETS is a folder of `LANGUAGE.train.tsv` files (label, text). The method is the default one.
After a warm-up on other tweets, the two take turns, and neither sees a text twice. Times are CPU
times.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from servers import LANGUAGES, read_tweets
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import sentiglot

WARM_UP, BATCH = 300, 1000
JOBS: dict[str, Callable[[list[str], str], object]] = {
    "Batches of 1,000": lambda texts, code: sentiglot.score(texts, language=code),
    "One text a call": lambda texts, code: [sentiglot.score(one, language=code) for one in texts],
    "Batches, language detected": lambda texts, _: sentiglot.score(texts),
    "One text a call, language detected": lambda texts, _: [sentiglot.score(one) for one in texts],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    parser.add_argument("--languages", nargs="+", default=LANGUAGES)
    parser.add_argument("--most", type=int, default=40_000, help="tweets of each language")
    arguments = parser.parse_args()
    vader = SentimentIntensityAnalyzer().polarity_scores
    counts, ours, theirs = Counter[str](), Counter[str](), Counter[str]()
    for code, texts in read_tweets(arguments.tweets, arguments.languages).items():
        for job in JOBS.values():
            job(texts[:WARM_UP], code)
        starts = range(WARM_UP, min(len(texts), arguments.most) - BATCH, BATCH)
        for start, (title, job) in zip(starts, cycle(JOBS.items())):
            batch = texts[start : start + BATCH]
            began = time.process_time_ns()
            job(batch, code)
            between = time.process_time_ns()
            list(map(vader, batch))
            theirs[title] += time.process_time_ns() - between
            ours[title] += between - began
            counts[title] += BATCH
    print("| Job | Texts | Ours, µs a text | VADER's | Times VADER's rate |\n" + "|---" * 5 + "|")
    for title, count in counts.items():
        each = f"{ours[title] / count / 1000:.1f} | {theirs[title] / count / 1000:.1f}"
        print(f"| {title} | {count:,} | {each} | {theirs[title] / ours[title]:.2f} |")


if __name__ == "__main__":
    main()
