"""`kljuc serve` and `kljuc worker`."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from ipaddress import ip_address
from typing import TYPE_CHECKING, Annotated, NoReturn

from typer import Option

from kljuc.errors import BadModelError, UnavailableError
from kljuc.support.logs import log_as_json
from kljuc.support.patience import patiently
from kljuc.support.runtime import load_numba_lightly, tune_for_serving

if TYPE_CHECKING:
    from kljuc.server.settings import Settings


def serve(
    host: Annotated[str, Option(help="Any address but loopback needs a key.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 8000,
    worker: Annotated[bool, Option(help="Also run jobs.")] = True,
) -> None:
    """Run the HTTP API."""
    load_numba_lightly()
    import uvicorn

    from kljuc import load
    from kljuc.server.api.app import create_app
    from kljuc.server.jobs.worker import working
    from kljuc.server.service import Service
    from kljuc.server.settings import read_settings
    from kljuc.warm_up import warm_up

    settings = read_settings()
    log_as_json(settings.log_level)
    hosts = (*settings.allowed_hosts, host)
    settings = settings.model_copy(update={"allowed_hosts": hosts})
    service = patiently(partial(Service, settings), settings.job_patience_seconds)
    warm_up(shipped := load(service.catalog.shipped))
    # `/readyz` reports a model that cannot be loaded, and its alias can still be moved.
    try:
        warm_up(service.extractor(tagger="builtin"))
    except (BadModelError, UnavailableError) as error:
        logging.getLogger(__name__).error("the default model cannot serve: %s", error)
    shipped.extract("Ključ", method=settings.method)  # which loads its encoder, if it has one
    stop = _stop_on_signals()
    app = create_app(service, exposed=not _is_loopback(host))
    server = uvicorn.Server(
        uvicorn.Config(
            app, host, port, log_config=None, access_log=False, timeout_graceful_shutdown=25
        )
    )
    with ExitStack() as running, suppress(SystemExit):
        _enter(running, service.following, settings)
        if worker:
            _enter(running, partial(working, service), settings)
        tune_for_serving()
        if not stop.is_set():
            server.run()
    _exit(0 if server.started or stop.is_set() else 1)


def worker() -> None:
    """Run jobs, with no API."""
    from kljuc.server.jobs.worker import working
    from kljuc.server.service import Service
    from kljuc.server.settings import read_settings

    settings = read_settings()
    log_as_json(settings.log_level)
    service = patiently(partial(Service, settings), settings.job_patience_seconds)
    stop = _stop_on_signals()
    with ExitStack() as running:
        _enter(running, partial(working, service), settings)
        # Not `stop.wait()`: a signal that another thread receives would not end it.
        while not stop.is_set():
            time.sleep(0.1)
    _exit(0)


def _enter(
    running: ExitStack, begin: Callable[[], AbstractContextManager[None]], settings: Settings
) -> None:
    """A process that starts during an outage waits for its end."""
    patiently(lambda: running.enter_context(begin()), settings.job_patience_seconds)


def _stop_on_signals() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop


def _exit(code: int) -> NoReturn:
    """Without waiting for the threads of requests that outlasted the shutdown."""
    sys.stderr.flush()
    os._exit(code)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
