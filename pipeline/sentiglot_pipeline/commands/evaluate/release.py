"""The tables of docs/accuracy.md, for the current release."""

import argparse
from pathlib import Path

_TABLES = ("headline", "gold", "sets", "grades")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, help="a folder with texts, gold and peers")
    add("--tables", nargs="+", choices=_TABLES, default=_TABLES, help="default: all")
    add("--by-language", action="store_true", help="a row for each language of each set")
    add("--plot", type=Path, metavar="FILE", help="also draw accuracy by language")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot_pipeline.corpora.labelled import read_sets
    from sentiglot_pipeline.evaluation import headline, surveys
    from sentiglot_pipeline.evaluation.served import served

    data = arguments.data
    with served() as (catalogue, scorers):
        dev = [one for one in read_sets(data / "texts", "dev") if one.language in catalogue.codes]
        columns = surveys.method_columns(data, catalogue, scorers)
        lexicons = ("combined", "projected", "zs")
        tables = {
            "headline": lambda: headline.headline_table(dev, scorers),
            "gold": lambda: headline.gold_table(data, scorers, lexicons, headline.PAPER_GOLD),
            "sets": lambda: surveys.sets_table(dev, columns, arguments.by_language),
            "grades": lambda: surveys.grades_table(catalogue),
        }
        for name in arguments.tables:
            print(tables[name](), end="\n\n", flush=True)
        if arguments.plot:
            surveys.plot(dev, columns, arguments.plot)
