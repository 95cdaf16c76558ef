"""Jobs are handed out through a table of tasks, in place of DBOS. Corrections keep their earlier
versions, and who sent them."""

from pathlib import Path

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "tasks",
        sa.Column("job", sa.Text(), sa.ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("shards", sa.Text(), nullable=False),
        sa.Column("worker", sa.Text()),
        sa.Column("takeovers", sa.Integer(), nullable=False),
    )
    op.drop_column("jobs", "dispatched")
    op.add_column("workers", sa.Column("cores", sa.Integer(), nullable=False, server_default="0"))
    _drop_dbos(op.get_bind())

    op.add_column("feedback", sa.Column("author", sa.Text()))
    op.add_column("feedback", sa.Column("size", sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE feedback SET size = length(title) + length(text) + length(keyphrases)")
    op.create_index("ix_feedback_author", "feedback", ["author", "size"])
    op.create_table(
        "earlier_feedback",
        sa.Column("seq", sa.Integer(), primary_key=True),
        sa.Column(
            "correction",
            sa.Text(),
            sa.ForeignKey("feedback.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("replaced", sa.DateTime(), nullable=False),
        sa.Column("author", sa.Text()),
        sa.Column("size", sa.Integer(), nullable=False),
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("title", "text", "keyphrases", "rejected")
        ),
    )
    op.create_index("ix_earlier_feedback_author", "earlier_feedback", ["author", "size"])
    op.create_index("ix_earlier_feedback_correction", "earlier_feedback", ["correction"])


def _drop_dbos(connection: sa.Connection) -> None:
    """Its rows only repeat what `jobs` has. A schema that another program shares is left."""
    if connection.dialect.name == "sqlite":
        for suffix in ("", "-wal", "-shm"):
            Path(f"{connection.engine.url.database}-jobs{suffix}").unlink(missing_ok=True)
    elif sa.inspect(connection).has_table("workflow_status", "dbos"):
        foreign = "SELECT 1 FROM dbos.workflow_status WHERE name NOT IN ('job', 'part') LIMIT 1"
        if not connection.scalar(sa.text(foreign)):
            op.execute("DROP SCHEMA dbos CASCADE")
