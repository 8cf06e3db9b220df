"""Accuracy, F1 and calibration of `auto`, `cascade` and `contextual`, set by set.

Sentence vectors are cached, so a second run takes little time.
"""

import argparse
from pathlib import Path

from sentiglot.commands._reading import open_analyser
from sentiglot_pipeline.commands._options import comma_separated


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("texts", type=Path, metavar="FOLDER", help="labelled texts, as SET/LANGUAGE.dev.tsv")
    add("--sets", type=comma_separated, default=[], metavar="NAMES", help="default: all")
    add("--release", help="default: the current one")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.settings import read_settings
    from sentiglot_pipeline.contextual.tables import tables
    from sentiglot_pipeline.contextual.vectors import CachedEncoder
    from sentiglot_pipeline.corpora.labelled import read_sets

    encoder = CachedEncoder(read_settings())
    sets = read_sets(arguments.texts, "dev", arguments.sets)
    with open_analyser(arguments.release) as analyser:
        analyser.scorers.heads.open_encoder = lambda: encoder
        catalogue = analyser.catalogue
        sources = catalogue.head.about["sources"] if catalogue.head else []
        served = [found for found in sets if found.language in catalogue.codes]
        print(*tables(analyser, served, {source["name"] for source in sources}), sep="\n\n")
