"""A real S3 server on loopback, behind a gate that can answer 503 for it."""

import os
import secrets
import select
import shutil
import socket
import socketserver
import subprocess
import tempfile
import threading
from contextlib import contextmanager, suppress

import httpx
from obstore.exceptions import BaseError
from obstore.store import S3Store

from tests.servers import free_port, require, running, wait_for

_BUSY = b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", self.server.behind)) as store,
        ):
            other = {self.request: store, store: self.request}
            while data := (source := select.select(other, [], [])[0][0]).recv(1 << 16):
                if self.server.is_failing:
                    return self.request.sendall(_BUSY)
                other[source].sendall(data)
        return None


class Gate(socketserver.ThreadingTCPServer):
    daemon_threads, block_on_close, is_failing = True, False, False

    def __init__(self, behind):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.behind = behind
        self.variables = {
            "AWS_ENDPOINT": f"http://127.0.0.1:{self.server_address[1]}",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test-secret",
            "AWS_REGION": "us-east-1",
            "AWS_ALLOW_HTTP": "true",
        }

    def new_location(self):
        return f"s3://models/{secrets.token_hex(4)}"

    @contextmanager
    def failing(self):
        self.is_failing = True
        try:
            yield
        finally:
            self.is_failing = False


@contextmanager
def object_store():
    weed = require(shutil.which("weed"), "micromamba install -c conda-forge seaweedfs")
    ports = {name: free_port() for name in ("master", "volume", "filer", "s3")}
    with tempfile.TemporaryDirectory() as folder, Gate(ports["s3"]) as gate:
        command = [weed, "server", "-s3", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"]
        command += ["-master.volumeSizeLimitMB=500", "-s3.port.iceberg=0"]
        for name, port in ports.items():
            command += [f"-{name}.port={port}", f"-{name}.port.grpc={free_port()}"]
        threading.Thread(target=gate.serve_forever, daemon=True).start()
        config = {name.lower(): value for name, value in gate.variables.items()}
        options = {"allow_http": config.pop("aws_allow_http")}

        def takes_a_file():
            with suppress(httpx.TransportError, BaseError, OSError):
                httpx.post(f"http://127.0.0.1:{ports['filer']}/buckets/models/", trust_env=False)
                return S3Store("models", config=config, client_options=options).put("probe", b"0")

        quiet = {"stderr": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        with running(command, env=os.environ | gate.variables, **quiet) as server:  # its keys
            try:
                wait_for(takes_a_file)
                yield gate
            finally:
                gate.shutdown()
                server.kill()
