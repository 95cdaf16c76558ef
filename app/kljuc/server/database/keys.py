"""API keys, of which only hashes are stored."""

import secrets
from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from typing import Literal, NamedTuple

from pydantic import BaseModel
from sqlalchemy import insert, select, update

from kljuc.server.database.connection import Database
from kljuc.server.database.tables import keys, new_id

Scope = Literal["extract", "metrics", "admin"]


class Key(BaseModel):
    id: str
    created: datetime
    name: str
    scope: Scope
    revoked: bool


class Grant(NamedTuple):
    key: str  # its id
    scope: Scope


class Keys:
    """Requests are checked against a copy in memory, which `refresh` renews. A revoked key keeps
    its row, so that revoking the last one does not open the service."""

    def __init__(self, database: Database, admin_key: str | None) -> None:
        self._database = database
        self._fixed = {_hash(admin_key): Grant("KLJUC_API_KEY", "admin")} if admin_key else {}
        self._grants: Mapping[str, Grant | None] = self._fixed

    @property
    def exist(self) -> bool:
        return bool(self._grants)

    def grant_of(self, secret: str) -> Grant | None:
        return self._grants.get(_hash(secret))

    def refresh(self) -> None:
        with self._database.transaction() as connection:
            rows = connection.execute(select(keys)).all()
        stored = {row.hash: None if row.revoked else Grant(row.id, row.scope) for row in rows}
        self._grants = stored | self._fixed

    def create(self, name: str, scope: Scope) -> str:
        secret = f"kljuc_{secrets.token_urlsafe(32)}"
        with self._database.transaction() as connection:
            connection.execute(
                insert(keys).values(id=new_id(), name=name, scope=scope, hash=_hash(secret))
            )
        return secret

    def all(self) -> list[Key]:
        return self._database.page(Key, keys, None, 100_000).items

    def revoke(self, key: str) -> None:
        statement = update(keys).filter_by(id=self._database.one(Key, keys, key).id)
        with self._database.transaction() as connection:
            connection.execute(statement.values(revoked=True))


def _hash(secret: str) -> str:
    """A key is random and long, so a fast hash is as safe as a slow one."""
    return sha256(secret.encode(errors="replace")).hexdigest()
