"""Run one piece of a job in a child process, and deal with however that ends."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress

from kljuc.errors import UnavailableError
from kljuc.server.database.jobs import OPEN
from kljuc.server.jobs import child
from kljuc.server.service import Service

_MOST_CRASHES = 3
_ONE_OUTAGE = 120  # seconds between failures
_POLL = 0.2  # seconds


class StoppedError(Exception):
    """The worker is stopping, and the piece is for another to do."""


def supervise(service: Service, job: str, shards: list[int] | None, stop: threading.Event) -> str:
    """Returns why the job must fail, or nothing. A server that is down is waited for."""
    crashes, outages = 0, list[float]()
    while _is_open(service, job):
        code, message = _run_child(service, job, shards, stop)
        if code == child.DONE or not _is_open(service, job):
            break
        if code == child.REFUSED:
            return message
        if code == child.UNAVAILABLE:
            # Outages that lie far apart are separate ones, and each is waited for anew.
            now, patience = time.monotonic(), service.settings.job_patience_seconds
            outages = [*outages, now] if outages and now - outages[-1] < _ONE_OUTAGE else [now]
            if now - outages[0] > patience:
                return message
            stop.wait(1)
        elif (crashes := crashes + 1) == _MOST_CRASHES:
            return f"its process died {crashes} times (exit code {code}); see the worker's log"
    return ""


def _run_child(
    service: Service, job: str, shards: list[int] | None, stop: threading.Event
) -> tuple[int, str]:
    order = {"settings": service.settings.model_dump(mode="json"), "job": job, "shards": shards}
    command = [sys.executable, "-P", "-m", child.__name__]
    pipes = subprocess.PIPE
    # In its own session, so that Ctrl-C reaches only the parent, which decides what it means.
    with subprocess.Popen(command, 0, stdin=pipes, stdout=pipes, start_new_session=True) as process:
        assert process.stdin and process.stdout
        try:
            with suppress(BrokenPipeError):
                process.stdin.write(json.dumps(order).encode() + b"\n")
            while process.poll() is None and _is_open(service, job):
                if stop.wait(_POLL):
                    raise StoppedError
        finally:
            process.kill()
        lines = process.stdout.read().splitlines()
    explained = process.returncode in (child.REFUSED, child.UNAVAILABLE)
    return process.returncode, json.loads(lines[-1]) if explained else ""


def _is_open(service: Service, job: str) -> bool:
    try:
        return service.jobs.get(job).status in OPEN
    except UnavailableError:
        return True
