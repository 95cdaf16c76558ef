"""The parts of a running Ključ, made once from its settings and shared by every front end."""

import threading
from contextlib import suppress

from kljuc.errors import KljucError
from kljuc.extractor import Extractor
from kljuc.keyphrases.options import Options
from kljuc.language.taggers import TaggerName
from kljuc.requests import Choices
from kljuc.settings import Settings
from kljuc.storage.bundle import Bundle, shipped_folder
from kljuc.storage.catalog import Catalog
from kljuc.storage.corpora import Corpora
from kljuc.storage.database import Database
from kljuc.storage.evaluations import Evaluations
from kljuc.storage.feedback import Feedback
from kljuc.storage.heartbeats import Heartbeats
from kljuc.storage.jobs import Jobs
from kljuc.storage.keys import Keys
from kljuc.storage.loaded import LoadedModels
from kljuc.storage.store import ModelStore
from kljuc.storage.vocabularies import Vocabularies

_FOLLOW_EVERY = 0.3  # seconds


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database, settings.database_password_file)
        self.database.migrate()
        self.catalog = Catalog(
            self.database, ModelStore(settings.store), Bundle.open(shipped_folder())
        )
        # A copy in the store outlives the upgrade that replaces the shipped model.
        self.catalog.publish(self.catalog.shipped)
        self.models = LoadedModels(self.catalog)
        self.corpora = Corpora(self.database)
        self.vocabularies = Vocabularies(self.database)
        self.evaluations = Evaluations(self.database)
        self.jobs = Jobs(self.database, settings.max_queued_jobs)
        self.heartbeats = Heartbeats(self.database, settings.takeover_seconds)
        self.taggers = settings.taggers
        self.keys = Keys(
            self.database, (settings.api_key and settings.api_key.get_secret_value()) or None
        )
        self.feedback = Feedback(self.database)

    def follow(self, stop: threading.Event) -> None:
        """Keep up with what other processes change. In an outage, the last known state serves."""
        while not stop.wait(_FOLLOW_EVERY):
            with suppress(KljucError):
                self.keys.refresh()
                self.models.refresh()

    def extractor(self, model: str = "default", tagger: TaggerName | None = None) -> Extractor:
        """A tagger that is asked for by name is never replaced by another."""
        bundle, settings = self.models.get(model), self.settings
        own = self.taggers.named(tagger) if tagger else self.taggers.with_fallback(settings.tagger)
        return Extractor(bundle.model, bundle.version, own, settings.max_document_characters)

    def options(self, choices: Choices) -> Options:
        """With the terms of a stored vocabulary in place of its name."""
        if not isinstance(choices.vocabulary, str):
            return choices
        return choices.model_copy(
            update={"vocabulary": self.vocabularies.terms(choices.vocabulary)}
        )

    def delete_corpus(self, corpus: str) -> None:
        self.jobs.cancel_all(corpus)
        self.corpora.delete(corpus)
