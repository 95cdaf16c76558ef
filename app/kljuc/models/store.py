"""The files of model versions, in a folder or in S3."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from obstore.exceptions import BaseError, GenericError
from obstore.store import LocalStore, S3Store

from kljuc.errors import StorageError, UnavailableError
from kljuc.models.bundle import FILES, Bundle


class ModelStore:
    """S3 takes its endpoint and keys from the usual `AWS_*` variables."""

    def __init__(self, location: str) -> None:
        self._store: LocalStore | S3Store
        if location.startswith("s3://"):
            self._store = S3Store.from_url(
                location, retry_config={"max_retries": 3, "retry_timeout": timedelta(seconds=15)}
            )
        else:
            self._store = LocalStore(Path(location).absolute(), automatic_cleanup=True, mkdir=True)

    def put(self, bundle: Bundle) -> None:
        """Each file appears whole, and the manifest last."""
        try:
            for name in FILES:
                self._store.put(f"{bundle.version}/{name}", bundle.files[name])
        except (BaseError, OSError) as error:
            # S3's outages pass. A refused key and a missing bucket are other kinds of error.
            passes = isinstance(self._store, S3Store) and isinstance(error, GenericError)
            kind = UnavailableError if passes else StorageError
            raise kind(f"the model store cannot be written: {_cause(error)}") from error

    def get(self, version: str) -> Bundle:
        try:
            return Bundle.read(
                lambda name: bytes(self._store.get(f"{version}/{name}").bytes()), version
            )
        except BaseError as error:
            raise UnavailableError(f"the model store does not answer: {_cause(error)}") from error

    def delete(self, version: str) -> None:
        """Files that cannot be removed only take up room, since no row leads to them."""
        for name in reversed(FILES):
            with suppress(BaseError, OSError):
                self._store.delete(f"{version}/{name}")


def _cause(error: Exception) -> str:
    return str(error).splitlines()[0]
