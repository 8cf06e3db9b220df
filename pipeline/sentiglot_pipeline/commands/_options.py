"""Options that several commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sentiglot_pipeline.build.texts import Texts


def comma_separated(text: str) -> list[str]:
    return text.replace(",", " ").split()


def add_output(parser: argparse.ArgumentParser, shipped: str) -> None:
    """For a command that makes a file of the project, which lies at `shipped`."""
    help_ = f"where to write it, as {shipped}"
    parser.add_argument("--output", type=Path, required=True, metavar="FILE", help=help_)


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


def add_licence(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--licence", help="of your own files, such as 'CC BY 4.0'")
    parser.add_argument("--credit", default="", help="whose work your own files are")


def given_texts(arguments: argparse.Namespace, vouched: bool) -> "Texts":
    """What `add_texts` and `add_licence` ask for. `vouched` says that the licence is open."""
    from dataclasses import replace

    from sentiglot_pipeline.build.inputs import OwnLicence
    from sentiglot_pipeline.build.texts import Texts
    from sentiglot_pipeline.corpora.licences import is_open

    name = arguments.licence or "unstated"
    licence = OwnLicence(name, arguments.credit, vouched or is_open(name))
    return replace(Texts.read(arguments.texts, arguments.sets, arguments.pools), licence=licence)


def add_columns(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--text-column", metavar="NAME", help="where the table leaves it unclear")
    parser.add_argument("--label-column", metavar="NAME", help="where the table leaves it unclear")
