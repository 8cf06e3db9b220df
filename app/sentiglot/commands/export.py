"""Write a lexicon, or a zip file of all languages, to a file or to standard output."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from sentiglot.commands._files import DUMP_FORMATS, output, say
from sentiglot.commands._reading import add_release_options, served
from sentiglot.errors import SentiglotError


def configure(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--language", "-l", help="a code, such as de; und has the shared emoji")
    which.add_argument("--all", action="store_true", help="every language, in a zip file")
    add_release_options(parser)
    add = parser.add_argument
    add("--format", choices=DUMP_FORMATS, help="default: told by the name of --output, or tsv")
    add("--min-strength", type=float, default=0.0, metavar="0..1", help="of the score, unsigned")
    add("--min-confidence", type=float, default=0.0, metavar="0..1")
    add("--output", "-o", type=Path, metavar="FILE", help="default: standard output")


def run(arguments: Namespace) -> None:
    from tqdm import tqdm

    from sentiglot.formats.dumps import format_named_by
    from sentiglot.store import exports

    path = arguments.output
    format_ = arguments.format or (path and format_named_by(path.name)) or "tsv"
    if not path and (arguments.all or format_ == "parquet") and sys.stdout.isatty():
        raise SentiglotError("This file is not text. Name a place for it with --output.")
    least = arguments.min_strength, arguments.min_confidence
    choice = exports.Choice(arguments.lexicon, format_, *least)
    with served(arguments.release) as (store, catalogue):
        if arguments.all:
            export = exports.all_languages(store, catalogue, choice)
        else:
            code = catalogue.require(arguments.language)
            export = exports.one_language(store, catalogue, code, choice)
        progress = tqdm(desc="Writing", unit="B", unit_scale=True, delay=2, disable=None)
        with output(path) as file, progress:
            for piece in export.pieces:
                progress.update(file.write(piece))
    notice = export.notice
    say(f"Format {format_}. Release {notice.release}. Licence: {notice.licence}.")
    say(f"Credit: {'; '.join(notice.credits)}.")
