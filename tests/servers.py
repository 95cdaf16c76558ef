"""Real Ključ processes on loopback."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest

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
def serving(*arguments, program=KLJUC, stderr=None, ready="/readyz", **settings):
    """A client, whose `process` is the server."""
    port = free_port()
    command = [*program, "serve", "--port", str(port), *arguments]
    with (
        running(command, env=environment(**settings), stderr=stderr) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client,
    ):

        def answers():
            assert process.poll() is None, "the server stopped"
            with suppress(httpx.TransportError):
                return client.get(ready).is_success

        wait_for(answers, 300)
        client.process = process
        yield client


def require(program, install):
    """A missing server skips its tests, except in CI."""
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"install it with: {install}")
    return str(program)


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True


class Postgres:
    """A cluster of its own in a temporary folder."""

    def __init__(self, folder):
        found = max(
            Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=shutil.which("pg_ctl")
        )
        self._control = require(found, "apt-get install postgresql")
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._folder, self.port = folder, free_port()
        if self._user:
            shutil.chown(folder, self._user)
        self.control("initdb", "-o", "--username=kljuc --auth=trust --encoding=UTF8 --no-sync")

    def control(self, action, *options):
        if action in ("start", "restart"):
            settings = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -F"
            options = ("-o", settings, "-l", f"{self._folder}/log")
        command = [self._control, action, "-s", "-D", f"{self._folder}/data", *options]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True)

    def new_database(self, options=""):
        name = f"test_{secrets.token_hex(4)}"
        self.run(f"CREATE DATABASE {name} {options}")
        return f"postgresql://kljuc@127.0.0.1:{self.port}/{name}"

    def run(self, *statements):
        url = f"postgresql://kljuc@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(url, autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    @contextmanager
    def read_only(self):
        """As during a failover."""
        setting, reload = "default_transaction_read_only", "SELECT pg_reload_conf()"
        self.run(f"ALTER SYSTEM SET {setting} = on", reload)
        try:
            yield
        finally:
            self.run(f"ALTER SYSTEM RESET {setting}", reload)

    @contextmanager
    def down(self):
        self.control("stop", "-m", "fast")
        try:
            yield
        finally:
            self.control("start")


def children(process):
    return psutil.Process(process.pid).children()


def upload(client, documents, **options):
    lines = "\n".join(map(json.dumps, documents)).encode()
    return client.post("/corpora", files={"file": ("archive.jsonl", lines)}, data=options)


def job_when(client, job, condition):
    def reached():
        state = client.get(f"/jobs/{job['id']}").json()
        return state if "progress" in state and condition(state) else None

    return wait_for(reached)


def ended(client, job):
    return job_when(client, job, lambda state: state["status"] not in ("queued", "running"))


def result_of(client, path, **body):
    reply = client.post(path, json=body)
    assert reply.status_code == 202, reply.text
    job = ended(client, reply.json())
    assert job["status"] == "succeeded", job
    return job["result"]


@contextmanager
def apertium(port):
    """APy on loopback, in a process group of its own with its pipelines."""
    require(shutil.which("apertium-apy"), "apt-get install apertium-apy apertium-hbs-eng cg3")
    launcher = Path(__file__).parents[1] / "deploy" / "apertium" / "serve.py"
    command = ["/usr/bin/python3", launcher, "127.0.0.1", str(port)]
    options = {"stderr": subprocess.DEVNULL, "env": os.environ | {"LC_ALL": "C.UTF-8"}}
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            wait_for(lambda: listening(port), 30)
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)
