"""The connection to SQLite or PostgreSQL, with its schema kept up to date."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

from filelock import FileLock
from pydantic import BaseModel
from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Table,
    create_engine,
    event,
    exc,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite

from kljuc.errors import InvalidInputError, NotFoundError, StorageError, UnavailableError
from kljuc.support.resources import packaged

# A server that has vanished is noticed in half a minute, and any database encoding reads as text.
_POSTGRESQL: dict[str, object] = {
    "connect_timeout": 5,
    "keepalives_idle": 15,
    "tcp_user_timeout": 30_000,
    "client_encoding": "utf8",
}


class Page[Item: BaseModel](BaseModel):
    items: list[Item]
    next: str | None


class Database:
    def __init__(self, url: str | URL, password_file: Path | None = None) -> None:
        try:
            self.url = make_url(url)
        except exc.ArgumentError, ValueError:
            raise InvalidInputError("KLJUC_DATABASE_URL: it is not a database URL") from None
        if password_file:
            self.url = self.url.set(password=password_file.read_text().strip())
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        arguments: dict[str, object]
        if self.is_sqlite and self.url.database not in (None, "", ":memory:"):
            Path(str(self.url.database)).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            arguments = {"timeout": 30}
        elif self.url.get_backend_name() in ("postgres", "postgresql"):
            self.url, arguments = self.url.set(drivername="postgresql+psycopg"), _POSTGRESQL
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
        with _explained(), self.engine.begin() as connection:
            yield connection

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
    def exclusively(self, name: str) -> Iterator[None]:
        """One process at a time for each name, outside any transaction."""
        if self.is_sqlite:
            with FileLock(f"{self.url.database}.{name}.lock"):
                yield
            return
        with _explained():
            connection = self.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        try:
            with _explained():
                connection.execute(select(func.pg_advisory_lock(crc32(f"kljuc {name}".encode()))))
            yield
        finally:
            connection.invalidate()  # ending the session frees the lock
            connection.close()

    def migrate(self) -> bool:
        """Returns whether the database was empty."""
        folder = packaged("migrations")
        revisions = sorted(path.name[:4] for path in folder.glob("versions/[0-9]*.py"))
        with self.exclusively("schema"), self.transaction() as connection:
            current = inspect(connection).has_table("alembic_version") and connection.scalar(
                text("SELECT version_num FROM alembic_version")
            )
            if current == revisions[-1]:
                return False
            if current and current not in revisions:
                raise StorageError("the database was made by a newer release: upgrade Ključ")
            from alembic import command, config  # slow to import, and seldom needed

            if self.is_sqlite:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("BEGIN")  # the driver would commit each statement
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(folder).replace("%", "%%"))
            command.upgrade(settings, "head")
        return not current

    def scrub(self) -> None:
        """Take deleted rows out of SQLite's write-ahead log too."""
        if self.is_sqlite:
            with self.transaction() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _explained() -> Iterator[None]:
    """A broken constraint is for the caller to explain. Any other error of the database is taken
    to be one that passes, as a failover's read-only spell does."""
    try:
        yield
    except exc.IntegrityError:
        raise
    except exc.DataError as error:
        raise InvalidInputError("the database cannot hold a value that it was given") from error
    except (exc.DBAPIError, exc.TimeoutError) as error:
        cause = str(getattr(error, "orig", "all connections are in use")).partition("\n")[0]
        if re.search("disk is full|disk I/O|No space", cause):
            raise StorageError(f"the database cannot be written: {cause}") from error
        raise UnavailableError(f"the database is unavailable: {cause}") from error


def _columns_of(kind: type[BaseModel], table: Table) -> Any:
    return select(table.c.seq, *(table.c[name] for name in kind.model_fields if name in table.c))


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
