"""Delete what nothing will read again."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import delete, select

from kljuc.server.database.connection import Database
from kljuc.server.database.jobs import OPEN
from kljuc.server.database.tables import corpora, jobs, now, result_shards, tagged_shards, tasks

_ABANDONED = timedelta(hours=6)  # an upload whose process was killed


def prune(database: Database, taggers: Collection[str]) -> None:
    """`taggers` has the fingerprints of today's, whose tagged copies of corpora stay."""
    open_jobs = select(jobs.c.id).where(jobs.c.status.in_(OPEN))
    unfinished = select(jobs.c.id).where(jobs.c.status.in_(("failed", "cancelled")))
    statements = (
        delete(tasks).where(tasks.c.job.not_in(open_jobs)),
        delete(result_shards).where(result_shards.c.job.in_(unfinished)),
        delete(tagged_shards).where(tagged_shards.c.tagger.not_in(taggers)),
        delete(corpora).where(corpora.c.hash.is_(None), corpora.c.created < now() - _ABANDONED),
    )
    for statement in statements:
        with database.transaction() as connection:
            connection.execute(statement)
