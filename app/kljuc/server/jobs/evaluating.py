"""An evaluation as a job: what is checked when it is asked for, and what is stored when it ends."""

from kljuc.errors import InvalidInputError
from kljuc.evaluation.plan import Sweep
from kljuc.evaluation.run import Progress, evaluate, evaluate_predictions
from kljuc.keyphrases.extractor import Extractor
from kljuc.server.database.evaluations import WholeEvaluation
from kljuc.server.database.jobs import Job, JobRecord
from kljuc.server.database.tables import now
from kljuc.server.database.tagged_corpus import TaggedCorpus
from kljuc.server.jobs.submission import check_method, check_topics
from kljuc.server.jobs.tag_vocabulary import tag_vocabulary, with_terms
from kljuc.server.params import EvaluateParams
from kljuc.server.service import Service
from kljuc.topics.fitting import check_engine


def submit_evaluation(service: Service, request: EvaluateParams, holder: str | None = None) -> Job:
    settings, sweep = service.settings, request.sweep or Sweep()
    corpus = service.corpora.get(request.corpus)
    if not corpus.labelled:
        raise InvalidInputError(f"corpus: {corpus.id} has no keyphrases or annotations")
    if sweep.size > settings.max_sweep_points:
        raise InvalidInputError(
            f"sweep: {sweep.size:,} points; the limit is {settings.max_sweep_points:,}"
        )
    topics = max((*sweep.topics, request.topics or 0))
    check_topics(service, topics)
    other = service.corpora.get(request.train_corpus).documents if request.train_corpus else 0
    check_engine(request.engine, other + corpus.documents * (request.setting != "held-out"), topics)
    if request.predictions is not None:
        ids = {str(document.id) for document in service.corpora.documents(corpus)}
        if strays := [row.id for row in request.predictions if str(row.id) not in ids]:
            raise InvalidInputError(f"predictions: the corpus has no document {strays[0]!a}")
    elif not (request.method or request.setting or request.sweep):
        request = request.model_copy(update={"method": settings.method})
    if request.vocabulary:
        service.vocabularies.terms(request.vocabulary)
    check_method(service, request.model, request.chosen_method)
    parameters = request.model_dump(mode="json") | {
        "model": service.catalog.get(request.model).version,
        "tagger": request.tagger or settings.tagger,
        "vocabulary": request.vocabulary or tag_vocabulary(service, [corpus]),
    }
    return service.jobs.create("evaluate", corpus.id, parameters, holder)


def run_evaluation(
    service: Service, record: JobRecord, archive: TaggedCorpus, progress: Progress
) -> None:
    request = EvaluateParams.model_validate(record.parameters)
    model: str | None = None
    gold = with_terms(service, archive, request.vocabulary)
    if request.predictions is not None:
        by_id = {str(row.id): row.phrases(subjects=request.subjects) for row in request.predictions}
        report, method = evaluate_predictions(gold, by_id, request), "predictions"
    else:
        bundle, other = service.catalog.load(request.model), request.train_corpus
        training = (
            TaggedCorpus(service.corpora, service.corpora.get(other), archive.tagger)
            if other
            else None
        )
        extractor = Extractor(bundle.model, bundle.version, archive.tagger)
        name = None if request.sweep else request.vocabulary
        terms = service.vocabularies.terms(name) if name else None
        report = evaluate(gold, extractor, request, bundle.manifest, training, progress, terms)
        model, method = bundle.version, request.chosen_method
    run = WholeEvaluation(
        id=record.id,
        created=now(),
        corpus=archive.corpus.id,
        corpus_hash=archive.corpus.hash,
        model=model,
        method=method,
        tagger=archive.tagger.name,
        parameters=request.model_dump(mode="json", exclude={"predictions"}),
        summary=report.summary,
        details=report.details,
    )
    with service.database.transaction() as connection:
        service.jobs.succeed(connection, record.id, {"evaluation": run.id, "summary": run.summary})
        service.evaluations.add(
            connection, run, [scored.model_dump() for scored in report.documents]
        )
