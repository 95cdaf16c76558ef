"""Run a job from the command line, with a progress bar and no server."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress

from kljuc.cli.inputs import read_documents
from kljuc.documents.rows import ReadOptions
from kljuc.errors import KljucError, NotFoundError, UnavailableError
from kljuc.server.database.jobs import OPEN, Job
from kljuc.server.jobs.supervision import supervise
from kljuc.server.service import Service
from kljuc.support.patience import patiently


def stored_corpus(service: Service, given: Path, options: ReadOptions, kind: str | None) -> str:
    """The id of a stored corpus, which a file or a folder first becomes."""
    if str(given) != "-" and not given.exists():
        try:
            return service.corpora.get(str(given)).id
        except NotFoundError:
            raise NotFoundError(
                f"{given}: there is no such file, folder or stored corpus"
            ) from None
    documents = read_documents(given, options, service.settings, kind, show_columns=True)
    corpus = service.corpora.create(given.name, documents)
    print(f"Stored {corpus.documents:,} documents as corpus {corpus.id}", file=sys.stderr)
    return corpus.id


def run_in_foreground(service: Service, submit: Callable[[str], Job]) -> dict[str, Any]:
    """The job's result. Ctrl-C cancels the job; if this process is killed, a worker takes it."""
    jobs, patience, stop = service.jobs, service.settings.job_patience_seconds, threading.Event()
    service.prune()
    with service.heartbeats.beating() as holder, ThreadPoolExecutor(1) as thread:
        job = submit(holder).id
        outcome = thread.submit(supervise, service.settings, job, None, stop)
        try:
            _show_progress(service, job, outcome)
        except KeyboardInterrupt:
            jobs.change(job, status="cancelled")
        finally:
            stop.set()
        if error := outcome.result():
            patiently(partial(jobs.fail, job, error), patience)
    ended = patiently(partial(jobs.get, job), patience)
    if ended.result is None:
        raise KljucError(": ".join(filter(None, (f"job {job} {ended.status}", ended.error))))
    return ended.result


def _show_progress(service: Service, job: str, outcome: Future[str | None]) -> None:
    """Until the job or its process ends."""
    with Progress(console=Console(stderr=True), transient=True) as bars:
        bar = bars.add_task("starting", total=1)
        while wait([outcome], 0.2).not_done:
            with suppress(UnavailableError):
                if (state := service.jobs.get(job)).status not in OPEN:
                    return
                bars.update(bar, description=state.stage, completed=state.progress)
