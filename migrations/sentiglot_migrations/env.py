"""Alembic runs this file. The caller passes the connection, and owns its transaction."""

from alembic import context

from sentiglot.store.tables import metadata

if (
    __name__ != "sentiglot_migrations.env"
):  # Alembic's own import, not that of a tool that walks the package
    context.configure(context.config.attributes["connection"], target_metadata=metadata)
    context.run_migrations()
