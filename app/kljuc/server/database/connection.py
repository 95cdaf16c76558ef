"""The connection to SQLite or PostgreSQL, with its schema kept up to date."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import BaseModel
from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    create_engine,
    event,
    exc,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite

from kljuc.errors import InvalidInputError, NotFoundError, StorageError, UnavailableError
from kljuc.support.resources import packaged

_SCHEMA_LOCK = 0x6B6C6A75


class Page[Item: BaseModel](BaseModel):
    items: list[Item]
    next: str | None


class Database:
    def __init__(self, url: str, password_file: Path | None = None) -> None:
        try:
            self.url = make_url(url)
        except exc.ArgumentError:
            raise InvalidInputError("KLJUC_DATABASE_URL: it is not a database URL") from None
        if password_file:
            self.url = self.url.set(password=password_file.read_text().strip())
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite and self.url.database not in (None, "", ":memory:"):
            Path(str(self.url.database)).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            arguments = {"timeout": 30}
        elif self.url.get_backend_name() in ("postgres", "postgresql"):
            self.url, arguments = (
                self.url.set(drivername="postgresql+psycopg"),
                {"connect_timeout": 5},
            )
        else:
            raise InvalidInputError(
                "KLJUC_DATABASE_URL: name a SQLite file or a PostgreSQL database"
            )
        self.engine = create_engine(
            self.url, connect_args=arguments, pool_pre_ping=not self.is_sqlite, hide_parameters=True
        )
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except (exc.OperationalError, exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", "all connections are in use")).splitlines()[0]
            if "disk" in cause or "No space" in cause:
                raise StorageError(f"the database cannot be written: {cause}") from error
            raise UnavailableError(f"the database does not answer: {cause}") from error

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def one[Item: BaseModel](
        self, kind: type[Item], table: Table, key: str, *where: ColumnElement[bool]
    ) -> Item:
        """The row with this id, name or version, as far as `kind` has its columns."""
        query = _columns_of(kind, table).where(table.c[1] == key, *where)
        with self.transaction() as connection:
            if row := connection.execute(query).first():
                return kind.model_validate(row._mapping)
        raise NotFoundError(
            f"there is no {kind.__name__.lower().removeprefix('whole')} {key[:100]}"
        )

    def page[Item: BaseModel](
        self, kind: type[Item], table: Table, after: int | None, limit: int, *where: Any
    ) -> Page[Item]:
        query = _columns_of(kind, table).where(*where).order_by(table.c.seq.desc()).limit(limit + 1)
        with self.transaction() as connection:
            rows = connection.execute(query.where(table.c.seq < after) if after else query).all()
        items = [kind.model_validate(row._mapping) for row in rows[:limit]]
        return Page(items=items, next=str(rows[limit - 1].seq) if rows[limit:] else None)

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        """One process at a time, for changes to the schema."""
        if self.is_sqlite:
            with FileLock(f"{self.url.database}.lock"):
                yield
            return
        # Polled outside a transaction: `CREATE INDEX CONCURRENTLY` waits for all open ones.
        with self.transaction():
            connection = self.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        try:
            while not connection.scalar(text(f"SELECT pg_try_advisory_lock({_SCHEMA_LOCK})")):
                time.sleep(0.1)
            yield
        finally:
            connection.invalidate()  # ending the session frees the lock
            connection.close()

    def migrate(self) -> None:
        folder = packaged("migrations")
        revisions = sorted(path.name[:4] for path in folder.glob("versions/[0-9]*.py"))
        with self.exclusively(), self.transaction() as connection:
            current = inspect(connection).has_table("alembic_version") and connection.scalar(
                text("SELECT version_num FROM alembic_version")
            )
            if current == revisions[-1]:
                return
            if current and current not in revisions:
                raise StorageError("the database was made by a newer release: upgrade Ključ")
            from alembic import command, config  # slow to import, and seldom needed

            if self.is_sqlite:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("BEGIN")  # the driver would commit each statement
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(folder).replace("%", "%%"))
            command.upgrade(settings, "head")

    def scrub(self) -> None:
        """Take deleted rows out of SQLite's write-ahead log too."""
        if self.is_sqlite:
            with self.transaction() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _columns_of(kind: type[BaseModel], table: Table) -> Any:
    return select(table.c.seq, *(table.c[name] for name in kind.model_fields if name in table.c))


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
