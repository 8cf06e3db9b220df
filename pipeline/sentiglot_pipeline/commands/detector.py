"""Train the language detector that is installed with the bundle."""

import argparse
from pathlib import Path

from sentiglot_pipeline.commands._options import add_output, add_texts


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", type=Path, nargs="+", metavar="CORPUS_DIR")
    add_output(parser, "app/sentiglot/data/detector.npz")
    add_texts(parser)
    add("--jobs", type=int, default=-1, help="processes (default: one for each core)")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.lexicons import SHARED_LANGUAGE
    from sentiglot_pipeline.build.inputs import Inputs, discover
    from sentiglot_pipeline.build.texts import Texts
    from sentiglot_pipeline.detection.samples import Sources
    from sentiglot_pipeline.detection.training import train
    from sentiglot_pipeline.workers import start_workers

    found = discover(arguments.folders)
    sets = Texts.read(arguments.texts, arguments.sets, arguments.pools).learnt
    sources = []
    for language in sorted({*found, *(one.language for one in sets)} - {SHARED_LANGUAGE}):
        inputs = found.get(language, Inputs(language))
        posts = [one.texts for one in sets if one.language == language]
        sources.append(Sources(language, inputs.editions, inputs.bitexts, posts))
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    with start_workers(arguments.jobs) as workers:
        profiles = train(sources, workers)
    profiles.write(arguments.output)
    print(f"Wrote profiles of {len(set(profiles.languages)):,} languages to {arguments.output}.")
