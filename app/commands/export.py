"""Write a lexicon to a file, or to standard output."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.commands._reading import add_lexicon_options, chosen_lexicon


def configure(parser: ArgumentParser) -> None:
    add_lexicon_options(parser)
    parser.add_argument("--format", default="tsv", help="default: %(default)s")
    parser.add_argument("--output", "-o", type=Path, help="default: standard output")


def run(arguments: Namespace) -> None:
    from app.formats.dumps import dump_format

    dump = dump_format(arguments.format)
    # All of it is read first, so that a fault of the database cannot spoil an existing file.
    with chosen_lexicon(arguments) as (store, catalogue, info):
        content = b"".join(dump.write(store.pages(catalogue.release, info)))
    if arguments.output:
        arguments.output.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
