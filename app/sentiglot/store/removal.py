"""Deleting an imported lexicon from every release, for one that must not be given out any more."""

from collections.abc import Set
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from sentiglot.errors import SentiglotError
from sentiglot.formats.bundle import Bundle
from sentiglot.ids import release_id
from sentiglot.releases import CORRECTIONS
from sentiglot.store import bundles, contents
from sentiglot.store.store import Store
from sentiglot.store.tables import lexicons, release_lexicons, releases
from sentiglot.text import normalise

# The ids of lexicons in a release, and whether each is the bundle's.
Members = dict[str, bool]


class Removed(NamedTuple):
    """How many releases had the lexicon, and whether another lexicon took its name in them."""

    releases: int
    is_replaced: bool


def remove_imported(store: Store, bundle: Bundle | None, language: str, name: str) -> Removed:
    """Deletes every imported version of a lexicon, with its entries, in one step.

    What was built or trained on top of it goes too. The releases that had it get new ids, because
    an id follows from the content. If the import had replaced a lexicon, they get that one back.
    """
    with store.database.read() as connection:
        if not _imported(connection, language, name):
            raise SentiglotError(
                f"No release has an imported lexicon {name[:64]!r} of {language}, so nothing was "
                "removed. `sentiglot releases compare OLD NEW` lists what was added."
            )
    staged = bundles.stage_bundle(store, bundle, {language} & bundle.files.keys()) if bundle else []
    with store.database.write() as connection:
        imported = _imported(connection, language, name)
        history = _history(connection, language, name)
        affected = {id_: members for id_, members in history.items() if imported & members.keys()}
        successor = _last_built(
            connection, {id_: history[id_] for id_ in history.keys() - affected}
        )
        successor = successor or {i.id: True for i in staged if i.name == name and not i.imported}
        for id_, members in affected.items():
            _rewrite(connection, id_, members.keys(), successor)
        is_dropped = lexicons.c.id.in_(imported.union(*affected.values()))
        is_unlisted = lexicons.c.id.not_in(select(release_lexicons.c.lexicon))
        connection.execute(delete(lexicons).where(is_dropped, is_unlisted))
        contents.delete_unused(connection)
    return Removed(len(affected), bool(successor))


def _is_named(language: str, name: str) -> ColumnElement[bool]:
    """A lexicon, or one of the parts that it is merged from."""
    prefix = f"{name}:"
    is_part = func.substr(lexicons.c.name, 1, len(prefix)) == prefix
    return (lexicons.c.language == language) & ((lexicons.c.name == name) | is_part)


def _imported(connection: Connection, language: str, name: str) -> set[str]:
    rows = connection.execute(select(*lexicons.c["id", "about"]).where(_is_named(language, name)))
    return {id_ for id_, about in rows if about.get("imported") or name == CORRECTIONS}


def _history(connection: Connection, language: str, name: str) -> dict[str, Members]:
    """By release, the members that make up the lexicon of this name."""
    query = select(release_lexicons).join(lexicons).where(_is_named(language, name))
    history: dict[str, Members] = {}
    for row in connection.execute(query):
        history.setdefault(row.release, {})[row.lexicon] = row.bundled
    return history


def _last_built(connection: Connection, history: dict[str, Members]) -> Members:
    """The lexicon in the newest of these releases, unless that was a bundle's."""
    newest = connection.scalar(
        select(releases.c.id)
        .where(releases.c.id.in_(history), releases.c.normaliser == normalise.VERSION)
        .order_by(releases.c.position.desc())
    )
    return history[newest] if newest and not any(history[newest].values()) else {}


def _rewrite(connection: Connection, old_id: str, dropped: Set[str], added: Members) -> None:
    """Puts a release with other members in the place of this one in the history."""
    old = connection.execute(select(releases).filter_by(id=old_id)).mappings().one()
    listed = select(*release_lexicons.c["lexicon", "bundled"]).filter_by(release=old_id)
    members = {key: flag for key, flag in connection.execute(listed) if key not in dropped}
    members |= added
    id_ = release_id(members, old["about"], old["normaliser"], old["replaced"])
    connection.execute(delete(releases).filter_by(id=old_id))
    position = connection.scalar(select(releases.c.position).filter_by(id=id_))
    if position is None:
        connection.execute(insert(releases), {**old, "id": id_})
        if members:
            rows = [{"release": id_, "lexicon": k, "bundled": flag} for k, flag in members.items()]
            connection.execute(insert(release_lexicons), rows)
    elif position < old["position"]:
        # It equals an earlier release, usually the one before the import. That one moves up.
        place = {"position": old["position"], "published_at": old["published_at"]}
        connection.execute(update(releases).filter_by(id=id_).values(place))
