"""The worst requests that the limits allow: how long each holds up `/healthz`, and the server's
peak memory when it has as many of them as it admits.

    python -m benchmarks.pressure [NAME...]
"""

import json
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import httpx
from tests.documents.files import as_xlsx
from tests.samples import ARTICLE
from tests.servers import serving

LONGEST, CLIENTS, PATIENCE = 2_000_000, 64, 30  # the last in seconds, after which the clients leave


def words(count, seed=0):
    """Made-up nouns, nearly all different."""
    choose, syllables = random.Random(seed), list(map("".join, product("bdgklmnprstvz", "aeiou")))
    return ["".join(choose.choices(syllables, k=3)) + "t" for _ in range(count)]


def prose():
    return (ARTICLE * (LONGEST // len(ARTICLE) + 1))[: LONGEST - 1] + "😀"


def new_words():
    sentences = zip(*[iter(words(150_000))] * 3, strict=True)
    return " ".join(f"To je još {one} {two} i {three}." for one, two, three in sentences)


def terms(seed):
    return list(map(" ".join, zip(*[iter(words(600_000, seed))] * 3, strict=True)))


def as_json(path, body, method="POST"):
    content = json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()
    return method, path, {"content": content, "headers": {"content-type": "application/json"}}


def as_file(path, name, content, method="POST"):
    return method, path, {"files": {"file": (name, content)}}


EVERY_PHRASE = {"top_k": None, "explain": True}
# Each makes a request from a seed. Lists differ with it, or a cache would answer.
REQUESTS = {
    "prose": lambda _: as_json("/extract", {"text": prose(), **EVERY_PHRASE}),
    "new words": lambda _: as_json("/extract", {"text": new_words(), **EVERY_PHRASE}),
    "short names": lambda _: as_json("/extract", {"text": "A B " * (LONGEST // 4)}),
    "markup": lambda _: as_json("/extract", {"text": "<b>a</b>" * (LONGEST // 8)}),
    "bylines": lambda _: as_json("/extract", {"text": "Piše: " * (LONGEST // 6)}),
    "small bylines": lambda _: as_json("/extract", {"text": "Piše: " * 2_800}),
    "long batch": lambda _: as_json("/extract/batch", {"documents": [{"text": prose()}] * 15}),
    "full batch": lambda _: as_json(
        "/extract/batch", {"documents": [{"text": ARTICLE * 65}] * 1_000}
    ),
    "terms": lambda seed: as_json("/extract", {"text": "", "vocabulary": terms(seed)}),
    "exclusions": lambda seed: as_json("/extract", {"text": "", "exclude": terms(seed)}),
    "concepts": lambda seed: as_json(
        "/vocabularies/a", {"terms": [{"term": one, "id": 1} for one in terms(seed)]}, "PUT"
    ),
    "wrong terms": lambda _: as_json("/extract", {"text": "", "vocabulary": [{"a": 1}] * 200_000}),
    "empty lists": lambda _: as_json("/extract", {"text": [[]] * 590_000}),
    "too many values": lambda _: as_json("/extract", {"text": [[]] * 10_000_000}),
    "fields": lambda _: as_json(
        "/extract", {"text": [dict.fromkeys(words(990, n)) for n in range(600)]}
    ),
    "documents": lambda _: as_json(
        "/train", {"documents": [{"text": "", "keyphrases": ["a"] * 6}] * 99_999 + [0]}
    ),
    "predictions": lambda _: as_json(
        "/evaluations", {"corpus": "", "predictions": [{"id": 0, "keyphrases": []}] * 100_000}
    ),
    "web page": lambda _: as_file("/extract/file", "a.html", "<html>" + "<p>a</p>" * 99_000),
    "long line": lambda _: as_file("/corpora", "a.jsonl", '{"text":[' + "[]," * 30_000_000 + "0]}"),
    "workbook": lambda _: as_file("/corpora", "a.xlsx", as_xlsx([["text"], *[[ARTICLE]] * 50_000])),
    "thesaurus": lambda _: as_file(
        "/vocabularies/a",
        "a.ttl",
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> ."
        + "".join(f'<{n}> s:prefLabel "{one}" .' for n, one in enumerate(terms(0))),
        "PUT",
    ),
}


def longest_delay(client, work):
    delays, thread = [0], threading.Thread(target=work)
    thread.start()
    while thread.is_alive():
        started = time.perf_counter()
        client.get("/healthz").raise_for_status()
        delays.append(time.perf_counter() - started)
        time.sleep(0.01)
    return max(delays)


def measure(name):
    requests, statuses = [REQUESTS[name](seed) for seed in range(4)], Counter()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving("--no-worker", data_dir=folder, log_level="error") as client,
    ):

        def send(number, timeout=600):
            method, path, options = requests[number % len(requests)]
            try:
                url = client.base_url.join(path)
                with httpx.stream(
                    method, url, timeout=timeout, trust_env=False, **options
                ) as reply:
                    sum(map(len, reply.iter_raw()))
                statuses[reply.status_code] += 1
            except httpx.TimeoutException:
                statuses["still waiting"] += 1

        started = time.perf_counter()
        delay = longest_delay(client, lambda: send(0))
        seconds = time.perf_counter() - started
        with ThreadPoolExecutor(CLIENTS) as threads:
            list(threads.map(lambda number: send(number, PATIENCE), range(CLIENTS)))
        status = Path(f"/proc/{client.process.pid}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) / 1e6
        client.process.kill()
    print(
        f"{name}: {seconds:.1f} s, /healthz {delay:.2f} s, {peak:.2f} GB, {dict(statuses)}",
        flush=True,
    )


if __name__ == "__main__":
    for kind in sys.argv[1:] or REQUESTS:
        measure(kind)
