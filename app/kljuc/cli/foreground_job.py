"""Run a job from the command line, with a progress bar and no server."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress

from kljuc.cli.inputs import read_documents
from kljuc.documents.rows import ReadOptions
from kljuc.errors import KljucError, NotFoundError
from kljuc.server.database.jobs import Job
from kljuc.server.jobs.supervision import supervise
from kljuc.server.service import Service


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
    with (
        service.heartbeats.beating() as holder,
        Progress(console=Console(stderr=True), transient=True) as bars,
        ThreadPoolExecutor(1) as thread,
    ):
        job, bar = submit(holder).id, bars.add_task("starting", total=1)
        outcome = thread.submit(supervise, service, job, None, threading.Event())
        try:
            while wait([outcome], 0.2).not_done:
                state = service.jobs.get(job)
                bars.update(bar, description=state.stage, completed=state.progress)
        except KeyboardInterrupt:
            service.jobs.change(job, status="cancelled")
        if error := outcome.result():
            service.jobs.fail(job, error)
    ended = service.jobs.get(job)
    if ended.result is None:
        raise KljucError(": ".join(filter(None, (f"job {job} {ended.status}", ended.error))))
    return ended.result
