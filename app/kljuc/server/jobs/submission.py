"""Check a request and record it as a job. Whatever could change while it waits is pinned now."""

from kljuc.errors import InvalidInputError
from kljuc.keyphrases.methods import METHODS
from kljuc.server.database.jobs import Job
from kljuc.server.params import ExtractParams
from kljuc.server.service import Service


def check_topics(service: Service, topics: int) -> None:
    if topics > (limit := service.settings.max_topics):
        raise InvalidInputError(f"topics: the limit is {limit:,}")


def check_method(service: Service, model: str, method: str) -> None:
    if METHODS[method].uses_encoder:  # any other can always run, so its model is not read
        service.extractor(model).check(method)


def submit_extraction(service: Service, corpus: str, params: ExtractParams) -> Job:
    options = service.options(params)
    check_method(service, params.model, options.method)
    parameters = options.model_dump() | {
        "model": service.catalog.get(params.model).version,
        "tagger": params.tagger or service.settings.tagger,
    }
    return service.jobs.create("extract", service.corpora.get(corpus).id, parameters, None)
