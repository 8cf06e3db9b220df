"""Induce lexicons from Bibles and parallel text, and publish them as a release."""

import argparse
from pathlib import Path

from sentiglot_pipeline.commands._options import (
    add_licence,
    add_texts,
    comma_separated,
    given_texts,
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", type=Path, nargs="+", metavar="CORPUS_DIR")
    add("--languages", type=comma_separated, default=[], metavar="CODES", help="build only these")
    add("--recipe", choices=("default", "paper"), default="default")
    add("--seed", type=int, default=0, help="for the random choices (default: 0)")
    add("--seeds", type=Path, metavar="FILE", help="English seeds for `projected`, such as MPQA")
    add(
        "--encoder",
        nargs="?",
        const="sentence-transformers/LaBSE",
        metavar="FOLDER",
        help="also score words with LaBSE, from Hugging Face or a folder; needs the encoder extra",
    )
    add(
        "--embeddings",
        nargs=2,
        action="append",
        default=[],
        metavar=("LANGUAGE", "FILE"),
        help="general embeddings or a raw corpus, for that language's `da`",
    )
    add_texts(parser)
    add("--save-seeds", type=Path, metavar="FILE", help="keep the English seeds that were tuned")
    add_licence(parser)
    add(
        "--open",
        action="store_true",
        help="use only sources that allow commercial use; with --licence, your own files do",
    )
    add("--replace", action="store_true", help="drop what the built languages had from elsewhere")
    add("--jobs", type=int, default=-1, help="processes (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster; needs the dask extra")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.store import open_store
    from sentiglot.text.languages import resolve
    from sentiglot_pipeline.build.run import Options, build
    from sentiglot_pipeline.workers import start_workers

    options = Options(
        arguments.folders,
        [resolve(code) for code in arguments.languages],
        arguments.recipe,
        arguments.seed,
        arguments.seeds,
        arguments.encoder,
        {resolve(code): path for code, path in arguments.embeddings},
        given_texts(arguments, vouched=arguments.open and bool(arguments.licence)),
        arguments.save_seeds,
        arguments.open,
        arguments.replace,
    )
    with open_store() as store, start_workers(arguments.jobs, arguments.scheduler) as workers:
        print(f"Published release {build(store, options, workers).id}.")
