"""A training as a job: what is checked when it is asked for, and what it is built on."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from kljuc.documents.joined import JoinedArchive
from kljuc.errors import BadModelError, NotFoundError
from kljuc.models.bundle import Bundle
from kljuc.models.manifest import Source
from kljuc.server.database.catalog import DEFAULT, check_alias
from kljuc.server.database.corpora import Corpus
from kljuc.server.database.jobs import Job, JobRecord
from kljuc.server.database.tagged_corpus import TaggedCorpus
from kljuc.server.jobs.submission import check_topics
from kljuc.server.jobs.tag_vocabulary import tag_vocabulary, with_terms
from kljuc.server.params import SHIPPED, TrainParams
from kljuc.server.service import Service
from kljuc.support.patience import patiently
from kljuc.taggers.protocol import Tagger
from kljuc.topics.fitting import check_engine

if TYPE_CHECKING:
    from kljuc.training.trainer import Progress


class _Order(TrainParams):
    corpora: Sequence[str] = ()


def check_training(service: Service, training: TrainParams) -> None:
    """What can be refused before a corpus is stored."""
    if training.alias:
        check_alias(training.alias)
    if training.base not in (None, SHIPPED):
        service.catalog.get(training.base)
    if training.vocabulary:
        service.vocabularies.terms(training.vocabulary)
    check_topics(service, training.topics or 0)
    service.jobs.check_room()


def submit_training(
    service: Service, corpora: Sequence[str], training: TrainParams, holder: str | None = None
) -> Job:
    """The models are not pinned, so that two trainings in the queue add up."""
    check_training(service, training)
    stored = list(map(service.corpora.get, dict.fromkeys(corpora)))
    check_engine(training.engine, sum(corpus.documents for corpus in stored), training.topics or 0)
    parameters = training.model_dump(include=set(TrainParams.model_fields)) | {
        "tagger": training.tagger or service.settings.tagger,
        "vocabulary": training.vocabulary or tag_vocabulary(service, stored),
        "corpora": [corpus.id for corpus in stored],
    }
    return service.jobs.create("train", stored[0].id, parameters, holder)


def run_training(service: Service, record: JobRecord, tagger: Tagger, progress: Progress) -> None:
    from kljuc.training.trainer import train_bundle  # brings in SciPy and LightGBM
    from kljuc.training.verdict import Verdict, unmeasured

    order, catalog = _Order.model_validate(record.parameters), service.catalog
    corpora = list(map(service.corpora.get, order.corpora or [record.corpus]))
    corpora.sort(key=lambda corpus: (corpus.corrections, corpus.corrections and corpus.created))
    parts = [TaggedCorpus(service.corpora, corpus, tagger) for corpus in corpora]
    archives = sum(not corpus.corrections for corpus in corpora)
    archive = with_terms(
        service, JoinedArchive(parts[:archives], parts[archives:]), order.vocabulary
    )

    alias = order.alias if order.alias and order.alias in catalog.aliases() else DEFAULT
    base = _base(service, order.base or (SHIPPED if archives else alias))
    serving: Bundle | Verdict
    try:
        serving = base if catalog.get(alias).version == base.version else catalog.load(alias)
    except BadModelError as error:
        serving = unmeasured(f"It was not measured, since the serving {error}.")
    bundle = train_bundle(archive, list(map(_source, corpora)), base, serving, order, progress)

    def conclude(connection: Connection) -> None:
        origin = bundle.manifest.model_dump(include={"scores", "trained_on"})
        result = {"model": bundle.version, "base": base.version, "vocabulary": order.vocabulary}
        service.jobs.succeed(connection, record.id, result | origin)
        if order.alias:
            catalog.write_alias(connection, order.alias, bundle.version)

    patiently(partial(catalog.publish, bundle, conclude), service.settings.job_patience_seconds)


def _base(service: Service, name: str) -> Bundle:
    if name == SHIPPED and SHIPPED not in service.catalog.aliases():
        return service.catalog.shipped
    try:
        return service.catalog.load(name)
    except (BadModelError, NotFoundError) as error:
        raise type(error)(f"it cannot build on {name}: {error}; name another `base`") from error


def _source(corpus: Corpus) -> Source:
    return Source(corpus=corpus.id, name=corpus.name, documents=corpus.documents)
