"""The share of test sentences that get the right label, by group, by kind and by language.

The sentences are the behavioural suite's, or those of a table with the columns `text` and
`expected`, and perhaps `group`, `kind` and `language`. An empty language is detected.
"""

import argparse
from collections import Counter
from pathlib import Path

from sentiglot.commands._files import say
from sentiglot.commands._reading import add_release_options, open_analyser


def configure(parser: argparse.ArgumentParser) -> None:
    sentences = parser.add_mutually_exclusive_group()
    sentences.add_argument("file", type=Path, nargs="?", metavar="FILE", help="default: the suite")
    sentences.add_argument("--split", choices=("train", "dev"), help="of the suite; default: train")
    add = parser.add_argument
    add("--sheet", help="of a workbook in which several fit")
    add("--encoding", default="utf-8", help="of FILE; default: %(default)s")
    add("--method", default="auto", help="default: %(default)s")
    add_release_options(parser)
    add("--failures", action="store_true", help="also list each sentence with a wrong label")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.formats.table import TableFile
    from sentiglot_pipeline.evaluation import behaviour

    if arguments.file:
        file = TableFile(arguments.file, sheet=arguments.sheet, encoding=arguments.encoding)
    else:
        file = behaviour.suite_file(arguments.split or "train")
    cases = behaviour.read_cases(file)
    with open_analyser(arguments.release) as analyser:
        outcomes = behaviour.score_cases(analyser, cases, arguments.method, arguments.lexicon)
    if arguments.failures:
        print(*behaviour.failure_lines(outcomes), "", sep="\n")
    print(*behaviour.summary_tables(outcomes), sep="\n\n")
    errors = Counter(outcome.error for outcome in outcomes if outcome.error)
    say(*(f"{count:,} not scored, and counted as wrong: {why}" for why, count in errors.items()))
