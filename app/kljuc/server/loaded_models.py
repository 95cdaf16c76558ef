"""The models that a serving process holds in memory, kept in step with the catalog."""

import logging
import threading

from kljuc.errors import KljucError
from kljuc.models.bundle import Bundle
from kljuc.server.database.catalog import DEFAULT, Catalog

_MOST_NAMES = 6

log = logging.getLogger(__name__)


class LoadedModels:
    """A request reads one entry of a dictionary that is replaced whole, so it needs no lock and
    no database, and its reply comes from one version."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._by_name: dict[str, Bundle] = {}
        self._refused: set[str] = set()
        self._lock = threading.Lock()

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def get(self, name: str) -> Bundle:
        if bundle := self._by_name.get(name):
            return bundle
        with self._lock:
            bundle = self._load(self._catalog.get(name).version)
            others = [other for other in self._by_name if other != DEFAULT][-_MOST_NAMES:]
            kept = {key: held for key, held in self._by_name.items() if key in (DEFAULT, *others)}
            self._by_name = kept | {name: bundle}
        return bundle

    def refresh(self) -> None:
        with self._lock:
            aliases, versions, current = self._catalog.aliases(), self._catalog.versions(), {}
            for name, held in self._by_name.items():
                if (version := aliases.get(name, name)) in versions:
                    current[name] = self._load_or_keep(version, held)
            self._by_name = current

    def _load(self, version: str) -> Bundle:
        held = {bundle.version: bundle for bundle in self._by_name.values()}
        bundle = held.get(version) or self._catalog.load(version)
        bundle.model.prepare()
        return bundle

    def _load_or_keep(self, version: str, held: Bundle) -> Bundle:
        try:
            return self._load(version)
        except KljucError as error:
            if version not in self._refused:
                self._refused.add(version)
                log.error("%s; %s keeps serving", error, held.version)
            return held
