"""Accuracy and F1 of each of a lexicon's methods, on a table of labelled texts."""

import argparse

from sentiglot.commands._files import add_input, input_file
from sentiglot.commands._reading import add_lexicon_options, chosen_lexicon
from sentiglot_pipeline.commands._options import add_columns


def configure(parser: argparse.ArgumentParser) -> None:
    add_input(parser, ("csv", "tsv", "jsonl"))
    add_lexicon_options(parser)
    add_columns(parser)


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.releases.scorers import Scorers
    from sentiglot_pipeline.corpora.labelled import read_labelled
    from sentiglot_pipeline.evaluation.report import table
    from sentiglot_pipeline.evaluation.texts import accuracy, three_class_f1

    with chosen_lexicon(arguments) as (store, catalogue, info):
        scorer = Scorers(store, info.size + 1).get(catalogue, info.language, info.name)
    columns = arguments.text_column, arguments.label_column
    found = read_labelled(input_file(arguments), info.language, *columns)
    # Accuracy is of positive against negative texts, so it takes both.
    has_both = {"positive", "negative"} <= set(found.labels)
    rows = (
        (
            method,
            accuracy(scorer, method, found) if has_both else None,
            three_class_f1(scorer, method, found),
        )
        for method in scorer.methods
    )
    print(table([f"On {len(found.texts):,} texts", "Accuracy", "Macro F1"], rows))
