"""Each server fails for a while, and nothing needs an operator afterwards."""

import json
import subprocess
import time
from pathlib import Path

from tests.samples import ARTICLE, archive
from tests.servers import (
    KLJUC,
    apertium,
    ended,
    environment,
    free_port,
    job_when,
    result_of,
    running,
    serving,
    upload,
    wait_for,
)


def command(*arguments, **settings):
    return subprocess.check_output([*KLJUC, *arguments], env=environment(**settings), text=True)


def test_a_read_only_database_gives_503_and_then_everything_works(postgres):
    settings = {"database_url": postgres.new_database(), "takeover_seconds": 2}
    with serving(**settings) as client:
        client.headers["authorization"] = f"Bearer {command('keys', 'create', **settings).strip()}"
        with postgres.read_only():
            wait_for(lambda: "heartbeat" in client.get("/readyz").text, 10)
            assert upload(client, archive(3)).status_code == 503
            assert client.post("/extract", json={"text": ARTICLE}).status_code == 200
        wait_for(lambda: client.get("/readyz").is_success, 10)
        assert result_of(client, "/train", documents=archive(3))["model"]


def test_a_key_is_revoked_after_an_error_of_any_kind(postgres):
    url = postgres.new_database()
    with serving("--no-worker", database_url=url) as client:
        secret = command("keys", "create", database_url=url).strip()
        client.headers["authorization"] = f"Bearer {secret}"
        for change, status in (("keys RENAME TO away", 503), ("away RENAME TO keys", 200)):
            subprocess.run(
                ["psql", "--quiet", url, "--command", f"ALTER TABLE {change}"], check=True
            )
            wait_for(lambda status=status: client.get("/readyz").status_code == status, 5)
        key = command("keys", "list", database_url=url).split()[0]
        command("keys", "revoke", key, database_url=url)
        wait_for(lambda: client.get("/models").status_code == 401, 5)


def test_a_vocabulary_in_use_serves_while_the_database_is_down(postgres):
    with serving("--no-worker", database_url=postgres.new_database()) as client:
        client.put("/vocabularies/desk", json={"terms": ["turizam"]}).raise_for_status()
        body = {"text": ARTICLE, "vocabulary": "desk"}
        before = client.post("/extract", json=body).json()
        with postgres.down():
            assert client.post("/extract", json=body).json() == before
            assert client.post("/extract", json=body | {"vocabulary": "other"}).status_code == 503


def test_a_command_waits_for_the_database_and_reports_the_truth(postgres, tmp_path):
    url, path = postgres.new_database(), tmp_path / "archive.jsonl"
    path.write_text("\n".join(map(json.dumps, archive(300))))
    training = [*KLJUC, "train", path, "--alias", "desk"]
    with (
        serving("--no-worker", database_url=url) as client,
        running(training, env=environment(database_url=url), stdout=subprocess.PIPE) as process,
    ):
        wait_for(lambda: client.get("/jobs", params={"status": "running"}).json()["items"])
        with postgres.down():
            time.sleep(1)
        version = process.communicate(timeout=60)[0].decode().strip()
        assert (process.returncode, client.get("/models/desk").json()["version"]) == (0, version)


def test_a_job_waits_for_the_store(bucket):
    with serving(model_store=bucket.new_location()) as client:
        job = client.post("/train", json={"documents": archive(60)}).json()
        job_when(client, job, lambda state: state["status"] == "running")
        with bucket.failing():
            job_when(client, job, lambda state: state["stage"] == "ranker" or state["error"])
            time.sleep(4)
        assert ended(client, job)["status"] == "succeeded"


def test_training_again_restores_a_damaged_default(tmp_path):
    with serving(data_dir=tmp_path) as client:
        version = result_of(client, "/train", documents=archive(9), alias="default")["model"]
    Path(tmp_path, "models", version, "lists.json").write_text("junk")
    with serving(data_dir=tmp_path, ready="/healthz") as client:
        assert client.get("/readyz").status_code == 503
        assert result_of(client, "/train", documents=archive(9))["model"] == version
        assert client.get("/readyz").json()["model"] == version


def test_an_outage_of_apertium_is_two_lines_in_the_log(tmp_path):
    port, path = free_port(), tmp_path / "log"
    settings = {"tagger": "apertium", "apertium_url": f"http://127.0.0.1:{port}"}
    with path.open("w") as log, serving("--no-worker", stderr=log, **settings) as client:

        def tagger():
            return client.post("/extract", json={"text": ARTICLE}).json()["tagger"]

        assert [tagger(), tagger()] == ["builtin"] * 2
        with apertium(port):
            wait_for(lambda: tagger() == "apertium", 30)
    lines = [json.loads(line)["message"] for line in path.read_text().splitlines()]
    began, finished = (line for line in lines if "Apertium" in line)
    assert ("cannot be reached" in began, "answers again" in finished) == (True, True)
