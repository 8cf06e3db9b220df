"""Download the pinned Bibles, parallel text and seeds into a folder, and verify them."""

import argparse
import os
from pathlib import Path

from sentiglot_pipeline.commands._options import comma_separated


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where to put them; `build` reads this folder")
    parser.add_argument(
        "--languages",
        type=comma_separated,
        action="extend",
        metavar="CODES",
        help="only these languages, with commas between them, and the English that they need",
    )
    parser.add_argument(
        "--open", action="store_true", help="only sources whose licence allows commercial use"
    )
    parser.add_argument(
        "--all-ebible", action="store_true", help="also every other redistributable eBible edition"
    )
    parser.add_argument(
        "--encoder", action="store_true", help="also the encoder (1.9 GB), to FOLDER/encoder/LaBSE"
    )
    parser.add_argument(
        "--mirror",
        default=os.environ.get("SENTIGLOT_MIRROR"),
        metavar="URL",
        help="ask this server in place of the pinned hosts (default: SENTIGLOT_MIRROR)",
    )


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.errors import UnavailableError
    from sentiglot.text.languages import resolve
    from sentiglot_pipeline.corpora.download import download
    from sentiglot_pipeline.corpora.manifest import select

    roles = {"bundle", "english"}
    if arguments.all_ebible:
        roles.add("extra")
    if arguments.encoder:
        roles.add("encoder")
    languages = set(map(resolve, arguments.languages or ()))
    pins = select(roles, languages, arguments.open)
    if absent := languages - {code for pin in pins for code in pin.languages}:
        raise UnavailableError(
            f"No {'open ' if arguments.open else ''}source is pinned for "
            f"{', '.join(sorted(absent))}. Leave it out, or try "
            f"{'without --open' if arguments.open else '--all-ebible'}."
        )
    fetched = download(pins, arguments.folder, arguments.mirror)
    print(f"{len(pins):,} files verified in {arguments.folder}, {fetched:,} of them new.")
