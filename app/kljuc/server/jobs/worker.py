"""A worker: takes the open jobs' tasks, and takes over those of workers that have died."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import NamedTuple

from kljuc.errors import KljucError, NotFoundError
from kljuc.server.database.tasks import Task
from kljuc.server.jobs.parts import parts_of
from kljuc.server.jobs.supervision import supervise
from kljuc.server.service import Service
from kljuc.support.parallel import CORES

_ROUND, _PRUNE_EVERY = 0.15, 3_600  # seconds
_MOST_TAKEOVERS = 4


@contextmanager
def working(service: Service) -> Iterator[None]:
    repeating = service.background.repeating
    service.prune()
    with service.heartbeats.beating(CORES) as name, ThreadPoolExecutor(2 * CORES + 2) as threads:
        worker = Worker(service, name, threads)
        try:
            with (
                repeating("the worker", worker.attend, _ROUND),
                repeating("pruning", service.prune, _PRUNE_EVERY),
            ):
                yield
        finally:
            worker.leave()


class _Run(NamedTuple):
    task: Task
    outcome: Future[str | None]  # see `supervise`
    stop: threading.Event


class Worker:
    """It runs one job's last task at a time, and as many parts as it has cores.

    Each round brings what it runs into line with the database, so a round that fails at any point
    is made good by the next."""

    def __init__(self, service: Service, name: str, threads: ThreadPoolExecutor) -> None:
        self._service, self._name, self._threads = service, name, threads
        self._runs: dict[tuple[str, int], _Run] = {}

    def attend(self) -> None:
        service = self._service
        cores = service.heartbeats.alive()
        self._record_outcomes()
        for job in service.tasks.unplanned():
            service.tasks.plan(job, self._parts(job, sum(cores.values())))
        tasks = service.tasks.open()
        if any(task.worker and task.worker not in cores for task in tasks):
            service.tasks.take_from_the_dead()
        own = {task[:2] for task in tasks if task.worker == self._name}
        for key, run in self._runs.items():
            if key not in own:  # its job has ended, or this worker was taken for dead
                run.stop.set()
        for task in tasks:
            if task[:2] not in self._runs and (task[:2] in own or self._claims(task, tasks)):
                self._start(task)

    def leave(self) -> None:
        for run in self._runs.values():
            run.stop.set()
        with suppress(KljucError):  # its tasks are then taken over as a dead worker's
            self._service.tasks.release(self._name)

    def _record_outcomes(self) -> None:
        for key, (task, outcome, _) in list(self._runs.items()):
            if not outcome.done():
                continue
            crash = outcome.exception()
            error = f"its process could not be run ({crash})" if crash else outcome.result()
            if error:
                self._service.jobs.fail(task.job, error)
            if error is not None:
                self._service.tasks.done(task)
            del self._runs[key]

    def _parts(self, job: str, cores: int) -> list[list[int]]:
        record = self._service.jobs.record(job)
        try:
            shards = self._service.corpora.get(record.corpus).shards
        except NotFoundError:  # which its last task will report
            return []
        return parts_of(shards, record.parameters["tagger"], max(cores, CORES))

    def _claims(self, task: Task, tasks: Sequence[Task]) -> bool:
        if task.takeovers > _MOST_TAKEOVERS:
            self._service.jobs.fail(task.job, "the workers that ran it kept dying")
            return False
        alike = sum(run.task.is_part == task.is_part for run in self._runs.values())
        if task.is_part:
            has_room = alike < CORES
        else:
            has_room = not (alike or any(one.is_part and one.job == task.job for one in tasks))
        return has_room and not task.worker and self._service.tasks.claim(task, self._name)

    def _start(self, task: Task) -> None:
        stop, settings = threading.Event(), self._service.settings
        outcome = self._threads.submit(supervise, settings, task.job, task.shards, stop)
        self._runs[task[:2]] = _Run(task, outcome, stop)
