"""Deleting an imported lexicon from every release, for one that must not be given out any more."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from sentiglot.errors import SentiglotError
from sentiglot.formats.bundle import Bundle
from sentiglot.ids import release_id
from sentiglot.releases import CORRECTIONS
from sentiglot.store import bundles, contents
from sentiglot.store.store import Store
from sentiglot.store.tables import lexicons, release_lexicons, releases
from sentiglot.text import normalise


class Removed(NamedTuple):
    """How many releases had the lexicon, and whether another lexicon took its name in them."""

    releases: int
    is_replaced: bool


def remove_imported(store: Store, bundle: Bundle | None, language: str, name: str) -> Removed:
    """Deletes every imported version of a lexicon, with its entries, in one step.

    The releases that had it get new ids, because an id follows from the content. If the import had
    replaced a lexicon of that name, they get that one back.
    """
    with store.database.read() as connection:
        if not _imported(connection, language, name):
            raise SentiglotError(
                f"No release has an imported lexicon {name[:64]!r} of {language}, so nothing was "
                "removed. `sentiglot releases compare OLD NEW` lists what was added."
            )
    has_language = bundle and language in bundle.files
    staged = bundles.stage_bundle(store, bundle, [language]) if bundle and has_language else []
    with store.database.write() as connection:
        doomed = _imported(connection, language, name)
        successor = _last_built(connection, language, name, doomed) or {
            info.id: True for info in staged if info.name == name and info.id not in doomed
        }
        having = select(release_lexicons.c.release).where(release_lexicons.c.lexicon.in_(doomed))
        affected = connection.scalars(having).all()
        for id_ in affected:
            _rewrite(connection, id_, doomed, successor)
        connection.execute(delete(lexicons).where(lexicons.c.id.in_(doomed)))
        contents.delete_unused(connection)
    return Removed(len(affected), bool(successor))


def _imported(connection: Connection, language: str, name: str) -> set[str]:
    query = select(lexicons.c.id, lexicons.c.about).filter_by(language=language, name=name)
    rows = connection.execute(query)
    return {id_ for id_, about in rows if about.get("imported") or name == CORRECTIONS}


def _last_built(
    connection: Connection, language: str, name: str, doomed: set[str]
) -> dict[str, bool]:
    """The lexicon that last had this name, as a member of a release, if the user had built it."""
    last = connection.execute(
        select(lexicons.c.id, release_lexicons.c.bundled)
        .select_from(releases.join(release_lexicons).join(lexicons))
        .where(lexicons.c.language == language, lexicons.c.name == name)
        .where(lexicons.c.id.not_in(doomed), releases.c.normaliser == normalise.VERSION)
        .order_by(releases.c.position.desc())
    ).first()
    return {last.id: False} if last and not last.bundled else {}


def _rewrite(
    connection: Connection, old_id: str, doomed: set[str], successor: dict[str, bool]
) -> None:
    """Puts a release without the doomed lexicons in the place of this one in the history."""
    old = connection.execute(select(releases).filter_by(id=old_id)).mappings().one()
    listed = select(*release_lexicons.c["lexicon", "bundled"]).filter_by(release=old_id)
    members = {key: flag for key, flag in connection.execute(listed) if key not in doomed}
    members |= successor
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
