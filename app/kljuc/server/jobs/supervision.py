"""Run one task of a job in a child process, and deal with however that ends."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress

from kljuc.server.jobs import child
from kljuc.server.settings import Settings

_MOST_CRASHES = 3
_ONE_OUTAGE = 120  # seconds between failures
_POLL = 0.1  # seconds


def supervise(
    settings: Settings, job: str, shards: list[int] | None, stop: threading.Event
) -> str | None:
    """Returns why the job must fail, an empty string if the task is done, or None if it was
    stopped. A server that is down is waited for."""
    order = {"settings": settings.model_dump(mode="json"), "job": job, "shards": shards}
    crashes, outages = 0, list[float]()
    while True:
        code, message = _run_child(json.dumps(order), stop)
        if code in (child.DONE, child.REFUSED):
            return message
        # A signal to all of a service's processes may reach the child a moment before its parent.
        if stop.wait(1):
            return None
        if code == child.UNAVAILABLE:
            # Outages that lie far apart are separate ones, and each is waited for anew.
            now = time.monotonic()
            outages = [*outages, now] if outages and now - outages[-1] < _ONE_OUTAGE else [now]
            if now - outages[0] > settings.job_patience_seconds:
                return message
        elif (crashes := crashes + 1) == _MOST_CRASHES:
            return f"its process died {crashes} times (exit code {code}); see the worker's log"


def _run_child(order: str, stop: threading.Event) -> tuple[int, str]:
    command, pipes = [sys.executable, "-P", "-m", child.__name__], subprocess.PIPE
    # In its own session, so that Ctrl-C reaches only the parent, which decides what it means.
    with subprocess.Popen(command, 0, stdin=pipes, stdout=pipes, start_new_session=True) as process:
        assert process.stdin and process.stdout
        try:
            with suppress(BrokenPipeError):
                process.stdin.write(order.encode() + b"\n")
            while process.poll() is None and not stop.wait(_POLL):
                pass
        finally:
            process.kill()
        lines = process.stdout.read().splitlines()
    explained = process.returncode in (child.REFUSED, child.UNAVAILABLE)
    return process.returncode, json.loads(lines[-1]) if explained else ""
