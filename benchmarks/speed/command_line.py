"""Whole processes, from their second run on."""

import subprocess
import tempfile
from pathlib import Path
from statistics import fmean, median

from benchmarks.speed.timing import as_jsonl, extracting, show_share, side_by_side, timed
from tests.servers import KLJUC, environment

import kljuc


def commands(texts):
    with tempfile.TemporaryDirectory() as folder:
        # As after `pip install`, which compiles the modules.
        settings = environment(data_dir=folder) | {"PYTHONDONTWRITEBYTECODE": ""}

        def run(*words):
            command = [*KLJUC, *words]
            subprocess.run(command, env=settings, cwd=folder, capture_output=True, check=True)

        def measure(*words, runs=5):
            run(*words)
            spent = median(timed(run, *words) for _ in range(runs))
            print(f"kljuc {' '.join(words)}: {spent:.0f} ms")
            return spent

        Path(folder, "article.txt").write_text(texts.news[0].text, encoding="utf-8")
        Path(folder, "corpus.jsonl").write_bytes(as_jsonl(documents := texts.news * 15))
        Path(folder, "long.txt").write_text(texts.joined(2_000_000).text, encoding="utf-8")
        measure("--help")
        start = measure("extract", "article.txt")
        spent = measure("extract", "corpus.jsonl", "--format", "jsonl", runs=3)
        library = side_by_side({"": extracting(kljuc.load())}, texts.news * 3, texts.warm_up)[""]
        each = (spent - start) / len(documents)
        show_share(f"{len(documents)} articles, after the start", each, fmean(library))
        measure("extract", "long.txt", runs=1)
        measure("tag", "article.txt")
        measure("tag", "long.txt", runs=1)
        measure("models", "list")
        print("with a database:")
        measure("extract", "article.txt")
