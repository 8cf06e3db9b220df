"""Alembic migrations, which `sentiglot migrate` runs."""
