"""`/feedback`."""

from fastapi import APIRouter
from pydantic import Field

from kljuc.documents.document import Document
from kljuc.errors import ConflictError
from kljuc.keyphrases.options import Term
from kljuc.server.api.extraction import Text
from kljuc.server.api.paging import PAGE, After, Limit
from kljuc.server.database.connection import Page
from kljuc.server.database.corpora import Corpus
from kljuc.server.database.feedback import Correction
from kljuc.server.service import Service
from kljuc.support.limits import check_document_size


class FinalTags(Text):
    keyphrases: list[Term] = Field(max_length=200)


def router(service: Service) -> APIRouter:
    routes = APIRouter(prefix="/feedback", tags=["feedback"])

    @routes.post("", status_code=201)
    def add_feedback(body: FinalTags) -> Correction:
        """Store a text with the tags that its editor settled on."""
        title = (body.title or "").encode(errors="replace").decode()
        check_document_size(body.text, title, service.settings.max_document_characters)
        tags = dict.fromkeys(tag.strip() for tag in body.keyphrases if tag.strip())
        return service.feedback.add(Document(title=title, text=body.text, keyphrases=tuple(tags)))

    @routes.get("")
    def list_feedback(after: After = None, limit: Limit = PAGE) -> Page[Correction]:
        return service.feedback.page(after, limit)

    @routes.post("/corpus", status_code=201)
    def make_corpus() -> Corpus:
        """Copy the corrections so far into a corpus, to train or evaluate on."""
        if not service.feedback.page(None, 1).items:
            raise ConflictError("there are no corrections yet")
        return service.corpora.create("corrections", service.feedback.documents())

    @routes.delete("/{correction}", status_code=204)
    def delete_feedback(correction: str) -> None:
        """A corpus that was made from it keeps its copy until that corpus is deleted."""
        service.feedback.delete(correction)

    return routes
