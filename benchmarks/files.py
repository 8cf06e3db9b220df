"""Times `sentiglot score` beside a script that loops over the same CSV file with VADER.

    python benchmarks/files.py TWEETS.txt --language en

TWEETS.txt has a text on each line; repeated ones are dropped. The command uses the database that
the settings name, which should be loaded already. Both programs run as processes of their own,
on one row, on a third of the tweets and on all, so that start-up and growth can be told apart.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

VADER = """
import csv, sys
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

vader, out = SentimentIntensityAnalyzer(), csv.writer(sys.stdout)
rows = csv.reader(open(sys.argv[1], encoding="utf-8", newline=""))
out.writerow([*next(rows), "label", "score"])
for row in rows:
    score = vader.polarity_scores(row[1])["compound"]
    label = "positive" if score >= 0.05 else "negative" if score <= -0.05 else "neutral"
    out.writerow([*row, label, score])
"""


def measure(*arguments: str) -> tuple[float, float, float]:
    """The wall seconds of a Python program, its CPU seconds and its largest process's megabytes."""
    quiet, start = subprocess.DEVNULL, time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: python {' '.join(arguments)}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--method", default="auto")
    parser.add_argument("--workers", default="1")
    options = parser.parse_args()
    tweets = list(dict.fromkeys(filter(None, options.tweets.read_text("utf-8").split("\n"))))
    score = ["-m", "app.cli", "score", "--language", options.language, "--method", options.method]
    score += ["--workers", options.workers]
    print(
        "| Tweets | CPU s | VADER's | Ratio by CPU | By wall time | Peak MB |\n" + "|---" * 6 + "|"
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tweets.csv")
        for size in (1, len(tweets) // 3, len(tweets)):
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("id", "text"), *enumerate(tweets[:size])])
            wall, cpu, memory = measure(*score, str(path))
            their_wall, their_cpu, _ = measure("-c", VADER, str(path))
            figures = (cpu, their_cpu, their_cpu / cpu, their_wall / wall)
            print(f"| {size:,}", *(f"{one:.2f}" for one in figures), f"{memory:.0f} |", sep=" | ")


if __name__ == "__main__":
    main()
