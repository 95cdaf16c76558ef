"""Which model versions exist, and the aliases that point at them."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, StringConstraints
from sqlalchemy import Connection, delete, exc, select

from kljuc.errors import (
    BadModelError,
    ConflictError,
    InvalidInputError,
    NotFoundError,
    StorageError,
)
from kljuc.models.bundle import Bundle
from kljuc.models.manifest import VERSION_PATTERN, Origin
from kljuc.models.store import ModelStore
from kljuc.server.database.connection import Database, Page
from kljuc.server.database.tables import aliases, models

DEFAULT = "default"
NAME_PATTERN = "^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$"
AliasName = Annotated[str, StringConstraints(pattern=NAME_PATTERN)]


class Model(BaseModel):
    version: str
    created: datetime
    lineage: Origin


class Alias(BaseModel):
    name: str
    model: str


class Catalog:
    """A version is visible only once its row exists, which is after all its files do."""

    def __init__(self, database: Database, store: ModelStore, shipped: Bundle) -> None:
        self._database, self._store, self.shipped = database, store, shipped

    def publish(
        self, bundle: Bundle, alongside: Callable[[Connection], None] | None = None
    ) -> None:
        """Add a version, or restore its files if they are damaged. `alongside` runs in the same
        transaction, and may raise to call it all off."""
        row = {"version": bundle.version, "lineage": bundle.manifest.origin()}
        # Two trainings can give one version, and neither may delete the other's files.
        with self._database.exclusively("models"):
            new = bundle.version not in self.versions()
            try:
                if new or not self._is_whole(bundle.version):
                    self._store.put(bundle)
                with self._database.transaction() as connection:
                    connection.execute(self._database.insert(models).on_conflict_do_nothing(), row)
                    if alongside:
                        alongside(connection)
            except ConflictError, StorageError:
                if new:
                    self._store.delete(bundle.version)
                raise

    def _is_whole(self, version: str) -> bool:
        try:
            return self._store.get(version).version == version
        except BadModelError:
            return False

    def versions(self) -> set[str]:
        with self._database.transaction() as connection:
            return set(connection.scalars(select(models.c.version)))

    def get(self, name: str) -> Model:
        return self._database.one(Model, models, self.aliases().get(name, name))

    def page(self, after: int | None, limit: int) -> Page[Model]:
        return self._database.page(Model, models, after, limit)

    def load(self, name: str) -> Bundle:
        version = self.get(name).version
        bundle = self.shipped if version == self.shipped.version else self._store.get(version)
        if bundle.version != version:
            raise BadModelError(f"model {version} is damaged: its files are another version's")
        return bundle

    def delete(self, version: str) -> None:
        version = self.get(version).version
        if version == self.shipped.version:
            raise ConflictError(f"model {version} is the shipped one")
        with self._database.exclusively("models"):
            try:
                with self._database.transaction() as connection:
                    connection.execute(delete(models).filter_by(version=version))
            except exc.IntegrityError as error:
                raise ConflictError(f"an alias points at model {version}; move it first") from error
            self._store.delete(version)

    def aliases(self) -> dict[str, str]:
        """Until someone sets it, `default` is whichever model the installed release ships."""
        query = select(aliases.c.name, aliases.c.model).order_by(aliases.c.seq.desc())
        with self._database.transaction() as connection:
            stored = dict(connection.execute(query).all())
        return stored | {DEFAULT: stored.get(DEFAULT, self.shipped.version)}

    def point(self, alias: str, model: str) -> Alias:
        """The model is read first, so that no alias points at one that cannot serve."""
        version = self.load(model).version
        try:
            with self._database.transaction() as connection:
                self.write_alias(connection, alias, version)
        except exc.IntegrityError as error:
            raise NotFoundError(f"there is no model {version}") from error
        return Alias(name=alias, model=version)

    def write_alias(self, connection: Connection, alias: str, version: str) -> None:
        statement = self._database.insert(aliases).values(name=check_alias(alias), model=version)
        moved = statement.on_conflict_do_update(index_elements=["name"], set_={"model": version})
        connection.execute(moved)

    def drop_alias(self, alias: str) -> None:
        if alias not in self.aliases():
            raise NotFoundError(f"there is no alias {alias}")
        with self._database.transaction() as connection:
            connection.execute(delete(aliases).filter_by(name=alias))


def check_alias(alias: str) -> str:
    if not re.fullmatch(NAME_PATTERN, alias) or re.fullmatch(VERSION_PATTERN, alias):
        raise InvalidInputError("alias: use letters, digits and . _ -, and not a version's shape")
    return alias
