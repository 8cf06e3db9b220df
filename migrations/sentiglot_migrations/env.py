"""Alembic runs this file. The caller passes the connection, and owns its transaction."""

from alembic import context

from sentiglot.store.tables import metadata

# Alembic imports it under another name than a tool that walks the package does.
if __name__ != "sentiglot_migrations.env":
    given = context.config.attributes
    context.configure(
        given["connection"], target_metadata=metadata, version_table=given["version_table"]
    )
    context.run_migrations()
