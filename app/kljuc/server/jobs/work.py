"""What each kind of job does. Any of it may be cut short and run again, with the same result."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from kljuc.documents.results import json_line
from kljuc.errors import ConflictError, UnavailableError
from kljuc.server.database.tagged_corpus import TaggedCorpus
from kljuc.server.jobs.evaluating import run_evaluation
from kljuc.server.jobs.training import run_training
from kljuc.server.params import ExtractParams
from kljuc.server.service import Service
from kljuc.taggers import TAGGERS

# The share of a job's time at which each stage begins and ends.
_STAGES = {
    "tagging": (0, 0.1),
    "counting": (0.1, 0.3),
    "topics": (0.3, 0.65),
    "ranker": (0.65, 0.8),
    "head": (0.8, 0.85),
    "verdict": (0.85, 1),
    "evaluating": (0.1, 1),
    "extracting": (0, 1),
}
_REPORT_EVERY = 0.3  # seconds


class Work:
    def __init__(self, service: Service, job: str) -> None:
        self._service, self._record = service, service.jobs.record(job)
        corpus = service.corpora.get(self._record.corpus)
        tagger = service.taggers.named(self._record.parameters["tagger"])
        self._archive = TaggedCorpus(service.corpora, corpus, tagger)
        self._reported = ("", 0.0)

    def prepare(self, numbers: Iterable[int]) -> None:
        """The part of the job that can be done shard by shard, by many workers."""
        corpus = self._archive.corpus
        step: Callable[[int], object]
        if self._record.kind == "extract":
            results = self._service.corpora.results(corpus.id, self._record.id)
            stage, done, step = "extracting", results, self._extract
        else:
            stage, done, step = "tagging", self._archive.kept, self._archive.shard
        for number in numbers:
            self._report(stage, len(finished := done.numbers()) / corpus.shards)
            if number not in finished:
                step(number)
        if self._record.kind == "extract" and len(done.numbers()) == corpus.shards:
            with suppress(ConflictError):  # another part has just ended the job
                self._extracted()  # which spares starting another process

    def finish(self) -> None:
        self.prepare(range(self._archive.corpus.shards))
        if self._record.kind == "train":
            run_training(self._service, self._record, self._archive.tagger, self._report)
        elif self._record.kind == "evaluate":
            self._evaluate()

    def _evaluate(self) -> None:
        self._report("evaluating", 0)
        progress = partial(self._report, "evaluating")
        run_evaluation(self._service, self._record, self._archive, progress)

    def _extract(self, number: int) -> None:
        params = ExtractParams.model_validate(self._record.parameters)
        extractor = self._service.extractor(params.model, params.tagger)
        # The built-in tagger is too quick for its work to be worth storing.
        keep = TAGGERS[self._record.parameters["tagger"]].uses_apertium
        lines = (
            json_line({"id": document.id} | extractor.run_tagged(text, params).as_dict())
            for document, text in self._archive.shard(number, keep=keep)
        )
        results = self._service.corpora.results(self._record.corpus, self._record.id)
        results.put(number, b"".join(lines))

    def _extracted(self) -> None:
        result = {
            "documents": len(self._archive),
            "model": self._record.parameters["model"],
            "download": f"/jobs/{self._record.id}/result",
        }
        with self._service.database.transaction() as connection:
            self._service.jobs.succeed(connection, self._record.id, result)

    def _report(self, stage: str, share: float) -> None:
        if stage != self._reported[0] or time.monotonic() > self._reported[1] + _REPORT_EVERY:
            start, end = _STAGES[stage]
            with suppress(UnavailableError):  # the work may outlast the outage
                self._service.jobs.report(self._record.id, stage, start + share * (end - start))
            self._reported = stage, time.monotonic()
