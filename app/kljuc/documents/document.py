"""A document, however it arrived."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any

from pydantic import BaseModel, ConfigDict

from kljuc.errors import InvalidInputError
from kljuc.validation import checked


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    id: str | int | None = None
    title: str = ""
    text: str
    keyphrases: tuple[str, ...] = ()

    @property
    def fingerprint(self) -> str:
        """The same for a text under another id or title, or with other white space."""
        words = " ".join(self.text.split())
        return sha256(words.encode(errors="surrogatepass")).hexdigest()[:16]


def numbered(rows: Iterable[Mapping[str, Any]]) -> list[Document]:
    """Documents without an id get their place, counted from 1."""
    documents = []
    for place, row in enumerate(rows, 1):
        try:
            document = checked(Document, row)
        except InvalidInputError as error:
            raise InvalidInputError(f"document {place}: {error}") from None
        missing = document.id is None
        documents.append(document.model_copy(update={"id": str(place)}) if missing else document)
    return documents
