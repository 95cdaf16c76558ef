"""`/feedback`."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.encoders import jsonable_encoder
from pydantic import AliasChoices, Field, StrictInt

from kljuc.documents.document import Document
from kljuc.errors import ConflictError, InvalidInputError
from kljuc.keyphrases.options import Term
from kljuc.server.api.extraction import Text
from kljuc.server.api.paging import PAGE, After, Limit
from kljuc.server.api.problems import json_reply
from kljuc.server.database.connection import Page
from kljuc.server.database.corpora import Corpus
from kljuc.server.database.feedback import Correction, WholeCorrection
from kljuc.server.service import Service
from kljuc.support.limits import check_document_size


class FinalTags(Text):
    keyphrases: list[Term] = Field(max_length=200)
    rejected: list[Term] = Field([], max_length=200, description="Offered, and wrong for this text")
    article_id: Annotated[str, Field(min_length=1, max_length=300)] | StrictInt | None = Field(
        None,
        validation_alias=AliasChoices("article_id", "id"),
        description="The desk's own. A later correction with it replaces this one",
    )
    no_tags: bool = Field(False, description="The text is meant to have no keyphrases")

    def document(self) -> Document:
        title = (self.title or "").encode(errors="replace").decode()
        tags, rejected = _tidied(self.keyphrases), _tidied(self.rejected)
        if not (title.strip() or self.text.strip()):
            raise InvalidInputError("text: it is empty, and so is the title")
        if not (tags or rejected or self.no_tags):
            raise InvalidInputError("keyphrases: there are none; if that is meant, send `no_tags`")
        rejected = tuple(phrase for phrase in rejected if phrase not in tags)
        return Document(
            id=self.article_id, title=title, text=self.text, keyphrases=tags, rejected=rejected
        )


def _tidied(phrases: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, phrases))))


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/feedback", tags=["feedback"])

    @routes.post("", status_code=201)
    def add_feedback(body: FinalTags, request: Request) -> Correction:
        """Store a text with the tags that its editor settled on."""
        settings, granted = service.settings, request.scope.get("granted")
        limit = min(settings.max_correction_characters, settings.max_document_characters)
        check_document_size(body.text, body.title or "", limit)
        return service.feedback.add(body.document(), granted and granted.key)

    @routes.get("")
    def list_feedback(after: After = None, limit: Limit = PAGE) -> Page[Correction]:
        return service.feedback.page(after, limit)

    @routes.post("/corpus", status_code=201)
    def make_corpus() -> Corpus:
        """Copy the corrections so far into a corpus, to train or evaluate on."""
        if not service.feedback.page(None, 1).items:
            raise ConflictError("there are no corrections yet")
        return service.corpora.create("corrections", service.feedback.documents(), corrections=True)

    @routes.get("/{correction}", response_model=WholeCorrection)
    def get_feedback(correction: str) -> Response:
        """With its text and its earlier versions."""
        return json_reply(jsonable_encoder(service.feedback.get(correction).model_dump()))

    @routes.delete("/{correction}", status_code=204)
    def delete_feedback(correction: str) -> None:
        """A corpus that was made from it keeps its copy until that corpus is deleted."""
        service.feedback.delete(correction)

    return routes
