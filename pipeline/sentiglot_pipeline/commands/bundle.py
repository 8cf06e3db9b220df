"""Write the current release as the bundle that a first start loads."""

import argparse
from dataclasses import replace
from pathlib import Path

from sentiglot.long_jobs import seldom_collecting


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where to write it, as app/sentiglot/data")


@seldom_collecting()
def run(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from sentiglot.errors import SentiglotError
    from sentiglot.formats.bundle import write_bundle
    from sentiglot.releases import parts
    from sentiglot.store import open_store

    with open_store() as store:
        release = store.release()
        served = {code: parts.served(named) for code, named in release.lexicons.items()}
        release = replace(release, lexicons=served)
        if not (listed := list(release)):
            raise SentiglotError("The database holds no lexicon. Run `sentiglot-pipeline build`.")
        lexicons = (
            store.load(info.language, info.name, release)
            for info in tqdm(listed, "Lexicons", disable=None)
        )
        write_bundle(arguments.folder, map(parts.as_one_part, lexicons), release.about)
    print(f"Wrote {len(listed):,} lexicons to {arguments.folder}.")
