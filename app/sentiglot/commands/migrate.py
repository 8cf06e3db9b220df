"""Bring the database's schema and the bundled release up to date."""

from argparse import ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    """It has no options."""


def run(arguments: Namespace) -> None:
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.store import open_store

    with open_store() as store:
        catalogue = Catalogue(store.release())
    print(f"Up to date. Release: {catalogue.id}. Languages: {len(catalogue.languages):,}.")
