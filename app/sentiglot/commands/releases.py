"""List, compare, roll back or prune releases, restore the bundle, or remove an import."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from sentiglot.errors import SentiglotError

if TYPE_CHECKING:
    from sentiglot.releases import Release


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="newest first; the default")
    compare = actions.add_parser("compare", help="the lexicons in which two releases differ")
    compare.add_argument("old", metavar="OLD")
    compare.add_argument("new", metavar="NEW", nargs="?", help="default: the current one")
    actions.add_parser("rollback", help="serve an earlier release").add_argument("id", metavar="ID")
    prune = actions.add_parser("prune", help="delete old releases for good")
    prune.add_argument("--keep", type=int, required=True, help="how many of the newest stay")
    restore = actions.add_parser("restore", help="serve the installed bundle's lexicons again")
    restore.add_argument("--language", "-l", nargs="+", help="default: every language")
    remove = actions.add_parser("remove", help="delete an imported lexicon from every release")
    remove.add_argument("--language", "-l", required=True, help="a code, such as de or deu")
    remove.add_argument("--lexicon", required=True, help="its name, or `corrections`")


def run(arguments: Namespace) -> None:
    actions = {
        "list": _list,
        "compare": _compare,
        "rollback": _roll_back,
        "prune": _prune,
        "restore": _restore,
        "remove": _remove,
    }
    actions[arguments.action or "list"](arguments)


def _list(arguments: Namespace) -> None:
    from sentiglot.opening import open_source
    from sentiglot.settings import read_settings
    from sentiglot.store import Store
    from sentiglot.store.preview import PreviewSource

    with closing(open_source(read_settings())) as source:
        history = source.history() if isinstance(source, Store | PreviewSource) else []
        rows = {id_: (f"{time:%Y-%m-%d %H:%M} UTC", *sizes) for id_, time, *sizes in history}
        if not isinstance(source, Store):
            sizes = [info.size for info in source.release()]
            current_id = source.current_id()
            current = rows.pop(current_id, ("not yet in the database", len(sizes), sum(sizes)))
            rows = {current_id: current} | rows
    for at, (id_, (when, lexicons, entries)) in enumerate(rows.items()):
        held = f"lexicons: {lexicons:,}  entries: {entries:,}"
        print(f"{id_}  {when}  {held}{'' if at else '  (current)'}")


def _compare(arguments: Namespace) -> None:
    from sentiglot.opening import open_source
    from sentiglot.settings import read_settings

    with closing(open_source(read_settings())) as source:
        for line in _differences(source.release(arguments.old), source.release(arguments.new)):
            print(line)


def _roll_back(arguments: Namespace) -> None:
    from sentiglot.store import open_store

    with open_store() as store:
        before = store.release()
        store.roll_back(arguments.id)
        print(f"Release {arguments.id} is now served.")
        if store.release().corrections != before.corrections:
            print(f"It has other corrections. Those just served stay in the release {before.id}.")


def _prune(arguments: Namespace) -> None:
    from sentiglot.store import open_store

    if arguments.keep < 1:
        raise SentiglotError(f"--keep is {arguments.keep}. Keep at least 1 release.")
    with open_store() as store:
        print(f"Releases deleted: {store.prune(arguments.keep)}.")


def _restore(arguments: Namespace) -> None:
    from sentiglot.formats.bundle import require_bundle
    from sentiglot.settings import read_settings
    from sentiglot.store import bundles, open_store
    from sentiglot.text.languages import served_code

    bundle = require_bundle(read_settings().bundle_dir)
    codes = []
    for tag in arguments.language or ():
        if not (code := served_code(tag, bundle.files)):
            raise SentiglotError(f"The installed bundle has no language {tag[:64]!r}.")
        codes.append(code)
    with open_store() as store:
        before = store.release()
        release = bundles.restore(store, bundle, codes or None)
    if release.id == before.id:
        print(f"Release {release.id} has the bundle's lexicons already.")
    else:
        changes = sum(1 for _ in _differences(before, release))
        print(f"Lexicons changed: {changes:,}. Release {release.id} is now served.")
        print(f"To undo this, run `sentiglot releases rollback {before.id}`.")


def _remove(arguments: Namespace) -> None:
    from sentiglot.formats.bundle import read_bundle
    from sentiglot.settings import read_settings
    from sentiglot.store import open_store
    from sentiglot.store.removal import remove_imported
    from sentiglot.text.languages import resolve

    language, name = resolve(arguments.language), arguments.lexicon
    with open_store() as store:
        removed = remove_imported(store, read_bundle(read_settings().bundle_dir), language, name)
        print(f"Deleted the lexicon {name!r} of {language}. Releases changed: {removed.releases}.")
        if removed.is_replaced:
            print(f"They have the {name!r} that it had replaced.")
        print(f"Release {store.current_id()} is served.")


def _differences(old: "Release", new: "Release") -> Iterator[str]:
    before, after = ({(i.language, i.name): i for i in release.members} for release in (old, new))
    for key in sorted(before.keys() | after.keys()):
        was, now = before.get(key), after.get(key)
        if not (was and now and was.id == now.id):
            change = "changed" if was and now else "added" if now else "removed"
            sizes = f"{was.size if was else 0:,} -> {now.size if now else 0:,} entries"
            yield "\t".join([*key, change, sizes])
