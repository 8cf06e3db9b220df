"""Releases, lexicons, entries and models."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "entry_sets",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("hash", sa.Text, nullable=False, unique=True),
        sa.Column("size", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    by_code_point = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.create_table(
        "entries",
        sa.Column("entry_set", sa.Integer, primary_key=True),
        sa.Column("term", by_code_point, primary_key=True),
        sa.Column("score", sa.Double, sa.CheckConstraint("score BETWEEN -1 AND 1"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("confidence", sa.Double, nullable=False),
        sa.Column("support", sa.Integer, nullable=False),
        sa.Column("strong", sa.Boolean, nullable=False),
        sa.Column("glosses", sa.JSON, nullable=False),
        sa.Column("sources", sa.JSON, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "models",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("parameters", sa.JSON, nullable=False),
        sa.Column("shape", sa.JSON, nullable=False),
        sa.Column("features", sa.JSON, nullable=False),
        sa.Column("weights", sa.JSON, nullable=False),
    )
    op.create_table(
        "lexicons",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column(
            "entry_set", sa.Integer, sa.ForeignKey("entry_sets.id"), nullable=False, index=True
        ),
        sa.Column("about", sa.JSON, nullable=False),
        sa.Column("staged_at", sa.DateTime(timezone=True)),
    )
    op.create_table(
        "lexicon_models",
        sa.Column(
            "lexicon", sa.Text, sa.ForeignKey("lexicons.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("model", sa.Text, sa.ForeignKey("models.id"), nullable=False, index=True),
    )
    op.create_table(
        "releases",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("about", sa.JSON, nullable=False),
        sa.Column("normaliser", sa.Integer, nullable=False),
        sa.Column("replaced", sa.JSON, nullable=False),
        sa.Column("position", sa.Integer, nullable=False, unique=True),
        sa.Column("published_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "release_lexicons",
        sa.Column(
            "release", sa.Text, sa.ForeignKey("releases.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("lexicon", sa.Text, sa.ForeignKey("lexicons.id"), primary_key=True, index=True),
        sa.Column("bundled", sa.Boolean, nullable=False),
    )
    op.create_table("bundles", sa.Column("id", sa.Text, primary_key=True))
    op.execute(
        """
        CREATE VIEW current_entries AS
        SELECT l.language, l.name AS lexicon, e.term, e.score, e.kind, e.confidence, e.support,
               e.strong, e.glosses, e.sources
        FROM release_lexicons AS member
        JOIN lexicons AS l ON l.id = member.lexicon
        JOIN entries AS e ON e.entry_set = l.entry_set
        WHERE member.release = (SELECT id FROM releases ORDER BY position DESC LIMIT 1)
        """
    )
