"""A worker: takes recorded jobs, and takes over those of workers that have died."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from dbos import DBOS, DBOSPortableJSONSerializer

from kljuc.server.jobs.workflows import VERSION, Workflows
from kljuc.server.service import Service

_INTERVAL = 0.3  # seconds
_ENDED_BADLY = {
    "MAX_RECOVERY_ATTEMPTS_EXCEEDED": "the workers that ran it kept dying",
    "ERROR": "a part of it kept failing or killing its worker; see the workers' logs",
}

log = logging.getLogger(__name__)


@contextmanager
def working(service: Service) -> Iterator[None]:
    """Afterwards the process must end with `os._exit`: unfinished steps are left waiting, for
    another worker to resume."""
    stop, database = threading.Event(), service.database
    url = (
        database.url.set(database=f"{database.url.database}-jobs")
        if database.is_sqlite
        else database.url
    )
    with service.heartbeats.beating() as worker:
        DBOS(
            config={
                "name": "kljuc",
                "system_database_url": url.render_as_string(hide_password=False),
                "application_version": VERSION,
                "executor_id": worker,
                "serializer": DBOSPortableJSONSerializer(),
                "sys_db_pool_size": 8,
                "log_level": "WARNING",
            }
        )
        workflows = Workflows(service, stop)
        with database.exclusively():
            DBOS.launch()
            workflows.open_queues()
        thread = threading.Thread(target=_attend, args=(service, workflows, stop), daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join(5)


def _attend(service: Service, workflows: Workflows, stop: threading.Event) -> None:
    failing = False
    while not stop.wait(_INTERVAL):
        try:
            _one_round(service, workflows)
            failing = False
        except Exception as error:  # the loop must outlast any outage of the database
            if not failing:
                log.warning("jobs are held up: %s", error)
            failing = True


def _one_round(service: Service, workflows: Workflows) -> None:
    jobs = service.jobs.open()
    # Listed before the living are, so that a worker that has just begun is not taken for dead.
    pending = (
        DBOS.list_workflows(status="PENDING", load_input=False, load_output=False) if jobs else []
    )
    alive = service.heartbeats.alive()
    for job, holder, dispatched in jobs:
        if not dispatched and holder not in alive:
            workflows.enqueue(job)
            service.jobs.change(job, dispatched=True)
    if dead := {workflow.executor_id for workflow in pending if workflow.executor_id} - alive:
        DBOS.recover_workflows(sorted(dead))
    if jobs:
        ids, states = [job for job, *_ in jobs], list(_ENDED_BADLY)
        for ended in DBOS.list_workflows(workflow_ids=ids, status=states, load_output=False):
            service.jobs.fail(ended.workflow_id, _ENDED_BADLY[ended.status])
