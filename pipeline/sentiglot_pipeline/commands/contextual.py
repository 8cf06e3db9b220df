"""Fit the shared head of `contextual` on the served lexicons, and publish it.

Parallel text in the corpus shows in which languages the encoder is a gain. Run this after `build`
and before `bundle`. It needs the encoder of `sentiglot download-model`.
"""

import argparse
from pathlib import Path

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.commands._options import comma_separated


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", type=Path, nargs="+", metavar="CORPUS_DIR")
    add("--texts", type=Path, required=True, metavar="FOLDER", help="as SET/LANGUAGE.train.tsv")
    add(
        "--sets",
        type=comma_separated,
        default=[],
        metavar="NAMES",
        help="learn from these sets (default: those whose licence is known to be open)",
    )


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.releases.scorers import Scorers
    from sentiglot.settings import read_settings
    from sentiglot.store import open_store
    from sentiglot_pipeline.build.publishing import publish
    from sentiglot_pipeline.build.shared_head import shared_head
    from sentiglot_pipeline.build.texts import Texts
    from sentiglot_pipeline.contextual.vectors import CachedEncoder
    from sentiglot_pipeline.corpora import parallel
    from sentiglot_pipeline.corpora.labelled import read_sets

    settings = read_settings()
    encoder = CachedEncoder(settings)
    texts = Texts(read_sets(arguments.texts, "train", arguments.sets))
    if not (texts := texts if arguments.sets else texts.only_open()).train:
        raise SentiglotError(f"No set in {arguments.texts} is known to be open. Give --sets.")
    bitexts = [bitext for folder in arguments.folders for bitext in parallel.discover(folder)]
    with open_store(settings) as store:
        catalogue = Catalogue(start := store.release())
        scorers = Scorers(store, settings.cache_entries)
        head = shared_head(
            catalogue, lambda code: scorers.get(catalogue, code), texts, bitexts, encoder
        )
        release = publish(store, start, store.stage([head]), start.about)
    codes = [code for code, card in head.about["languages"].items() if card["answers"]]
    print(f"Learnt from {head.about['quality']['texts']:,} texts.")
    print(f"The encoder answers in {len(codes)} languages: {' '.join(codes)}.")
    print(f"Published release {release.id}.")
