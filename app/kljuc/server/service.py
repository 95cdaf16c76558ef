"""The parts of a running Ključ, made once from its settings and shared by every front end."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL

from kljuc.keyphrases.extractor import Extractor
from kljuc.keyphrases.options import Options
from kljuc.models.bundle import Bundle, shipped_folder
from kljuc.models.store import ModelStore
from kljuc.server.database.catalog import Catalog
from kljuc.server.database.connection import Database
from kljuc.server.database.corpora import Corpora
from kljuc.server.database.evaluations import Evaluations
from kljuc.server.database.feedback import Feedback
from kljuc.server.database.heartbeats import Heartbeats
from kljuc.server.database.jobs import Jobs
from kljuc.server.database.keys import Keys
from kljuc.server.database.pruning import prune
from kljuc.server.database.tasks import Tasks
from kljuc.server.database.vocabularies import Vocabularies
from kljuc.server.loaded_models import LoadedModels
from kljuc.server.params import ExtractParams
from kljuc.server.settings import Settings
from kljuc.support.background import Background
from kljuc.taggers import TAGGERS, TaggerName

_FOLLOW_EVERY = 0.3  # seconds

log = logging.getLogger(__name__)


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.background = settings, Background()
        settings.check_data_dir()
        url = settings.database_url or URL.create("sqlite", database=str(settings.database_file))
        self.database = Database(url, settings.database_password_file)
        if self.database.migrate():
            url = self.database.url
            where = url.database if self.database.is_sqlite else f"{url.database} on {url.host}"
            log.warning("made a new, empty installation with no keys, in %s", where)
        self.catalog = Catalog(
            self.database, ModelStore(settings.store), Bundle.open(shipped_folder())
        )
        # A copy in the store outlives the upgrade that replaces the shipped model.
        if self.catalog.shipped.version not in self.catalog.versions():
            self.catalog.publish(self.catalog.shipped)
        self.models = LoadedModels(self.catalog)
        self.corpora = Corpora(self.database)
        self.vocabularies = Vocabularies(self.database)
        self.evaluations = Evaluations(self.database)
        self.jobs = Jobs(self.database, settings.max_queued_jobs)
        self.heartbeats = Heartbeats(self.database, settings.takeover_seconds, self.background)
        self.tasks = Tasks(self.database)
        self.taggers = settings.taggers
        self.keys = Keys(
            self.database, (settings.api_key and settings.api_key.get_secret_value()) or None
        )
        self.feedback = Feedback(self.database, settings.max_feedback_bytes)

    @contextmanager
    def following(self) -> Iterator[None]:
        """Keep up with what other processes change. In an outage, the last known state serves.
        Keys have a task of their own, so that no slow model holds up a revocation."""
        self.keys.refresh()
        with (
            self.background.repeating("following the keys", self.keys.refresh, _FOLLOW_EVERY),
            self.background.repeating("following the models", self.models.refresh, _FOLLOW_EVERY),
        ):
            yield

    def prune(self) -> None:
        prune(self.database, [self.taggers.named(name).fingerprint for name in TAGGERS])

    def extractor(self, model: str = "default", tagger: TaggerName | None = None) -> Extractor:
        """A tagger that is asked for by name is never replaced by another."""
        bundle, settings = self.models.get(model), self.settings
        chosen = (
            self.taggers.named(tagger) if tagger else self.taggers.with_fallback(settings.tagger)
        )
        return Extractor(bundle.model, bundle.version, chosen, settings.max_document_characters)

    def options(self, params: ExtractParams) -> Options:
        """With the default method, and the terms of a stored vocabulary in place of its name."""
        settled: dict[str, object] = {"method": params.method or self.settings.method}
        params.check_parameters(params.method or self.settings.method)
        if isinstance(params.vocabulary, str):
            settled["vocabulary"] = self.vocabularies.terms(params.vocabulary)
        return params.model_copy(update=settled)

    def delete_corpus(self, corpus: str) -> None:
        self.jobs.cancel_all(corpus)
        self.corpora.delete(corpus)
