"""The schema. Rows never change, and are named by their content so that releases share them."""

from sqlalchemy import (
    JSON,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
)

# The newest migration. Knowing it spares every start the import of Alembic.
REVISION = "0001"

metadata = MetaData()

entry_sets = Table(
    "entry_sets",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("size", Integer, nullable=False),
    sqlite_autoincrement=True,
)

entries = Table(
    "entries",
    metadata,
    # No foreign key: PostgreSQL would run a query for each of the millions of rows in a COPY.
    Column("entry_set", Integer, primary_key=True),
    # Both databases then sort by code point, as Python does.
    Column("term", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
    Column("score", Double, CheckConstraint("score BETWEEN -1 AND 1"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("confidence", Double, nullable=False),
    Column("support", Integer, nullable=False),
    Column("strong", Boolean, nullable=False),
    Column("glosses", JSON, nullable=False),
    Column("sources", JSON, nullable=False),
    sqlite_with_rowid=False,
)

models = Table(
    "models",
    metadata,
    Column("id", Text, primary_key=True),
    Column("parameters", JSON, nullable=False),
    Column("shape", JSON, nullable=False),
    Column("features", JSON, nullable=False),
    Column("weights", JSON, nullable=False),
)

lexicons = Table(
    "lexicons",
    metadata,
    Column("id", Text, primary_key=True),
    Column("language", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("entry_set", ForeignKey("entry_sets.id"), nullable=False, index=True),
    Column("about", JSON, nullable=False),
    # Set while a build has written the lexicon and not yet published it, so pruning spares it.
    Column("staged_at", DateTime(timezone=True)),
)

lexicon_models = Table(
    "lexicon_models",
    metadata,
    Column("lexicon", ForeignKey("lexicons.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("model", ForeignKey("models.id"), nullable=False, index=True),
)

releases = Table(
    "releases",
    metadata,
    Column("id", Text, primary_key=True),
    Column("about", JSON, nullable=False),
    Column("normaliser", Integer, nullable=False),
    # Languages that the user replaced whole, to which a newer bundle adds nothing.
    Column("replaced", JSON, nullable=False),
    # The highest is the current release.
    Column("position", Integer, nullable=False, unique=True),
    Column("published_at", DateTime(timezone=True), nullable=False),
)

release_lexicons = Table(
    "release_lexicons",
    metadata,
    Column("release", ForeignKey("releases.id", ondelete="CASCADE"), primary_key=True),
    Column("lexicon", ForeignKey("lexicons.id"), primary_key=True, index=True),
    Column("bundled", Boolean, nullable=False),
)

# Each bundle is published once, so neither a restart nor an older replica undoes a later change.
bundles = Table("bundles", metadata, Column("id", Text, primary_key=True))
