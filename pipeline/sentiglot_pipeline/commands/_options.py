"""Options that several commands share."""

import argparse
from pathlib import Path


def comma_separated(text: str) -> list[str]:
    return text.replace(",", " ").split()


def add_texts(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--texts", type=Path, metavar="FOLDER", help="labelled texts, as SET/LANGUAGE.train.tsv"
    )
    parser.add_argument(
        "--sets",
        type=comma_separated,
        default=[],
        metavar="NAMES",
        help="learn from these sets only; the others' dev files still measure",
    )
    parser.add_argument(
        "--pools",
        type=Path,
        nargs="+",
        default=[],
        metavar="FILE",
        help="texts without labels, one on each line, in files named as hau-tweets.txt",
    )


def add_columns(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--text-column", metavar="NAME", help="where the table leaves it unclear")
    parser.add_argument("--label-column", metavar="NAME", help="where the table leaves it unclear")
