"""Check a request and record it as a job. Whatever could change while it waits is pinned now."""

from kljuc.errors import InvalidInputError
from kljuc.requests import Choices, Training
from kljuc.service import Service
from kljuc.storage.catalog import check_alias
from kljuc.storage.jobs import Job
from kljuc.topics.engines import check_size


def check_topics(service: Service, topics: int) -> None:
    if topics > (limit := service.settings.max_topics):
        raise InvalidInputError(f"topics: the limit is {limit:,}")


def check_training(service: Service, training: Training) -> None:
    """What can be refused before a corpus is stored."""
    if training.alias:
        check_alias(training.alias)
    check_topics(service, training.topics or 0)
    service.jobs.check_room()


def submit_training(
    service: Service, corpus: str, training: Training, holder: str | None = None
) -> Job:
    check_training(service, training)
    stored = service.corpora.get(corpus)
    check_size(training.engine, stored.documents, training.topics or 0)
    parameters = training.model_dump(include=set(Training.model_fields))
    parameters["tagger"] = training.tagger or service.settings.tagger
    return service.jobs.create("train", stored.id, parameters, holder)


def submit_extraction(service: Service, corpus: str, choices: Choices) -> Job:
    parameters = service.options(choices).model_dump() | {
        "model": service.catalog.get(choices.model).version,
        "tagger": choices.tagger or service.settings.tagger,
    }
    return service.jobs.create("extract", service.corpora.get(corpus).id, parameters, None)
