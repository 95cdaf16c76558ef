"""From upload to a served model, and what that does to the latency of `/extract`.

python -m benchmarks.retraining DATA [COUNT...]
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
from benchmarks.speed.timing import extracting, show, side_by_side
from tests.servers import serving, upload

import kljuc
from kljuc.documents.document import Document

TAGS = 5_000


def recombined(articles, others, count):
    """Each has an article's title and tags and a few of its sentences, among sentences drawn from
    all texts. Two more tags each come from a pool of `TAGS`."""
    choose = random.Random(0)
    sentences = [one for row in (*articles, *others) for one in row["text"].split(". ")]
    pairs = {" ".join(one.split()[1:3]) for one in sentences}
    tags = choose.sample(sorted(pair for pair in pairs if pair.replace(" ", "").isalpha()), TAGS)
    for number in range(count):
        main = choose.choice(articles)
        text = ". ".join([*main["text"].split(". ")[:2], *choose.sample(sentences, 18)])
        keyphrases = [*main["keyphrases"], *choose.sample(tags, 2)]
        yield main | {"id": number, "text": text, "keyphrases": keyphrases}


def latency(client, requests):
    started = time.perf_counter()
    client.post("/extract", json=next(requests)).raise_for_status()
    time.sleep(0.05)
    return 1000 * (time.perf_counter() - started - 0.05)


def watch_memory(process, peaks, stop):
    while not stop.wait(0.5):
        with suppress(psutil.NoSuchProcess):
            peaks.append(sum(p.memory_info().rss for p in (process, *process.children(True))))


def measure(data, count):
    articles = read(data / "labelled/news.jsonl")
    others = [row for path in sorted(data.glob("open/*.jsonl")) for row in read(path)]
    requests = cycle({"title": row["title"], "text": row["text"]} for row in articles)
    documents = list(recombined(articles, others, count))
    with tempfile.TemporaryDirectory() as folder, serving(data_dir=folder) as client:
        idle = [latency(client, requests) for _ in range(200)]
        peaks, stop, busy, stages = [], threading.Event(), [], {}
        server = psutil.Process(client.process.pid)
        threading.Thread(target=watch_memory, args=(server, peaks, stop), daemon=True).start()
        started = time.perf_counter()
        corpus = upload(client, documents).json()["id"]
        job = client.post(
            "/train", json={"corpus": corpus, "alias": "default", "head": False}
        ).json()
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
        print(f"  {job['result']['scores']['reason']}")
        show_cost(client, articles, data, Path(folder, "models", job["result"]["model"]))


def show_cost(client, articles, data, bundle):
    """An article's time with the subjects, and with a whole thesaurus, beside its usual time."""
    thesaurus = data / "lists/eurovoc.tsv"
    client.put("/vocabularies/eurovoc", files={"file": (thesaurus.name, thesaurus.read_bytes())})
    shipped, terms = kljuc.load(), kljuc.read_vocabulary(thesaurus)

    def by_http(**options):
        body = {"model": shipped.version} | options
        return lambda own: client.post(
            "/extract", json=body | {"title": own.title, "text": own.text}
        )

    library = {
        "usual": extracting(shipped),
        "subjects": extracting(kljuc.load(bundle)),
        "EuroVoc": extracting(shipped, vocabulary=terms),
        "preferred": extracting(shipped, vocabulary=terms, vocabulary_mode="prefer"),
    }
    http = {
        "usual": by_http(),
        "subjects": by_http(model="default"),
        "EuroVoc": by_http(vocabulary="eurovoc"),
        "preferred": by_http(vocabulary="eurovoc", vocabulary_mode="prefer"),
    }
    documents = list(map(Document.model_validate, articles))
    for label, tools in (("  library", library), ("  HTTP", http)):
        show(label, side_by_side(tools, documents[20:], documents[:20], clock=time.perf_counter))


def read(path):
    return list(map(json.loads, path.read_bytes().splitlines()))


if __name__ == "__main__":
    for size in sys.argv[2:] or (2_000, 20_000):
        measure(Path(sys.argv[1]), int(size))
