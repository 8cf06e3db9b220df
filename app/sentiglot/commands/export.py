"""Write a lexicon, or a zip file of all languages, to a file or to standard output."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from sentiglot.commands._files import (
    DUMP_FORMATS,
    check_name,
    check_not_terminal,
    format_asked_by,
    output,
    say,
)
from sentiglot.commands._reading import add_release_options
from sentiglot.long_jobs import seldom_collecting


def configure(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--language", "-l", help="a code, such as de; und has the shared emoji")
    which.add_argument("--all", action="store_true", help="every language, in a zip file")
    add_release_options(parser)
    add = parser.add_argument
    add("--format", choices=DUMP_FORMATS, help="default: told by the name of --output, or tsv")
    add("--min-strength", type=float, default=0.0, metavar="0..1", help="of the score, unsigned")
    add("--min-confidence", type=float, default=0.0, metavar="0..1")
    add("--open", action="store_true", help="only lexicons that allow commercial use")
    add("--output", "-o", type=Path, metavar="FILE", help="default: standard output")


@seldom_collecting()
def run(arguments: Namespace) -> None:
    from tqdm import tqdm

    from sentiglot.formats.dumps import DUMPS
    from sentiglot.opening import open_source
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.settings import read_settings
    from sentiglot.store import exports

    path = arguments.output
    format_ = _format(arguments)
    least = arguments.min_strength, arguments.min_confidence
    choice = exports.Choice(arguments.lexicon, format_, *least)
    settings = read_settings()
    with closing(open_source(settings)) as store:
        catalogue = Catalogue(
            store.release(arguments.release), arguments.open or settings.open_only
        )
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
    say(*filter(None, [DUMPS[format_].note]))


def _format(arguments: Namespace) -> str:
    from sentiglot.formats.dumps import DUMPS, format_named_by

    path = arguments.output
    named = path and (format_named_by(path.name) or format_asked_by(path))
    format_: str = arguments.format or (named if named in DUMPS else "tsv")
    if arguments.all:
        check_name(path, "zip", "All languages make a zip file, so end its name in .zip.")
    # The lists of VADER and AFINN are tab-separated too.
    elif not (format_ in ("vader", "afinn") and format_asked_by(path) == "tsv"):
        endings = ", ".join(f".{dump.suffix}" for dump in DUMPS.values())
        check_name(path, format_, f"Leave out --format, and end its name in one of {endings}.")
    check_not_terminal(path, "zip" if arguments.all else format_)
    return format_
