"""Times `sentiglot score` beside a script that loops over the same CSV file with VADER.

    python benchmarks/files.py TWEETS.txt --language en

TWEETS.txt has a text on each line. The command uses the database that the settings name. It runs
on the distinct tweets, and then on as many copies of them as make a million rows, where it gains
from words that it has seen. VADER runs on the distinct ones before and after, and is scaled.
"""

import argparse
import csv
import os
import tempfile
from itertools import chain, cycle, islice
from pathlib import Path

from servers import measure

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--method", default="auto")
    parser.add_argument("--workers", default="1")
    parser.add_argument("--rows", type=int, default=1_000_000)
    options = parser.parse_args()
    tweets = list(dict.fromkeys(filter(None, options.tweets.read_text("utf-8").split("\n"))))
    score = [
        "-m",
        "sentiglot.cli",
        "score",
        "--language",
        options.language,
        "--method",
        options.method,
    ]
    score += ["--workers", options.workers]
    with tempfile.TemporaryDirectory() as folder:
        sizes = (len(tweets), options.rows)
        paths = [str(Path(folder, f"{size}.csv")) for size in sizes]
        for size, path in zip(sizes, paths, strict=True):
            with Path(path).open("w", encoding="utf-8", newline="") as file:
                rows = enumerate(islice(cycle(tweets), size))
                csv.writer(file).writerows(chain([("id", "text")], rows))
        # The first start reads the program from disk.
        measure(*score, os.devnull)
        before = measure("-c", VADER, paths[0])
        ours = [measure(*score, path) for path in paths]
        after = measure("-c", VADER, paths[0])
    wall_each, cpu_each = ((before[at] + after[at]) / 2 / len(tweets) for at in (0, 1))
    print("| Rows | CPU s | VADER's | Ratio by CPU | By wall time | Peak MB |\n" + "|---" * 6 + "|")
    for size, (wall, cpu, memory) in zip(sizes, ours, strict=True):
        figures = (cpu, cpu_each * size, cpu_each * size / cpu, wall_each * size / wall)
        print(f"| {size:,}", *(f"{one:.1f}" for one in figures), f"{memory:.0f} |", sep=" | ")


if __name__ == "__main__":
    main()
