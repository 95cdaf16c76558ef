"""Ključ beside its peers in one run, and through each of its interfaces.

    pip install rakun2 yake
    python -m benchmarks.speed DATA [SECONDS OF LOAD]

Each tool sees each text once, after a warm-up on other texts, and the tools take turns by text.
"""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from statistics import median

import psutil
import yake
from rakun2 import RakunKeyphraseDetector
from tests.servers import KLJUC, apertium, free_port, serving

import kljuc
from kljuc.language.taggers import Taggers
from kljuc.recipe.sources import labelled_sets, open_documents

CLIENTS = 32


def timed(work, *arguments, clock=time.perf_counter):
    started = clock()
    work(*arguments)
    return 1000 * (clock() - started)


def side_by_side(tools, documents, warm_up, clock=time.thread_time):
    """Each tool's milliseconds for each document."""
    for document in warm_up:
        for tool in tools.values():
            tool(document)
    rows = [[timed(tool, own, clock=clock) for tool in tools.values()] for own in documents]
    return dict(zip(tools, zip(*rows, strict=True), strict=True))


def show(label, times, average=lambda own: sum(own) / len(own)):
    first = average(next(iter(times.values())))
    cells = (f"{n} {average(own):.2f} ms ({average(own) / first:.2f}x)" for n, own in times.items())
    print(f"{label}: {', '.join(cells)}", flush=True)


def library(extractor, **options):
    return lambda document: extractor.extract(document.text, title=document.title, **options)


def poster(port):
    """httpx would add more time than the service does."""
    connection = http.client.HTTPConnection("127.0.0.1", port)

    def post(document):
        body = json.dumps({"title": document.title, "text": document.text}).encode()
        connection.request("POST", "/extract", body, {"content-type": "application/json"})
        reply = connection.getresponse()
        assert reply.read() and reply.status == 200

    return post


def peers(sets, warm_up):
    find = yake.KeywordExtractor(lan="hr", n=2, top=10)
    settings = {"num_keywords": 10, "stopwords": set(find.stopword_set)}

    def rakun(document):
        detector = RakunKeyphraseDetector(dict(settings), verbose=False)
        detector.find_keywords(f"{document.title}\n{document.text}", input_type="string")

    tools = {"Ključ": library(kljuc.load()), "RaKUn 2": rakun}
    tools["YAKE"] = lambda document: find.extract_keywords(f"{document.title}\n{document.text}")
    for name, documents in sets.items():
        show(name, side_by_side(tools, documents[:150], warm_up))


def variants(news, warm_up):
    shipped, terms = kljuc.load(), [own.title for own in warm_up]
    tools = {
        name: library(shipped, method=name)
        for name in ("ranker", "tfidf", "single-topic", "multi-topic")
    }
    tools |= {"explain": library(shipped, explain=True), "exclude": library(shipped, exclude=terms)}
    show("options", side_by_side(tools, news[:100], warm_up))
    with apertium(port := free_port()):
        taggers = Taggers(f"http://127.0.0.1:{port}", 20)
        own = {name: taggers.named(name) for name in ("apertium", "apertium-plain", "builtin")}
        tools = {
            name: lambda document, tagger=tagger: tagger.tag(document.text)
            for name, tagger in own.items()
        }
        show("taggers", side_by_side(tools, news[:40], warm_up[:3], time.perf_counter))


def service(news, warm_up, seconds):
    with serving(log_level="warning") as client:
        port, process = client.base_url.port, psutil.Process(client.process.pid)
        tools = {"library": library(kljuc.load()), "HTTP": poster(port)}
        print(f"first request: {timed(tools['HTTP'], news[-1]):.1f} ms")
        show("median", side_by_side(tools, news, warm_up, time.perf_counter), median)
        print(f"memory: {process.memory_info().rss / 1e6:.0f} MB")

        def keep_posting(number):
            post, documents, count = poster(port), cycle(news[number::CLIENTS]), 0
            while time.monotonic() < deadline:
                post(next(documents))
                count += 1
            return count

        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(CLIENTS) as threads:
            rate = sum(threads.map(keep_posting, range(CLIENTS))) / seconds
        print(f"{CLIENTS} clients: {rate:.0f} a second, {process.memory_info().rss / 1e6:.0f} MB")
        batch = {"documents": [own.model_dump(include={"title", "text"}) for own in news]}
        spent = timed(lambda: client.post("/extract/batch", json=batch))
        print(f"batch: {spent / len(news):.2f} ms each")

        whole = "\n\n".join(own.text for own in news * 2)
        for size in (200_000, 2_000_000):
            long, short = news[0].model_copy(update={"title": "", "text": whole[:size]}), []
            post = poster(port)
            with ThreadPoolExecutor(1) as thread:
                running = thread.submit(timed, poster(port), long)
                while not running.done():
                    short.append(timed(post, warm_up[0]))
            print(f"{size} characters: {running.result():.0f} ms; others up to {max(short):.0f}")


def command_line(news, corpus):
    with tempfile.TemporaryDirectory() as folder:
        (article := Path(folder, "article.txt")).write_text(news[0].text, encoding="utf-8")
        own = {
            "env": os.environ | {"KLJUC_DATA_DIR": folder},
            "capture_output": True,
            "check": True,
        }
        for words in (["--help"], ["extract", article], ["extract", corpus]):
            runs = [
                timed(lambda words=words: subprocess.run([*KLJUC, *words], **own)) for _ in range(3)
            ]
            print(f"kljuc {Path(words[-1]).name}: {median(runs):.0f} ms")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    sets, warm_up = labelled_sets(data), open_documents(data)[:20]
    peers(sets, warm_up)
    variants(sets["news"], warm_up)
    service(sets["news"], warm_up, float(sys.argv[2]) if sys.argv[2:] else 300)
    command_line(sets["news"], data / "labelled" / "news.jsonl")
