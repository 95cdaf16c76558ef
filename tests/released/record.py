"""Record what a release stores, for `test_released.py` to open with later code.

    python -m tests.released.record FOLDER

Run it with that release's package first on PYTHONPATH. It drives a real server on each database,
and keeps the SQL dumps, the model store and the server's answers.
"""

import gzip
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.samples import desk_archive
from tests.servers import Postgres, job_when, result_of, serving, upload


def use(client):
    """Leave one of everything, and return what each listing and extraction then says."""
    corpus = upload(client, desk_archive(60)).json()["id"]
    version = result_of(client, "/train", corpus=corpus, topics=4, alias="desk")["model"]
    run = result_of(client, "/evaluations", corpus=corpus, method="tfidf")["evaluation"]
    download = result_of(client, f"/corpora/{corpus}/extract", model="desk", top_k=3)["download"]
    terms = ["inflacija", {"term": "EU", "id": "Q458", "synonyms": ["Europska unija"]}]
    client.put("/vocabularies/desk", json={"terms": terms}).raise_for_status()
    correction = {"title": "Suša", "text": "Suša je pogodila Slavoniju.", "keyphrases": ["suša"]}
    client.post("/feedback", json=correction).raise_for_status()
    paths = [
        *("/corpora", "/jobs", "/evaluations", "/feedback", "/vocabularies/desk"),
        *(f"/evaluations/{run}", f"/evaluations/{run}/documents"),
        *(f"/models/{version}", f"/models/{version}/topics"),
    ]
    texts = [{"text": row["text"], "model": "desk"} for row in desk_archive(8, seed=1)]
    return {
        "corpus": corpus,
        "version": version,
        "pages": {path: client.get(path).json() for path in paths},
        "downloads": {download: client.get(download).text},
        "extractions": [(body, client.post("/extract", json=body).json()) for body in texts],
    }


def leave_open(client):
    """Kill the server with one job running and two waiting."""
    corpus = upload(client, desk_archive(30)).json()["id"]
    asked = [
        ("/train", {"corpus": corpus, "topics": 3, "alias": "desk"}),
        ("/evaluations", {"corpus": corpus, "method": "tfidf"}),
        (f"/corpora/{corpus}/extract", {"top_k": 3}),
    ]
    jobs = [client.post(path, json=body).json() for path, body in asked]
    job_when(client, jobs[0], lambda state: state["status"] == "running")
    client.process.kill()
    return [job["id"] for job in jobs]


def keep(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def record_sqlite(folder, scratch, use):
    with serving(data_dir=scratch) as client:
        keep(folder / "sqlite" / "answers.json.gz", json.dumps(use(client)))
    for name in ("kljuc.sqlite", "kljuc.sqlite-jobs"):
        with closing(sqlite3.connect(Path(scratch, name))) as connection:
            keep(folder / "sqlite" / f"{name}.sql.gz", "\n".join(connection.iterdump()))
    shutil.copytree(Path(scratch, "models"), folder / "models", dirs_exist_ok=True)


def record_postgresql(folder, scratch, use):
    cluster = Postgres(scratch)
    cluster.control("start")
    try:
        url = cluster.new_database()
        with serving(data_dir=scratch, database_url=url) as client:
            keep(folder / "postgresql" / "answers.json.gz", json.dumps(use(client)))
        dump = subprocess.check_output(["pg_dump", "--no-owner", url], text=True)
        keep(folder / "postgresql" / "kljuc.sql.gz", dump)
    finally:
        cluster.control("stop")


if __name__ == "__main__":
    for record in (record_sqlite, record_postgresql):
        for name, scenario in (("", use), ("open-jobs", leave_open)):
            with tempfile.TemporaryDirectory() as scratch:
                record(Path(sys.argv[1], name), scratch, scenario)
    shutil.rmtree(Path(sys.argv[1], "open-jobs", "models"))  # only the shipped one, once more
