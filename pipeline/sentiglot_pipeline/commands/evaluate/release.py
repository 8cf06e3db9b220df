"""The tables and plots of docs/accuracy.md, for the current release."""

import argparse
from pathlib import Path

_TABLES = ("headline", "behaviour", "probabilities", "sets", "gold", "grades")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, help="a folder with texts, gold and peers")
    add("--tables", nargs="+", choices=_TABLES, default=_TABLES, help="default: all")
    add("--split", choices=("train", "dev"), default="dev", help="default: %(default)s")
    add("--by-language", action="store_true", help="a row for each language of each set")
    add("--plot", type=Path, metavar="FILE", help="also draw accuracy by language")
    add("--plot-probabilities", type=Path, metavar="FILE", help="also draw how far they hold")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.commands._reading import open_analyser
    from sentiglot_pipeline.corpora.labelled import read_sets
    from sentiglot_pipeline.evaluation import behaviour, headline, probabilities, surveys
    from sentiglot_pipeline.evaluation.served import served_by

    data, split = arguments.data, arguments.split
    with open_analyser(None) as analyser:
        catalogue, scorers = analyser.catalogue, served_by(analyser)
        sets = [one for one in read_sets(data / "texts", split) if one.language in catalogue.codes]
        columns = surveys.method_columns(data, analyser)
        lexicons = ("combined", "projected", "zs")
        tables = {
            "headline": lambda: headline.headline_table(sets, scorers),
            "behaviour": lambda: behaviour.methods_table(analyser, split),
            "probabilities": lambda: probabilities.probabilities_table(sets, scorers),
            "sets": lambda: surveys.sets_table(sets, columns, arguments.by_language),
            "gold": lambda: headline.gold_table(data, scorers, lexicons, headline.PAPER_GOLD),
            "grades": lambda: surveys.grades_table(catalogue),
        }
        for name in arguments.tables:
            print(tables[name](), end="\n\n", flush=True)
        if arguments.plot:
            surveys.plot(sets, columns, arguments.plot)
        if arguments.plot_probabilities:
            probabilities.plot(sets, scorers, arguments.plot_probabilities)
