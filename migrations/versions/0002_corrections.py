"""Corrections get the desk's article id and the rejected phrases, and their corpora a mark."""

import json
from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "corpora", sa.Column("corrections", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE corpora SET corrections = TRUE WHERE name = 'corrections'")
    op.add_column(
        "feedback", sa.Column("article_id", sa.Text(), nullable=False, server_default="null")
    )
    op.add_column("feedback", sa.Column("rejected", sa.Text(), nullable=False, server_default="[]"))

    # A correction was known by its text, and is now known by its title too.
    connection = op.get_bind()
    for name in connection.scalars(sa.text("SELECT id FROM feedback")).all():
        query = sa.text("SELECT title, text FROM feedback WHERE id = :id")
        words = [
            json.loads(field).split() for field in connection.execute(query, {"id": name}).one()
        ]
        connection.execute(
            sa.text("UPDATE feedback SET fingerprint = :fingerprint WHERE id = :id"),
            {"id": name, "fingerprint": sha256(json.dumps(words).encode()).hexdigest()},
        )
