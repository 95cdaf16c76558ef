"""Jobs as DBOS workflows, which pass only ids and resume where they were cut off."""

import threading

from dbos import DBOS, SetWorkflowID

from kljuc.errors import NotFoundError
from kljuc.server.jobs.parts import parts_of
from kljuc.server.jobs.supervision import StoppedError, supervise
from kljuc.server.service import Service
from kljuc.support.parallel import CORES

# Pending workflows are resumed only under the same version: change it with their steps.
VERSION = "1"
_MOST_TAKEOVERS = 4
_POLL = 0.1  # seconds


class Workflows:
    """DBOS has one registry in a process, so make only one of these, before it is launched."""

    def __init__(self, service: Service, stop: threading.Event) -> None:
        @DBOS.step(name="plan", retries_allowed=True, max_attempts=8)
        def plan(job: str) -> list[list[int]]:
            try:
                record = service.jobs.record(job)
                shards = service.corpora.get(record.corpus).shards
            except NotFoundError:
                return []
            return parts_of(shards, record.parameters["tagger"], CORES)

        @DBOS.step(name="work")
        def work(job: str, shards: list[int] | None) -> str:
            try:
                return supervise(service, job, shards, stop)
            except StoppedError:
                # Any outcome would be recorded as final, so the step waits for the process to end.
                threading.Event().wait()
                raise

        @DBOS.step(name="fail", retries_allowed=True, max_attempts=8)
        def fail(job: str, error: str) -> None:
            service.jobs.fail(job, error)

        @DBOS.workflow(name="part", max_recovery_attempts=_MOST_TAKEOVERS)
        def part(job: str, shards: list[int] | None) -> None:
            if error := work(job, shards):
                fail(job, error)

        @DBOS.workflow(name="job", max_recovery_attempts=_MOST_TAKEOVERS)
        def whole(job: str) -> None:
            for handle in [
                DBOS.enqueue_workflow("parts", part, job, shards) for shards in plan(job)
            ]:
                handle.get_result(polling_interval_sec=_POLL)
            if error := work(job, None):
                fail(job, error)

        self._whole = whole

    def open_queues(self) -> None:
        for name, at_once in (("jobs", 1), ("parts", CORES)):
            DBOS.register_queue(name, worker_concurrency=at_once, polling_interval_sec=_POLL)

    def enqueue(self, job: str) -> None:
        """A second call for the same job does nothing."""
        with SetWorkflowID(job):
            DBOS.enqueue_workflow("jobs", self._whole, job)
