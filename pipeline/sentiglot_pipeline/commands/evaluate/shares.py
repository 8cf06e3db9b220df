"""How far a summary's shares miss the true ones, and how often its intervals hold them.

Each FILE is a table of labelled texts with all three classes, named as in SET/eng.dev.tsv.
"""

import argparse
from pathlib import Path

from sentiglot.commands._reading import add_release_options, open_analyser
from sentiglot.errors import SentiglotError


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", type=Path, nargs="+", metavar="FILE")
    add("--method", default="auto", help="default: %(default)s")
    add_release_options(parser)
    add("--rounds", type=int, default=1000, help="of the simulation; default: %(default)s")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.options import ScoreOptions
    from sentiglot.summaries.results import CLASSES
    from sentiglot_pipeline.corpora.labelled import read_labelled
    from sentiglot_pipeline.evaluation import shares

    options, sets = ScoreOptions(method=arguments.method, lexicon=arguments.lexicon), []
    with open_analyser(arguments.release) as analyser:
        for path in arguments.files:
            found = read_labelled(path, analyser.catalogue.require(path.name.partition(".")[0]))
            if missing := set(CLASSES).difference(found.labels):
                raise SentiglotError(f"{path} has no {min(missing)} texts. Leave it out.")
            sets.append(shares.score_set(analyser, path.resolve().parent.name, found, options))
    print(shares.misses_table(sets), shares.intervals_table(sets, arguments.rounds), sep="\n\n")
