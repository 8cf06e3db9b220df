"""Download the sentence encoder that the methods `contextual` and `cascade` need.

It is 1.1 GB to fetch, and 290 MB once it is prepared. The prepared folder needs no network, and
may be copied to other machines.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sentiglot.commands._files import say
from sentiglot.contextual import ENCODERS, INSTALL
from sentiglot.errors import SentiglotError


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--to", type=Path, metavar="FOLDER", help="default: SENTIGLOT_MODEL_DIR")
    add(
        "--model",
        choices=ENCODERS,
        default="mpnet",
        help="minilm is faster, but needs a head that you fit yourself (default: %(default)s)",
    )
    add("--force", action="store_true", help="prepare it again, even if the folder has it")


def run(arguments: Namespace) -> None:
    from sentiglot.contextual.encoder import has_libraries, prepared_in
    from sentiglot.settings import read_settings

    if not has_libraries():
        raise SentiglotError(f"The encoder needs its libraries. Run `{INSTALL}` first.")
    from sentiglot.contextual.download import download

    default, name = read_settings().model_dir, ENCODERS[arguments.model]
    folder = arguments.to or default
    if arguments.force or prepared_in(folder) != name:
        say(f"Fetching {name}, and preparing it in 8-bit integers.")
        download(name, folder)
    print(f"The encoder is ready in {folder}.")
    if folder.resolve() != default.resolve():
        print("To use it, set SENTIGLOT_MODEL_DIR to that folder.")
