"""Break every part of a running installation in random order, and check that nothing was harmed.

    python -m benchmarks.faults [SEEDS]

Two API processes and two workers run under load on PostgreSQL, S3 and Apertium. Each seed has every
fault once, at overlapping times. The only help that they get is a service manager's: a process that
was killed is started again.
"""

import json
import os
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import count

import httpx
from tests.object_store import object_store
from tests.samples import ARTICLE, archive
from tests.servers import KLJUC, Postgres, apertium, ended, free_port, running, upload, wait_for

import kljuc
from kljuc.server.service import Service
from kljuc.server.settings import Settings
from kljuc.support.patience import patiently

TERMS = ["turizam", "inflacija"]
SMALL, LARGE = archive(24, tagged=True), [{"text": f"Porez {n}."} for n in range(1_000)]


class Restartable:
    """A context that can be left, and entered again."""

    def __init__(self, start, cleanup):
        self._start, self._stack, self._lock = (
            start,
            cleanup.enter_context(ExitStack()),
            threading.Lock(),
        )
        self._process = self._stack.enter_context(start())

    @contextmanager
    def down(self, *, killed=False):
        with self._lock:
            if killed:
                self._process.kill()
            self._stack.close()
            yield
            self._process = self._stack.enter_context(self._start())


class Trial:
    def __init__(self, seed, postgres, store, cleanup):
        self.random, self.stop = random.Random(seed), threading.Event()
        self.replies, self.jobs, self.statuses = [], [], Counter()
        folder, port = cleanup.enter_context(tempfile.TemporaryDirectory()), free_port()
        given = {
            "data_dir": folder,
            "database_url": postgres.new_database(),
            "model_store": store.new_location(),
            "apertium_url": f"http://127.0.0.1:{port}",
            "apertium_timeout_seconds": "10",
            "tagger": "apertium",
            "takeover_seconds": "4",
            "log_level": "error",
        }
        self.service = Service(Settings(**given))
        cleanup.callback(self.service.database.engine.dispose)
        cleanup.callback(self.service.taggers.apy.close)
        variables = os.environ | {f"KLJUC_{name.upper()}": value for name, value in given.items()}
        admin, self.doomed = (self.service.keys.create(name, "admin") for name in "ab")

        def process(*arguments):
            start = partial(running, [*KLJUC, *arguments], env=variables)
            return Restartable(start, cleanup)

        ports, tagger = [free_port(), free_port()], Restartable(partial(apertium, port), cleanup)
        apis = [process("serve", "--no-worker", "--port", str(own)) for own in ports]
        workers = [process("worker") for _ in ports]
        options = {
            "headers": {"authorization": f"Bearer {admin}"},
            "timeout": 60,
            "trust_env": False,
        }
        self.clients = [
            cleanup.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{own}", **options))
            for own in ports
        ]
        database = threading.Lock()
        self.faults = [
            *(partial(self.random.choice(kind).down, killed=killed)
              for kind in (apis, workers) for killed in (False, True)),
            partial(one_at_a_time, database, postgres.down),
            partial(one_at_a_time, database, postgres.read_only),
            store.failing,
            tagger.down,
        ]  # fmt: skip

    def run(self):
        wait_for(self.is_ready)
        client = self.clients[0]
        self.small, self.large = (upload(client, rows).json()["id"] for rows in (SMALL, LARGE))
        client.put("/vocabularies/desk", json={"terms": TERMS}).raise_for_status()
        with ThreadPoolExecutor(len(self.faults) + 4) as threads:
            load = [threads.submit(work) for work in (self.extract, self.extract, self.submit)]
            try:
                steps = [partial(hold, fault, self.random.uniform(1, 5)) for fault in self.faults]
                steps, begun = self.random.sample([*steps, self.revoke], len(steps) + 1), []
                for step in steps:
                    time.sleep(self.random.uniform(0, 3))
                    begun.append(threads.submit(step))
                for step in begun:
                    step.result()
            finally:
                self.stop.set()
        for work in load:
            work.result()
        wait_for(self.is_ready)
        self.check()

    def ask(self, client, path, body):
        """The reply's content, if the request was accepted."""
        try:
            reply = client.post(path, json=body)
        except httpx.TransportError:
            return self.statuses.update(["no connection"])
        self.statuses[reply.status_code] += 1
        assert reply.status_code in (200, 202, 503), reply.text
        return reply.json() if reply.is_success else None

    def extract(self):
        for turn in count():
            if self.stop.wait(0.1):
                return
            body = {"text": ARTICLE, "vocabulary": None if turn % 3 else "desk"}
            if reply := self.ask(self.clients[turn % 2], "/extract", body):
                self.replies.append((bool(body["vocabulary"]), reply))

    def submit(self):
        for turn in count():
            path, body = [
                ("/train", {"corpus": self.small, "seed": turn, "alias": "default", "head": False}),
                (f"/corpora/{self.large}/extract", {"tagger": "builtin"}),
                ("/evaluations", {"corpus": self.small, "method": "tfidf"}),
            ][len(self.jobs) % 3]
            if job := self.ask(self.clients[turn % 2], path, body):
                self.jobs.append(job)
            if self.stop.wait(3 if job else 0.3):
                return

    def revoke(self):
        keys = self.service.keys
        patiently(lambda: keys.revoke(keys.all()[0].id), 60)

    def is_ready(self):
        with suppress(httpx.TransportError):
            replies = [client.post("/extract", json={"text": ARTICLE}) for client in self.clients]
            ready = all(client.get("/readyz").is_success for client in self.clients)
            return ready and all(reply.json().get("tagger") == "apertium" for reply in replies)

    def check(self):
        client, catalog = self.clients[0], self.service.catalog
        for one in self.clients:
            refused = one.get("/models", headers={"authorization": f"Bearer {self.doomed}"})
            assert refused.status_code == 401

        @cache
        def right(version, tagger, text, with_terms=False):
            extractor = replace(extractors(version), tagger=self.service.taggers.named(tagger))
            return extractor.extract(text, vocabulary=TERMS if with_terms else None).as_dict()

        extractors = cache(lambda version: kljuc.load(catalog.load(version)))
        assert self.jobs and self.replies
        for job in map(partial(ended, client), self.jobs):
            assert job["status"] == "succeeded", job
            result = job["result"]
            if job["kind"] == "train":
                assert catalog.load(result["model"]).manifest.tagger == "apertium"
            elif job["kind"] == "evaluate":
                assert len(self.service.evaluations.documents(result["evaluation"])) == len(SMALL)
            else:
                rows = map(json.loads, client.get(result["download"]).iter_lines())
                for number, (row, sent) in enumerate(zip(rows, LARGE, strict=True), 1):
                    assert row == {"id": str(number)} | right(
                        result["model"], "builtin", sent["text"]
                    )
        for version in catalog.versions():
            extractors(version)
        for with_terms, reply in self.replies:
            assert reply == right(reply["model"], reply["tagger"], ARTICLE, with_terms)


@contextmanager
def one_at_a_time(lock, fault):
    with lock, fault():
        yield


def hold(fault, seconds):
    with fault():
        time.sleep(seconds)


def run_trial(seed, postgres, store):
    with ExitStack() as cleanup:
        trial = Trial(seed, postgres, store, cleanup)
        trial.run()
    return trial


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, object_store() as s3:
        os.environ.update(s3.variables)
        cluster = Postgres(scratch)
        cluster.control("start")
        try:
            for number in range(int(sys.argv[1]) if sys.argv[1:] else 20):
                done = run_trial(number, cluster, s3)
                counts = f"{len(done.faults)} faults, {len(done.jobs)} jobs, {dict(done.statuses)}"
                print(f"seed {number} passed: {counts}", flush=True)
        finally:
            cluster.control("stop", "-m", "immediate")
