"""How long the service takes to react, to refuse, and to list many rows.

python -m benchmarks.operations
"""

import io
import tempfile
import zipfile
from statistics import median

import psutil
from benchmarks.speed.timing import timed
from sqlalchemy import insert
from tests.samples import archive
from tests.servers import job_when, result_of, serving, upload, wait_for

from kljuc.server.database import tables
from kljuc.server.service import Service
from kljuc.server.settings import Settings


def reactions(client, other):
    process = psutil.Process(client.process.pid)
    model = result_of(client, "/train", documents=archive(9))["model"]
    client.put("/aliases/default", json={"model": model})
    spent = timed(wait_for, lambda: other.get("/readyz").json()["model"] == model) / 1000
    print(f"another process serves a moved alias: {spent:.2f} s")

    body = {"corpus": upload(client, archive(1_500)).json()["id"], "topics": 300}
    job = job_when(
        client, client.post("/train", json=body).json(), lambda own: own["stage"] == "topics"
    )
    client.post(f"/jobs/{job['id']}/cancel")
    spent = timed(wait_for, lambda: not process.children()) / 1000
    print(f"a cancelled job's process ends: {spent:.2f} s")


def refusals(client):
    packed, process = io.BytesIO(), psutil.Process(client.process.pid)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for number in range(21):
            zipped.writestr(f"{number}.txt", bytes(100_000_000))
    # A cap on its memory, a little above what it has now.
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 300_000_000,) * 2)
    requests = {
        "long text": ("/extract", {"json": {"text": "a " * 1_000_001}}),
        "large batch": ("/extract/batch", {"json": {"documents": [{"text": ""}] * 1_001}}),
        "chunked body": ("/extract", {"content": (bytes(1_000_000) for _ in range(40))}),
        "zip of 2.1 GB": ("/corpora", {"files": {"file": ("a.zip", packed.getvalue())}}),
    }
    for name, (path, options) in requests.items():
        reply = client.post(path, **options)
        print(f"{name}: {reply.status_code} in {reply.elapsed.total_seconds():.2f} s")


def lists(client, folder):
    shared = {"corpus": "c", "parameters": {}}
    job = shared | {"kind": "train", "status": "failed"}
    run = shared | {
        "corpus_hash": "h",
        "method": "tfidf",
        "tagger": "builtin",
        "summary": {},
        "details": {},
    }
    database = Service(Settings(data_dir=folder)).database
    for start, end in ((0, 100), (100, 100_000)):
        with database.transaction() as connection:
            for table, row in ((tables.jobs, job), (tables.evaluations, run)):
                connection.execute(insert(table), [row | {"id": str(n)} for n in range(start, end)])
        for path in ("/jobs", "/evaluations", "/evaluations?method=tfidf"):
            spent = median(client.get(path).elapsed.total_seconds() for _ in range(30))
            print(f"{path} with {end} rows: {1000 * spent:.1f} ms")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(data_dir=folder, log_level="warning") as client,
        serving("--no-worker", data_dir=folder, log_level="warning") as other,
    ):
        reactions(client, other)
        lists(client, folder)
        refusals(client)
