"""A serving process with its default settings."""

import http.client
import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import fmean, median

import psutil
from benchmarks.speed.timing import extracting, rows, show, show_share, side_by_side, timed
from tests.servers import KLJUC, result_of, serving, upload

import kljuc

CLIENTS = 32
LOAD_SECONDS = 300


@contextmanager
def fresh_service(program=KLJUC):
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(program=program, stderr=subprocess.DEVNULL, data_dir=folder) as client,
    ):
        yield client


def poster(client, path="/extract"):
    """httpx would add more time than the service does."""
    connection = http.client.HTTPConnection("127.0.0.1", client.base_url.port)

    def post(body):
        connection.request("POST", path, body, {"content-type": "application/json"})
        reply = connection.getresponse()
        assert reply.read() and reply.status == 200

    return post


def body_of(document):
    return json.dumps({"title": document.title, "text": document.text}).encode()


def megabytes(client):
    return round(psutil.Process(client.process.pid).memory_info().rss / 1e6)


def peak_megabytes(client):
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return round(int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)


def one_client(texts):
    library = extracting(kljuc.load())
    with fresh_service() as client:
        post, body = poster(client), body_of(texts.news[-1])
        times = [timed(post, body), *(time.sleep(0.1) or timed(post, body) for _ in range(9))]
        print(f"first request: {times[0]:.1f} ms; the same after a pause: {median(times[1:]):.1f}")
        tools = {"library": library, "HTTP": lambda document: post(body_of(document))}
        times = side_by_side(tools, texts.news, texts.warm_up, clock=time.perf_counter)
        show("median", times, median)
        print(f"memory: {megabytes(client)} MB")
        for size in (200_000, 2_000_000):
            short = []
            with ThreadPoolExecutor(1) as thread:
                running = thread.submit(timed, poster(client), body_of(texts.joined(size)))
                while not running.done():
                    short.append(timed(post, body))
            print(
                f"{size} characters: {running.result():.0f} ms, peak {peak_megabytes(client)} MB, "
                f"then {megabytes(client)}; short ones meanwhile: median {median(short):.1f} ms, "
                f"up to {max(short):.0f}"
            )


def many_documents(texts):
    tools, documents = {"library": extracting(kljuc.load())}, texts.news * 30

    def library():
        return fmean(side_by_side(tools, texts.news, texts.warm_up)["library"])

    with fresh_service() as client:
        post = poster(client, "/extract/batch")
        post(json.dumps({"documents": rows(texts.warm_up)}).encode())
        body = json.dumps({"documents": rows(texts.news)}).encode()
        pairs = [(timed(post, body) / len(texts.news), library()) for _ in range(7)]
        show_share("batch", *map(median, zip(*pairs, strict=True)))
        for count in (len(texts.news), len(documents)):
            path = f"/corpora/{upload(client, rows(documents[:count])).json()['id']}/extract"
            spent = timed(result_of, client, path)
            show_share(f"bulk job of {count}, {spent / 1000:.1f} s", spent / count, library())


def load(texts):
    yake = [sys.executable, "-m", "benchmarks.speed.yake_server"]
    rates = {}
    for name, program, seconds in (("Ključ", KLJUC, LOAD_SECONDS), ("YAKE", yake, 60)):
        with fresh_service(program) as client:
            rates[name], memory = under_load(client, list(map(body_of, texts.news)), seconds)
        print(f"{name}: {rates[name]:.0f} a second for {seconds} s, no errors; MB: {memory}")
    print(f"{rates['Ključ'] / rates['YAKE']:.1f}x")


def under_load(client, bodies, seconds):
    def keep_posting(number):
        post, own, count = poster(client), cycle(bodies[number::CLIENTS]), 0
        while time.monotonic() < deadline:
            post(next(own))
            count += 1
        return count

    deadline = time.monotonic() + seconds
    with ThreadPoolExecutor(CLIENTS) as threads:
        counts = threads.map(keep_posting, range(CLIENTS))
        memory = [time.sleep(seconds / 5) or megabytes(client) for _ in range(5)]
        return sum(counts) / seconds, memory
