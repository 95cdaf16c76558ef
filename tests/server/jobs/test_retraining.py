"""A desk's way from its archive to a served model, over HTTP."""

import json
import threading
import time

import pytest
from tests.samples import ARTICLE, archive
from tests.servers import ended, result_of, serving, upload, wait_for


def served(client):
    reply = client.post("/extract", json={"text": ARTICLE})
    assert reply.status_code == 200
    return reply.json()


def test_train_promote_and_roll_back_under_load(database_url):
    with (
        serving(database_url=database_url) as client,
        serving("--no-worker", database_url=database_url) as other,
    ):
        shipped = served(client)
        corpus = upload(client, archive(90, tagged=True)).json()
        assert corpus["documents"] == 90
        trained = result_of(other, "/train", corpus=corpus["id"], topics=3)
        assert {"coherence", "new", "current"} <= trained["scores"].keys()
        assert served(client) == shipped
        assert len(client.get(f"/models/{trained['model']}/topics").json()["items"]) == 3
        new = client.post("/extract", json={"text": ARTICLE, "model": trained["model"]}).json()

        replies, stop = [], threading.Event()
        load = threading.Thread(
            target=lambda: replies.extend(served(other) for _ in iter(stop.is_set, True))
        )
        load.start()
        for expected in (new, shipped):
            client.put("/aliases/default", json={"model": expected["model"]}).raise_for_status()
            assert served(client) == expected
            wait_for(lambda expected=expected: served(other) == expected, 10)
            time.sleep(0.1)
        stop.set()
        load.join()
        assert {json.dumps(reply) for reply in replies} == {json.dumps(new), json.dumps(shipped)}
        assert client.delete(f"/models/{trained['model']}").status_code == 204


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(data_dir=tmp_path_factory.mktemp("data")) as client:
        yield client


def test_inline_documents_train_and_a_seed_repeats_the_version(client):
    first, second = (result_of(client, "/train", documents=archive(9), alias="desk") for _ in "ab")
    assert first["model"] == second["model"] == client.get("/models/desk").json()["version"]


def test_a_corpus_without_usable_words_fails_clearly(client):
    job = ended(client, client.post("/train", json={"documents": [{"text": "i ili"}]}).json())
    assert (job["status"], job["error"]) == (
        "failed",
        "the corpus has no nouns or adjectives to learn from",
    )


def test_bulk_extraction_answers_as_single_requests_do(client):
    documents = [{"id": "=1+1", "text": ARTICLE}, *archive(2_100)]
    corpus = upload(client, documents).json()["id"]
    download = result_of(client, f"/corpora/{corpus}/extract")["download"]
    rows = [json.loads(line) for line in client.get(download).iter_lines()]
    assert [row["id"] for row in rows] == [document["id"] for document in documents]
    assert rows[0] == {"id": "=1+1"} | served(client)
    assert (
        client.get(download, params={"format": "csv"}).text.splitlines()[1].startswith("'=1+1,1,")
    )
    client.delete(f"/corpora/{corpus}").raise_for_status()
    assert client.get(download).status_code == 404


def test_broken_rows_are_refused_or_reported(client):
    rows = [{"text": "more"}, {"tekst": 1}]
    assert upload(client, rows).json()["detail"].startswith("archive.jsonl: line 2: text")
    stored = upload(client, rows, skip_broken="true").json()
    assert (stored["documents"], stored["skipped"]) == (1, 1)


def test_a_stored_vocabulary_has_ids_and_synonyms(client):
    terms = ["turizam", {"term": "EU", "id": "Q458", "synonyms": ["Europska unija"]}]
    client.put("/vocabularies/desk", json={"terms": terms}).raise_for_status()
    found = client.post("/extract", json={"text": ARTICLE, "vocabulary": "desk"}).json()[
        "keyphrases"
    ]
    assert {(k["phrase"], k.get("id"), len(k["occurrences"])) for k in found} == {
        ("turizam", None, 1),
        ("EU", "Q458", 2),
    }
    client.delete("/vocabularies/desk").raise_for_status()
    assert client.post("/extract", json={"text": "", "vocabulary": "desk"}).status_code == 404


def test_limits_are_checked_before_anything_is_stored():
    with serving("--no-worker", max_queued_jobs=1) as client:
        body = {"documents": archive(3)}
        assert client.post("/train", json=body | {"topics": 1_001}).status_code == 422
        assert client.post("/train", json=body).status_code == 202
        full = client.post("/train", json=body)
        assert (full.status_code, "retry-after" in full.headers) == (429, True)
        assert len(client.get("/corpora").json()["items"]) == 1
