"""What the commands that read one lexicon have in common."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sentiglot.analyser import Analyser
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.store import LexiconInfo, Store


def add_lexicon_options(parser: ArgumentParser) -> None:
    parser.add_argument("--language", "-l", required=True, help="a code, such as de or deu")
    add_release_options(parser)


def add_release_options(parser: ArgumentParser) -> None:
    parser.add_argument("--lexicon", default="combined", help="default: %(default)s")
    parser.add_argument("--release", help="default: the current one")


def open_analyser(release: str | None) -> "Analyser":
    """The analyser for that release of the user's database, or for the current one."""
    from sentiglot.analyser import Analyser
    from sentiglot.options import Limits
    from sentiglot.settings import read_settings

    settings = read_settings()
    limits = Limits(text_characters=settings.max_text_characters)
    return Analyser(settings.database_url, release=release, settings=settings, limits=limits)


@contextmanager
def served(release: str | None) -> Iterator[tuple["Store", "Catalogue"]]:
    """The store, and what is served of that release or the current one."""
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.settings import read_settings
    from sentiglot.store import open_store

    settings = read_settings()
    with open_store(settings) as store:
        yield store, Catalogue(store.release(release), settings.open_only)


@contextmanager
def chosen_lexicon(arguments: Namespace) -> Iterator[tuple["Store", "Catalogue", "LexiconInfo"]]:
    """The lexicon that the options name, and where it is."""
    with served(arguments.release) as (store, catalogue):
        yield store, catalogue, catalogue.find(arguments.language, arguments.lexicon)
