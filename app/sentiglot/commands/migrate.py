"""Bring the database's schema and the bundled release up to date."""

from argparse import ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    """It has no options."""


def run(arguments: Namespace) -> None:
    from sentiglot.formats.bundle import read_bundle
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.settings import read_settings
    from sentiglot.store import bundles, open_store

    settings = read_settings()
    with open_store(settings, may_drop=True) as store:
        release, taken = store.release(), bundles.taken_bundles(store)
    languages = len(Catalogue(release).languages)
    print(f"Up to date. Release: {release.id}. Languages: {languages:,}.")
    if not (bundle := read_bundle(settings.bundle_dir)):
        return
    if bundle.id not in taken:
        print(bundles.PASSED_OVER)
    elif bundle.has_index and (codes := bundles.languages_without(release, bundle)):
        some = ", ".join(codes[:5]) + (f" and {len(codes) - 5:,} more" if codes[5:] else "")
        print(
            f"The release has other lexicons than the installed bundle for {some}. "
            "`sentiglot releases restore` serves the bundle's again."
        )
