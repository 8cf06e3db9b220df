"""Times language detection beside VADER's scoring, on tweets that the detector has not seen.

    python benchmarks/detection.py TWEETS

TWEETS is a folder of `LANGUAGE.dev.tsv` files (label, text). All times are CPU times, and the
detector and VADER take turns.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sentiglot.text.detect import Detector, bundled_profiles
from sentiglot_pipeline.corpora.labelled import read_labelled
from sentiglot_pipeline.evaluation.report import table

LANGUAGES = ("eng", "deu", "spa", "rus", "pol", "swe")
TURN = 250


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def microseconds_a_text(detector: Detector, texts: Sequence[str]) -> list[float]:
    """In a batch, one text a call, and VADER's."""
    vader = SentimentIntensityAnalyzer()
    ways = (
        detector.detect,
        lambda some: [detector.detect([text]) for text in some],
        lambda some: [vader.polarity_scores(text) for text in some],
    )
    turns = [texts[start : start + TURN] for start in range(0, len(texts), TURN)]
    spent = [[seconds(way, turn) for way in ways] for turn in turns]
    return [1e6 * sum(column) / len(texts) for column in zip(*spent, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path)
    folder = parser.parse_args().tweets
    first = seconds(lambda: Detector(["deu"]).detect(["Hallo"]))
    print(f"The first text takes {first:.2f} s, as the model is read.\n")
    detector, rows = Detector(bundled_profiles().languages), []
    for language in LANGUAGES:
        texts = read_labelled(folder / f"{language}.dev.tsv", language).texts
        batch, single, vader = microseconds_a_text(detector, texts)
        rows.append((language, round(batch), round(single), round(vader), batch / vader))
    print(table(["µs a tweet", "In a batch", "One a call", "VADER", "Batch ÷ VADER"], rows))


if __name__ == "__main__":
    main()
