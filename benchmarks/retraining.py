"""From upload to a served model, and what that does to the latency of `/extract`.

python -m benchmarks.retraining ARTICLES.jsonl [COUNT...]
"""

import json
import random
import sys
import tempfile
import threading
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import numpy as np
import psutil
from tests.servers import serving, upload


def recombined(articles, count):
    """Each has one article's title and tags, with some of its sentences and some of another's."""
    choose = random.Random(0)
    for number in range(count):
        main, other = choose.sample(articles, 2)
        own, foreign = main["text"].split(". "), other["text"].split(". ")
        kept = [sentence for sentence in own if choose.random() < 0.7]
        added = [sentence for sentence in foreign if choose.random() < 0.3]
        yield main | {"id": number, "text": ". ".join(kept + added)}


def latency(client, requests):
    started = time.perf_counter()
    client.post("/extract", json=next(requests)).raise_for_status()
    time.sleep(0.05)
    return 1000 * (time.perf_counter() - started - 0.05)


def watch_memory(process, peaks, stop):
    while not stop.wait(0.5):
        with suppress(psutil.NoSuchProcess):
            peaks.append(sum(p.memory_info().rss for p in (process, *process.children(True))))


def measure(articles, count):
    requests = cycle({"title": row["title"], "text": row["text"]} for row in articles)
    documents = list(recombined(articles, count))
    with tempfile.TemporaryDirectory() as folder, serving(data_dir=folder) as client:
        idle = [latency(client, requests) for _ in range(200)]
        peaks, stop, busy, stages = [], threading.Event(), [], {}
        server = psutil.Process(client.process.pid)
        threading.Thread(target=watch_memory, args=(server, peaks, stop), daemon=True).start()
        started = time.perf_counter()
        corpus = upload(client, documents).json()["id"]
        job = client.post("/train", json={"corpus": corpus, "alias": "default"}).json()
        while job["status"] in ("queued", "running"):
            busy += [latency(client, requests) for _ in range(10)]
            job = client.get(f"/jobs/{job['id']}").json()
            stages.setdefault(job["stage"], round(time.perf_counter() - started))
        while client.get("/readyz").json()["model"] != job["result"]["model"]:
            time.sleep(0.1)
        stop.set()
        print(
            f"{count} articles: {time.perf_counter() - started:.0f} s, {max(peaks) / 1e6:.0f} MB, "
            f"p95 {np.quantile(busy, 0.95):.1f} ms against {np.quantile(idle, 0.95):.1f} idle; "
            f"stages began at {stages}",
            flush=True,
        )


if __name__ == "__main__":
    rows = list(map(json.loads, Path(sys.argv[1]).read_bytes().splitlines()))
    for size in sys.argv[2:] or (2_000, 20_000):
        measure(rows, int(size))
