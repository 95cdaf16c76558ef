"""The parts of a running Ključ, made once from its settings and shared by every front end."""

from functools import cached_property

from kljuc.errors import NotFoundError
from kljuc.extractor import Extractor
from kljuc.language.builtin.tagger import shipped_tagger
from kljuc.settings import Settings, TaggerName
from kljuc.storage.bundle import Bundle, shipped_folder


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def extractor(self, model: str = "default", tagger: TaggerName | None = None) -> Extractor:
        bundle = self._shipped
        if model not in ("default", bundle.version):
            raise NotFoundError(f"model: there is no version or alias {model}")
        limit = self.settings.max_document_characters
        return Extractor(bundle.model, bundle.version, shipped_tagger(), limit)

    @cached_property
    def _shipped(self) -> Bundle:
        return Bundle.open(shipped_folder())
