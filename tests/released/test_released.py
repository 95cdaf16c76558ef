"""What commit d1e9d37 stored opens whole. `record.py` made the files, from model-written text."""

import gzip
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from tests.samples import desk_archive
from tests.servers import ended, result_of, serving

import kljuc

RELEASE = Path(__file__).with_name("d1e9d37")


def unpacked(path):
    return gzip.decompress(path.read_bytes()).decode()


def answers_on(database):
    return json.loads(unpacked(RELEASE / database / "answers.json.gz"))


@contextmanager
def serving_on(dumps, request, folder):
    """A server of today on the release's data."""
    settings = {"takeover_seconds": 1}
    shutil.copytree(RELEASE / "models", folder / "models")
    for dump in dumps.glob("*.sql.gz"):
        if dumps.name == "sqlite":
            with closing(sqlite3.connect(folder / dump.name.removesuffix(".sql.gz"))) as connection:
                connection.executescript(unpacked(dump))
        else:
            url = settings["database_url"] = request.getfixturevalue("postgres").new_database()
            command = ["psql", "--quiet", "--set", "ON_ERROR_STOP=1", url]
            subprocess.run(command, input=unpacked(dump), text=True, check=True)
    with serving(data_dir=folder, **settings) as client:
        yield client


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, tmp_path_factory):
    """That server, and what the release answered."""
    with serving_on(RELEASE / request.param, request, tmp_path_factory.mktemp("data")) as client:
        yield client, answers_on(request.param)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_jobs_that_it_left_open_are_finished(database, request, tmp_path):
    with serving_on(RELEASE / "open-jobs" / database, request, tmp_path) as client:
        training, evaluation, extraction = (
            ended(client, {"id": job})["result"] for job in answers_on(f"open-jobs/{database}")
        )
        assert client.get("/models/desk").json()["version"] == training["model"]
        assert evaluation["summary"]["documents"] == 30
        assert len(client.get(extraction["download"]).text.splitlines()) == 30
    assert not list(tmp_path.glob("*-jobs"))


def holds(today, then):
    """Whether an answer has all that it had. It may have new fields, and a list newer items."""
    if isinstance(then, dict):
        return all(name in today and holds(today[name], value) for name, value in then.items())
    if isinstance(then, list):
        newer = len(today) - len(then)
        return newer >= 0 and all(map(holds, today[newer:], then, strict=False))
    return today == then


def test_every_record_reads_as_it_did(upgraded):
    client, answers = upgraded
    for path, page in answers["pages"].items():
        assert holds(client.get(path).json(), page), path
    for path, content in answers["downloads"].items():
        assert client.get(path).text == content


def tagged(reply):
    """Scores, and so the order of the weak phrases, move a little with the tagger."""
    return [
        (one["phrase"], one["tag"], one["occurrences"])
        for one in reply["keyphrases"]
        if "tag" in one
    ]


def test_its_model_gives_the_same_tags_under_its_old_version(upgraded):
    client, answers = upgraded
    for body, then in answers["extractions"]:
        assert any("tag" in found for found in then["keyphrases"])
        today = client.post("/extract", json=body).json()
        assert today["model"] == answers["version"]
        assert tagged(today) == tagged(then)
        assert holds(today["topics"], then["topics"])


def test_its_corpus_trains_a_model_and_its_shipped_model_can_be_promoted(upgraded):
    client, answers = upgraded
    version = result_of(client, "/train", corpus=answers["corpus"], topics=4)["model"]
    assert client.get(f"/models/{version}").json()["lineage"]["documents"] == 60
    client.put("/aliases/old", json={"model": "556207ba48eb"}).raise_for_status()
    reply = client.post("/extract", json={"text": "Europska unija je odlučila.", "model": "old"})
    assert reply.json()["keyphrases"][0]["phrase"] == "Europska unija"


def test_its_model_is_exported_unchanged_and_can_be_built_upon(tmp_path):
    folder = RELEASE / "models" / answers_on("sqlite")["version"]
    kljuc.Bundle.open(folder).save(tmp_path / "copy")
    for path in folder.iterdir():
        assert (tmp_path / "copy" / path.name).read_bytes() == path.read_bytes()
    kljuc.train(desk_archive(5, seed=2), base=folder).save(tmp_path / "child")
    (found,) = kljuc.load(tmp_path / "child").extract("Crna Gora je odlučila.", top_k=1).keyphrases
    assert found.phrase == "Crna Gora"


def test_its_corrections_are_replaced_by_title_and_text_and_add_to_its_model(upgraded):
    client, answers = upgraded
    before = client.get("/feedback").json()["items"]
    corpus = client.post("/feedback/corpus").json()["id"]
    for document in client.get(f"/corpora/{corpus}/documents").json()["items"]:
        sent = {name: document[name] for name in ("title", "text", "keyphrases")}
        client.post("/feedback", json=sent).raise_for_status()
    assert client.get("/feedback").json()["items"] == before != []

    result = result_of(client, "/train", corpus=corpus, base=answers["version"])
    assert [source["documents"] for source in result["trained_on"]] == [60, len(before)]
    for body, then in answers["extractions"]:
        today = client.post("/extract", json=body | {"model": result["model"]}).json()
        assert {tag for _, tag, _ in tagged(today)} >= {tag for _, tag, _ in tagged(then)}
