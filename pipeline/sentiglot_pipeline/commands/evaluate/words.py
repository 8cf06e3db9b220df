"""F1, Kendall's τ and overlap of a lexicon against a gold list of terms and scores."""

import argparse

from sentiglot.commands._files import DUMP_FORMATS, add_input, input_file
from sentiglot.commands._reading import add_lexicon_options, chosen_lexicon


def configure(parser: argparse.ArgumentParser) -> None:
    add_input(parser, DUMP_FORMATS)
    add_lexicon_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from sentiglot_pipeline.evaluation.metrics import read_gold, scores_of, word_agreement
    from sentiglot_pipeline.evaluation.report import table

    with chosen_lexicon(arguments) as (store, catalogue, info):
        ours = scores_of(store.load(info.language, info.name, catalogue.release).entries)
    gold = read_gold(input_file(arguments), info.language)
    row = [*word_agreement(ours, gold), len(ours), len(gold)]
    print(table(["F1", "τ", "Overlap", "Our terms", "Gold terms"], [row]))
