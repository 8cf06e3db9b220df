"""How often a target gets the right sign, in sentences that praise one and fault another.

Each FILE is named for its language, as eng.jsonl is. A line has `text`, and in `targets` the label
of each target.
"""

import argparse
from pathlib import Path

from sentiglot.commands._reading import add_release_options, open_analyser


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", type=Path, nargs="+", metavar="FILE")
    add("--method", default="auto", help="default: %(default)s")
    add_release_options(parser)
    add(
        "--part",
        choices=("held-out", "tuning", "all"),
        default="held-out",
        help="default: the sentences on which the rules were not chosen",
    )
    add("--sample", type=int, metavar="N", help="only so many of each file, for a slow method")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.options import ScoreOptions
    from sentiglot_pipeline.evaluation import targets

    sets = {
        path.stem: targets.read_sentences(path, arguments.part, arguments.sample)
        for path in arguments.files
    }
    options = ScoreOptions(method=arguments.method, lexicon=arguments.lexicon)
    with open_analyser(arguments.release) as analyser:
        print(targets.report(analyser, sets, options))
