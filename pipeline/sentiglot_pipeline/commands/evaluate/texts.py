"""Accuracy and F1 of each of a lexicon's methods on a table of labelled texts, with intervals."""

import argparse

from sentiglot.commands._files import add_input, input_file
from sentiglot.commands._reading import add_lexicon_options, chosen_lexicon
from sentiglot_pipeline.commands._options import add_columns


def configure(parser: argparse.ArgumentParser) -> None:
    add_input(parser, ("csv", "tsv", "jsonl"))
    add_lexicon_options(parser)
    add_columns(parser)
    parser.add_argument(
        "--method", default="auto", help="whose confusion matrix to show (default: %(default)s)"
    )


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.releases.scorers import Scorers
    from sentiglot_pipeline.corpora.labelled import read_labelled
    from sentiglot_pipeline.evaluation.text_tables import by_class, by_method, confusion_table

    with chosen_lexicon(arguments) as (store, catalogue, info):
        scorer = Scorers(store, info.size + 1).get(catalogue, info.language, info.name)
    columns = arguments.text_column, arguments.label_column
    found = read_labelled(input_file(arguments), info.language, *columns)
    details = (show(scorer, arguments.method, found) for show in (confusion_table, by_class))
    print(by_method(scorer, found), *details, "Brackets hold 95% intervals.", sep="\n\n")
