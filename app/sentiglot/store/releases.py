"""Releases, to rows and back. The one that was published last is served."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, func, insert, select, update

from sentiglot.ids import release_id
from sentiglot.releases import LexiconInfo, Release, UnknownReleaseError
from sentiglot.store.tables import entry_sets, lexicon_models, lexicons, release_lexicons, releases
from sentiglot.text.normalise import VERSION


def current_id(connection: Connection) -> str:
    """The id of the release that is served."""
    newest = select(releases.c.id).order_by(releases.c.position.desc()).limit(1)
    return connection.scalar(newest) or Release.id


def read_release(connection: Connection, id_: str | None = None) -> Release:
    """The release with this id, or the current one."""
    id_ = id_ or current_id(connection)
    if id_ == Release.id:
        return Release()
    member, lexicon = release_lexicons.c, lexicons.c
    models: dict[str, list[str]] = {}
    # An id is hexadecimal, and PostgreSQL would refuse to look for one that holds NUL.
    if not id_.isalnum():
        raise UnknownReleaseError(id_)
    for key, name in connection.execute(
        select(lexicon_models.c.lexicon, lexicon_models.c.name)
        .join(release_lexicons, member.lexicon == lexicon_models.c.lexicon)
        .where(member.release == id_)
    ):
        models.setdefault(key, []).append(name)
    rows = connection.execute(
        select(
            lexicon.id,
            lexicon.language,
            lexicon.name,
            entry_sets.c.size,
            lexicon.about,
            member.bundled,
        )
        .select_from(release_lexicons.join(lexicons).join(entry_sets))
        .where(member.release == id_)
    )
    members = [
        LexiconInfo(key, language, name, size, about, tuple(sorted(models.get(key, ()))), bundled)
        for key, language, name, size, about, bundled in rows.all()
    ]
    # Read last, so that a release that is pruned meanwhile is missing rather than half there.
    if not (head := connection.execute(select(releases).filter_by(id=id_)).first()):
        raise UnknownReleaseError(id_)
    return Release.of(id_, head.about, head.normaliser, members, head.replaced)


def write_release(
    connection: Connection,
    members: Mapping[str, bool],
    about: dict[str, Any],
    replaced: Collection[str],
) -> None:
    """Makes the current release of `members`: lexicon ids, and whether each is the bundle's."""
    row = {"about": about, "normaliser": VERSION, "replaced": sorted(replaced)}
    id_ = release_id(members, about, VERSION, replaced)
    if not make_current(connection, id_):
        connection.execute(insert(releases), row | {"id": id_} | _on_top(connection))
        rows = [{"release": id_, "lexicon": key, "bundled": flag} for key, flag in members.items()]
        if rows:
            connection.execute(insert(release_lexicons), rows)
    published = lexicons.c.id.in_(select(release_lexicons.c.lexicon).filter_by(release=id_))
    staged = lexicons.c.staged_at.is_not(None)
    connection.execute(update(lexicons).where(staged, published).values(staged_at=None))


def make_current(connection: Connection, id_: str) -> bool:
    """Serves a release again. False if there is none with this id."""
    change = update(releases).filter_by(id=id_).values(_on_top(connection))
    return bool(connection.execute(change).rowcount)


def _on_top(connection: Connection) -> dict[str, Any]:
    highest = connection.scalar(select(func.max(releases.c.position))) or 0
    return {"position": highest + 1, "published_at": datetime.now(UTC)}
