"""The database's tables. A change here needs a migration in `migrations/versions`."""

import json
import secrets
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Dialect,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
)


class Name(TypeDecorator[str]):
    """Text from outside, without the characters that PostgreSQL refuses."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.encode(errors="replace").decode().replace("\0", "?")


class Json(TypeDecorator[Any]):
    """As escaped text, which holds any string on any database."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return json.dumps(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return value and json.loads(value)


class Moment(TypeDecorator[datetime]):
    """Stored in UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def new_id() -> str:
    return secrets.token_hex(8)


def now() -> datetime:
    return datetime.now(UTC)


metadata = MetaData()


def _listed(name: str, key: str, *columns: Column[Any]) -> Table:
    """A table that is paged by `seq`, newest first."""
    return Table(
        name,
        metadata,
        Column("seq", Integer, primary_key=True),
        Column(key, Name, nullable=False, unique=True),
        Column("created", Moment, nullable=False, default=now),
        *columns,
    )


def _shards(name: str, *keys: Column[Any]) -> Table:
    """Compressed pieces of a corpus or of something made from it, which go when it does."""
    return Table(
        name,
        metadata,
        Column("corpus", Name, ForeignKey("corpora.id", ondelete="CASCADE"), primary_key=True),
        *keys,
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("data", LargeBinary, nullable=False),
    )


corpora = _listed(
    "corpora",
    "id",
    Column("name", Name, nullable=False),
    Column("documents", Integer, nullable=False, default=0),
    Column("labelled", Integer, nullable=False, default=0),
    Column("shards", Integer, nullable=False, default=0),
    Column("hash", Text),  # null until every shard is stored
    Column("corrections", Boolean, nullable=False, server_default=false()),
)
document_shards = _shards("document_shards")
tagged_shards = _shards("tagged_shards", Column("tagger", Text, primary_key=True))
result_shards = _shards("result_shards", Column("job", Name, primary_key=True))

vocabularies = _listed(
    "vocabularies",
    "name",
    Column("revision", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("terms", Json, nullable=False),
)
models = _listed("models", "version", Column("lineage", Json, nullable=False))
aliases = _listed(
    "aliases", "name", Column("model", Name, ForeignKey("models.version"), nullable=False)
)
jobs = _listed(
    "jobs",
    "id",
    Column("kind", Text, nullable=False),
    Column("corpus", Name, nullable=False),
    Column("parameters", Json, nullable=False),
    Column("status", Text, nullable=False, default="queued"),
    Column("stage", Text),
    Column("progress", Float, nullable=False, default=0.0),
    Column("result", Json),
    Column("error", Name),
    Column("holder", Text),  # a command line that runs the job itself, while it is alive
)
tasks = Table(
    "tasks",
    metadata,
    Column("job", Name, ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("shards", Json, nullable=False),
    Column("worker", Text),
    Column("takeovers", Integer, nullable=False, default=0),
)
workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("beats", Integer, nullable=False),
    Column("cores", Integer, nullable=False, server_default="0"),
)
evaluations = _listed(
    "evaluations",
    "id",
    Column("corpus", Name, nullable=False),
    Column("corpus_hash", Text, nullable=False),
    Column("model", Name),
    Column("method", Name, nullable=False),
    Column("tagger", Text, nullable=False),
    Column("parameters", Json, nullable=False),
    Column("summary", Json, nullable=False),
    Column("details", Json, nullable=False),
)
evaluated_documents = Table(
    "evaluated_documents",
    metadata,
    Column("evaluation", Name, ForeignKey("evaluations.id", ondelete="CASCADE"), primary_key=True),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("result", Json, nullable=False),
)
# So that a filtered page reads only its own rows.
for _filtered in (jobs.c.status, evaluations.c.corpus, evaluations.c.model, evaluations.c.method):
    Index(f"ix_{_filtered.table.name}_{_filtered.name}", _filtered, _filtered.table.c.seq)

keys = _listed(
    "keys",
    "id",
    Column("name", Name, nullable=False),
    Column("scope", Text, nullable=False),
    Column("hash", Text, nullable=False),
    Column("revoked", Boolean, nullable=False, default=False),
)
feedback = _listed(
    "feedback",
    "id",
    Column("fingerprint", Text, nullable=False, unique=True),
    Column("title", Json, nullable=False),
    Column("text", Json, nullable=False),
    Column("keyphrases", Json, nullable=False),
    Column("article_id", Json, nullable=False, server_default="null"),
    Column("rejected", Json, nullable=False, server_default="[]"),
    Column("author", Text),
    Column("size", Integer, nullable=False, server_default="0"),
)
earlier_feedback = Table(
    "earlier_feedback",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column(
        "correction",
        Name,
        ForeignKey("feedback.id", ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    Column("replaced", Moment, nullable=False, default=now),
    Column("author", Text),
    Column("size", Integer, nullable=False),
    *(Column(name, Json, nullable=False) for name in ("title", "text", "keyphrases", "rejected")),
)
# So that an author's total is read without the texts.
for _table in (feedback, earlier_feedback):
    Index(f"ix_{_table.name}_author", _table.c.author, _table.c.size)
