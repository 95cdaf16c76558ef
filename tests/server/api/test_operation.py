import asyncio
import json
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import httpx
from tests.servers import KLJUC, free_port, listening, running, serving, wait_for

from kljuc.server.api.access import PUBLIC
from kljuc.server.api.app import create_app
from kljuc.server.service import Service
from kljuc.server.settings import Settings


def new_key(scope):
    return subprocess.check_output([*KLJUC, "keys", "create", "--scope", scope], text=True).strip()


def test_every_route_refuses_a_missing_key_and_the_wrong_scope():
    with serving() as client:
        assert client.get("/models").status_code == 200
        keys = {scope: new_key(scope) for scope in ("extract", "metrics", "admin")}
        reached = {scope: set() for scope in keys}
        routes = [
            (method, re.sub("{.*?}", "x", path))
            for path, methods in client.get("/openapi.json").json()["paths"].items()
            for method in methods
            if path not in PUBLIC
        ]
        for method, path in routes:
            refused = client.request(method, path, headers={"authorization": "Bearer wrong"})
            assert client.request(method, path).status_code == refused.status_code == 401
            assert "kljuc keys create" in refused.json()["detail"]
            for scope, key in keys.items():
                reply = client.request(method, path, headers={"authorization": f"Bearer {key}"})
                if reply.status_code != 403:
                    reached[scope].add(f"{method} {path}")
        assert len(reached["admin"]) == len(routes) > 30
        assert reached["metrics"] == {"get /metrics"}
        posts = ("/extract", "/extract/batch", "/extract/file", "/feedback")
        gets = {"get /session", "get /capabilities"}
        assert reached["extract"] == {*gets, *(f"post {path}" for path in posts)}

        listed = subprocess.check_output([*KLJUC, "keys", "list"], text=True)
        assert keys["admin"] not in listed
        subprocess.run([*KLJUC, "keys", "revoke", listed.split()[0]], check=True)
        admin = {"authorization": f"Bearer {keys['admin']}"}
        wait_for(lambda: client.get("/models", headers=admin).status_code == 401, 5)


def test_a_service_that_others_can_reach_is_locked_before_any_key_exists():
    service = Service(Settings())

    async def status(path):
        transport = httpx.ASGITransport(create_app(service, exposed=True))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return (await client.get(path)).status_code

    assert [asyncio.run(status(path)) for path in ("/healthz", "/models")] == [200, 401]
    service.database.engine.dispose()


def test_logs_are_json_with_request_ids_and_no_text(tmp_path):
    port, path = free_port(), tmp_path / "log"
    with path.open("w") as log, running([*KLJUC, "serve", "--port", str(port)], stderr=log):
        wait_for(lambda: listening(port))
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
            reply = client.post(
                "/extract?tajna", json={"text": "tajna"}, headers={"x-request-id": "r-1"}
            )
            client.get("/jobs/tajna")
    lines = list(map(json.loads, path.read_text().splitlines()))
    assert reply.headers["x-request-id"] == "r-1"
    assert [(own["route"], own["status"]) for own in lines if own.get("request") == "r-1"] == [
        ("/extract", 200)
    ]
    assert "tajna" not in path.read_text()


def test_overload_is_refused_and_shutdown_finishes_open_requests():
    body = b'{"text": "more"}'
    head = b"POST /extract HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with (
        serving(max_open_requests=1) as client,
        socket.create_connection(("127.0.0.1", client.base_url.port)) as slow,
    ):
        slow.sendall(head + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body))
        assert slow.recv(100).startswith(b"HTTP/1.1 100")  # so it now holds the one place
        refused = client.get("/models")
        assert (refused.status_code, "retry-after" in refused.headers) == (429, True)
        assert client.get("/healthz").status_code == 200
        client.process.terminate()
        wait_for(lambda: not listening(client.base_url.port))
        slow.sendall(body)
        assert slow.recv(20).startswith(b"HTTP/1.1 200")
        assert client.process.wait(20) == 0


def test_every_reply_follows_the_schema(database_url, tmp_path):
    conforming = ("status_code", "content_type", "response_schema")
    checks = ",".join(["not_a_server_error", *(f"{part}_conformance" for part in conforming)])
    with serving("--no-worker", database_url=database_url, log_level="warning") as client:
        command = [shutil.which("schemathesis", path=Path(sys.executable).parent), "run"]
        command += [f"{client.base_url}/openapi.json", "--checks", checks, "--seed", "0"]
        command += [
            "--max-examples",
            "15",
            "--phases",
            "examples,fuzzing",
            "--suppress-health-check",
            "all",
        ]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout[-5_000:]
