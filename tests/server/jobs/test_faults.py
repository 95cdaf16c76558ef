"""Every server fails in turn, while requests keep coming and a job is under way."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from tests.samples import ARTICLE, archive
from tests.servers import apertium, ended, free_port, serving, upload, wait_for


def test_no_job_is_lost_and_no_answer_is_wrong(postgres):
    port, replies, stop = free_port(), [], threading.Event()
    settings = {
        "database_url": postgres.new_database(),
        "log_level": "warning",
        "tagger": "apertium",
    }
    settings["apertium_url"] = f"http://127.0.0.1:{port}"

    def extract(**options):
        return client.post("/extract", json={"text": ARTICLE, **options}).json()

    def keep_asking():
        with suppress(httpx.TransportError):  # once the service has stopped
            while not stop.wait(0.02):
                replies.append(extract())

    def answered_by(tagger):
        since = len(replies)
        wait_for(lambda: right[tagger] in replies[since:])

    with serving(**settings) as client, ThreadPoolExecutor(3) as threads:
        try:
            with apertium(port) as process:
                right = {name: extract(tagger=name) for name in ("builtin", "apertium")}
                corpus = upload(client, archive(600)).json()["id"]
                job = client.post("/train", json={"corpus": corpus}).json()
                load = [threads.submit(keep_asking) for _ in range(3)]
                process.send_signal(signal.SIGSTOP)
                answered_by("builtin")
            with apertium(port):
                answered_by("apertium")
                postgres.control("restart")
                answered_by("apertium")
                client.process.terminate()
                assert client.process.wait(30) == 0
        finally:
            stop.set()
    assert [own.result() for own in load] == [None] * 3
    assert all(reply in right.values() for reply in replies)
    with apertium(port), serving(**settings) as client:
        model = ended(client, job)["result"]["model"]
        assert client.get(f"/models/{model}").json()["lineage"]["tagger"] == "apertium"
