"""The parts of a running Ključ, made once from its settings and shared by every front end."""

from kljuc.extractor import Extractor
from kljuc.keyphrases.options import Options
from kljuc.language.tagged import Tagger
from kljuc.language.taggers import TaggerName, Taggers
from kljuc.requests import Choices
from kljuc.settings import Settings
from kljuc.storage.bundle import Bundle, shipped_folder
from kljuc.storage.catalog import Catalog
from kljuc.storage.corpora import Corpora
from kljuc.storage.database import Database
from kljuc.storage.evaluations import Evaluations
from kljuc.storage.heartbeats import Heartbeats
from kljuc.storage.jobs import Jobs
from kljuc.storage.loaded import LoadedModels
from kljuc.storage.store import ModelStore
from kljuc.storage.vocabularies import Vocabularies


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database)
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
        self.taggers = Taggers()

    def tagger(self, name: TaggerName | None) -> Tagger:
        return self.taggers.named(name or self.settings.tagger)

    def extractor(self, model: str = "default", tagger: TaggerName | None = None) -> Extractor:
        bundle, limit = self.models.get(model), self.settings.max_document_characters
        return Extractor(bundle.model, bundle.version, self.tagger(tagger), limit)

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
