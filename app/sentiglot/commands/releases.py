"""List releases, compare two, roll back to one, or prune the old ones."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sentiglot.errors import SentiglotError

if TYPE_CHECKING:
    from sentiglot.store import Release


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="newest first; the default")
    compare = actions.add_parser("compare", help="the lexicons in which two releases differ")
    compare.add_argument("old", metavar="OLD")
    compare.add_argument("new", metavar="NEW", nargs="?", help="default: the current one")
    actions.add_parser("rollback", help="serve an earlier release").add_argument("id", metavar="ID")
    prune = actions.add_parser("prune", help="delete old releases for good")
    prune.add_argument("--keep", type=int, required=True, help="how many of the newest stay")


def run(arguments: Namespace) -> None:
    from sentiglot.store import open_store

    with open_store() as store:
        if arguments.action == "compare":
            for line in _differences(store.release(arguments.old), store.release(arguments.new)):
                print(line)
        elif arguments.action == "rollback":
            before = store.release()
            store.roll_back(arguments.id)
            print(f"Release {arguments.id} is now served.")
            if store.release().corrections != before.corrections:
                print(
                    f"It has other corrections. Those just served stay in the release {before.id}."
                )
        elif arguments.action == "prune":
            if arguments.keep < 1:
                raise SentiglotError(f"--keep is {arguments.keep}. Keep at least 1 release.")
            print(f"Releases deleted: {store.prune(arguments.keep)}.")
        else:
            for at, (id_, time, lexicons, entries) in enumerate(store.history()):
                held = f"lexicons: {lexicons:,}  entries: {entries:,}"
                print(f"{id_}  {time:%Y-%m-%d %H:%M} UTC  {held}{'' if at else '  (current)'}")


def _differences(old: "Release", new: "Release") -> Iterator[str]:
    before, after = ({(i.language, i.name): i for i in release.members} for release in (old, new))
    for key in sorted(before.keys() | after.keys()):
        was, now = before.get(key), after.get(key)
        if not (was and now and was.id == now.id):
            change = "changed" if was and now else "added" if now else "removed"
            sizes = f"{was.size if was else 0:,} -> {now.size if now else 0:,} entries"
            yield "\t".join([*key, change, sizes])
