"""A document, however it arrived."""

import datetime
import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, FailFast, Field, PlainSerializer

from kljuc.documents.dates import parse_date
from kljuc.errors import InvalidInputError
from kljuc.support.limits import Limits, check_document_size
from kljuc.support.validation import checked

# A value that names no day is no date.
Date = Annotated[
    datetime.date | None,
    BeforeValidator(parse_date),
    PlainSerializer(datetime.date.isoformat, str, "unless-none"),
]
Tag = Annotated[str, Field(coerce_numbers_to_str=True)]  # it may be an id of a vocabulary
Tags = Annotated[tuple[Tag, ...], FailFast()]


class Document(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str | int | None = None
    title: str = ""
    text: str
    keyphrases: Tags = ()
    annotations: Annotated[tuple[Tags, ...], FailFast()] = ()  # a list for each labeller
    rejected: Tags = ()  # phrases that were offered, and that an editor refused
    date: Date = None

    @property
    def panel(self) -> tuple[tuple[str, ...], ...]:
        """Each labeller's phrases."""
        return self.annotations or (self.keyphrases,)

    @property
    def digest(self) -> bytes:
        optional = filter(None, (self.date and str(self.date), self.rejected))
        parts = [str(self.id), self.title, self.text, self.panel, *optional]
        return sha256(json.dumps(parts).encode()).digest()

    @property
    def fingerprint(self) -> str:
        """The same for a text under another id or title, or with other white space. A document
        with no text is known by its title."""
        words = " ".join(self.text.split() or self.title.split())
        return sha256(words.encode(errors="surrogatepass")).hexdigest()[:16]


def identified(
    rows: Iterable[object], most_characters: int = Limits.max_document_characters
) -> Iterator[Document]:
    """Check documents that came from no file. One without an id gets its place, counted from 1."""
    seen = set()
    for place, row in enumerate(rows, 1):
        try:
            document = checked(Document, row)
            check_document_size(document.text, document.title, most_characters)
            name = str(place) if document.id is None else document.id
            if str(name) in seen:
                raise InvalidInputError(f"its id {name} is also an earlier document's")
        except InvalidInputError as error:
            raise type(error)(f"document {place}: {error}") from None
        seen.add(str(name))
        yield document.model_copy(update={"id": name})
