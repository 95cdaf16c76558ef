"""Real Ključ processes on loopback."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx

KLJUC = [sys.executable, "-m", "kljuc"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


def environment(**settings):
    return os.environ | {f"KLJUC_{name.upper()}": str(value) for name, value in settings.items()}


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(15)
            process.kill()


@contextmanager
def serving(*arguments, **settings):
    """A client, whose `process` is the server."""
    port = free_port()
    command = [*KLJUC, "serve", "--port", str(port), *arguments]
    with (
        running(command, env=environment(**settings)) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client,
    ):

        def ready():
            assert process.poll() is None, "the server stopped"
            with suppress(httpx.TransportError):
                return client.get("/readyz").is_success

        wait_for(ready, 300)
        client.process = process
        yield client
