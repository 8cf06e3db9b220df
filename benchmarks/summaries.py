"""Times `sentiglot summarise` beside `sentiglot score`, on the same CSV files.

    python benchmarks/summaries.py TWEETS.txt --language en

TWEETS.txt has a text on each line. Each row draws one, with one of six groups and a time within
30 days, in Twitter's spelling and in no order.
"""

import argparse
import csv
import random
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from servers import measure


def write_rows(path: Path, tweets: list[str], count: int) -> None:
    draw, start = random.Random(0), datetime(2026, 3, 1, tzinfo=UTC)
    with path.open("w", encoding="utf-8", newline="") as file:
        out = csv.writer(file)
        out.writerow(["id", "brand", "created_at", "text"])
        for row in range(count):
            time = start + timedelta(days=30) * draw.random()
            out.writerow(
                [row, draw.choice("ABCDEF"), f"{time:%a %b %d %X %z %Y}", draw.choice(tweets)]
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--rows", type=int, nargs="+", default=[200_000, 1_000_000])
    options = parser.parse_args()
    tweets = list(filter(None, options.tweets.read_text("utf-8").split("\n")))
    print("| Rows | `score`, CPU s | `summarise`, CPU s | Ratio | Peak MB |\n" + "|---" * 5 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for count in options.rows:
            write_rows(path := Path(folder, "rows.csv"), tweets, count)
            common = [str(path), "--language", options.language]
            _, scoring, _ = measure("-m", "sentiglot.cli", "score", *common)
            split = ["--by", "brand", "--every", "day"]
            _, cpu, memory = measure("-m", "sentiglot.cli", "summarise", *common, *split)
            print(f"| {count:,} | {scoring:.1f} | {cpu:.1f} | {cpu / scoring:.2f} | {memory:.0f} |")


if __name__ == "__main__":
    main()
