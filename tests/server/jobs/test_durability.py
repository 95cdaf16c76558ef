"""Jobs outlive the processes that run them."""

import os
from contextlib import suppress

import psutil
import pytest
from tests.samples import archive
from tests.servers import (
    KLJUC,
    children,
    ended,
    environment,
    job_when,
    running,
    serving,
    upload,
    wait_for,
)

SLOW = {"topics": 40}


def submit(client, size=1_000):
    corpus = upload(client, [*archive(60, tagged=True), *archive(size)[60:]]).json()["id"]
    return client.post("/train", json={"corpus": corpus, **SLOW}).json()


def versions(client):
    return [model["version"] for model in client.get("/models").json()["items"]]


def test_a_job_killed_at_each_stage_finishes_with_one_version(database_url):
    settings, job = {"database_url": database_url, "takeover_seconds": 1}, None
    for stage in ("tagging", "topics", "ranker"):
        with serving(**settings) as client:
            job = job or submit(client)
            job_when(client, job, lambda state, stage=stage: state["stage"] == stage)
            assert len(versions(client)) == 1
            client.process.kill()
    with serving(**settings) as client:
        assert versions(client)[:-1] in ([], [ended(client, job)["result"]["model"]])
        assert versions(client)[:-1] == [ended(client, job)["result"]["model"]]


@pytest.mark.parametrize("size", [700, 1_000], ids=["whole", "in parts"])
def test_a_job_that_keeps_killing_its_workers_fails(postgres, size):
    settings = {"database_url": postgres.new_database(), "takeover_seconds": 1}
    with serving("--no-worker", **settings) as client:
        job = submit(client, size)
        for takeovers in range(12):  # noqa: B007
            with running([*KLJUC, "worker"], env=environment(**settings)) as worker:
                state = job_when(
                    client, job, lambda s, w=worker: children(w) or s["status"] == "failed"
                )
                worker.kill()
            if state["status"] == "failed":
                break
        assert state["error"] == "the workers that ran it kept dying"
        assert takeovers > 2


def test_a_job_whose_process_keeps_dying_fails():
    with serving() as client:
        job = submit(client, 900)

        def kill_until_ended(state):
            for child in children(client.process):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            return state["status"] == "failed"

        assert "died 3 times" in job_when(client, job, kill_until_ended)["error"]


def test_cancelling_stops_the_work_and_stores_nothing(database_url):
    with serving(database_url=database_url) as client:
        job = submit(client, 900)
        job_when(client, job, lambda state: state["stage"] == "counting")
        assert client.post(f"/jobs/{job['id']}/cancel").json()["status"] == "cancelled"
        wait_for(lambda: not children(client.process), 5)
        assert len(versions(client)) == 1


def test_a_job_outlasts_a_database_restart_and_a_stopped_worker(postgres):
    url = postgres.new_database()
    with serving(database_url=url) as client:
        job = submit(client, 900)
        job_when(client, job, lambda state: state["status"] == "running")
        client.process.terminate()
        assert client.process.wait() == 0
    with serving(database_url=url) as client:
        wait_for(lambda: children(client.process))
        postgres.control("restart")
        assert client.post("/extract", json={"text": "more"}).status_code == 200
        assert ended(client, job)["status"] == "succeeded"


def test_clean_restarts_do_not_count_against_a_job(postgres):
    settings = {"database_url": postgres.new_database()}
    with serving("--no-worker", **settings) as client:
        job = submit(client, 700)
        for _ in range(6):
            with running([*KLJUC, "worker"], env=environment(**settings)) as worker:
                job_when(client, job, lambda state, w=worker: children(w) or state["error"])
            assert worker.returncode == 0
        with running([*KLJUC, "worker"], env=environment(**settings)):
            assert ended(client, job)["status"] == "succeeded"


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="it needs two cores")
def test_a_small_worker_does_not_hold_a_large_one_back():
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *KLJUC]
    with serving() as client:
        with serving(program=one_core):
            pass
        submit(client, 2_000)
        wait_for(lambda: len(children(client.process)) > 1, 15)
