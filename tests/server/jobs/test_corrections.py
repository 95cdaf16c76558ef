"""A desk's way from its editors' corrections to a better model, over HTTP."""

import csv
import io
import json

import pytest
from tests.samples import WEATHER, beats, reports
from tests.servers import ended, result_of, serving, upload

FORECAST = {"text": "Prognoza najavljuje kišu, oluju i jak vjetar, a u gorju snijeg i maglu."}


def subjects(client, **body):
    return [found["phrase"] for found in client.post("/extract", json=body).json()["subjects"]]


def test_corrections_add_to_the_serving_model_after_its_corpus_is_gone(database_url):
    with serving(database_url=database_url) as client:
        archive = upload(client, beats(36)).json()["id"]
        first = result_of(client, "/train", corpus=archive, alias="default")["model"]
        client.delete(f"/corpora/{archive}").raise_for_status()
        for number, document in enumerate(reports(12, WEATHER, ["vrijeme"])):
            client.post("/feedback", json=document | {"article_id": number}).raise_for_status()
        corrections = client.post("/feedback/corpus").json()["id"]

        result = result_of(client, "/train", corpus=corrections)
        assert (result["base"], result["scores"]["current_model"]) == (first, first)
        assert result["scores"]["better"] is True
        sources = [(source["corpus"], source["documents"]) for source in result["trained_on"]]
        assert sources == [(archive, 36), (corrections, 12)]
        assert subjects(client, **FORECAST, model=result["model"]) == ["vrijeme"]
        assert subjects(client, text=beats(3)[0]["text"], model=result["model"])[0] == "sport"

        alone = result_of(client, "/train", corpus=corrections, base="shipped")["model"]
        assert client.get(f"/models/{alone}").json()["lineage"]["documents"] == 12


@pytest.fixture
def client():
    with serving() as client:
        yield client


def test_which_corrections_replace_each_other(client):
    def save(**body):
        return client.post("/feedback", json={"text": "", "keyphrases": ["a"]} | body)

    names = [
        save(**body).json()["id"]
        for body in (
            {"title": "Prvi"},
            {"title": "Drugi"},
            {"title": "Prvi ", "keyphrases": ["b"]},
            {"text": "Nacrt", "article_id": 7},
            {"text": "Konačni tekst", "id": "7", "rejected": ["tekst", "a"]},
        )
    ]
    assert list(map(names.index, names)) == [0, 1, 0, 3, 3]
    assert "no_tags" in save(title="Prvi", keyphrases=[" "]).json()["detail"]
    assert save().status_code == 422
    assert save(title="Drugi", keyphrases=[], no_tags=True).status_code == 201
    corpus = client.post("/feedback/corpus").json()["id"]
    stored = client.get(f"/corpora/{corpus}/documents").json()["items"]
    assert [(one["id"], one["text"], one["keyphrases"], one["rejected"]) for one in stored] == [
        ("7", "Konačni tekst", ["a"], ["tekst"]),
        (names[1], "", [], []),
        (names[0], "", ["b"], []),
    ]


def test_several_corpora_make_one_model_whose_subjects_come_by_every_way(client):
    weather = reports(6, WEATHER, ["vrijeme"])
    corpora = [upload(client, documents).json()["id"] for documents in (beats(9), weather)]
    result_of(client, "/train", corpus=corpora, alias="default")
    assert client.get("/models/default").json()["lineage"]["documents"] == 15
    reply = client.post("/extract", json=FORECAST).json()
    assert reply["subjects"][0]["phrase"] == "vrijeme"
    batch = client.post("/extract/batch", json={"documents": [FORECAST]}).json()
    assert batch["results"] == [{"id": None} | reply]

    unseen = upload(client, [FORECAST | {"keyphrases": ["vrijeme"]}]).json()["id"]
    download = result_of(client, f"/corpora/{unseen}/extract")["download"]
    assert json.loads(client.get(download).text) == {"id": "1"} | reply
    *_, last = csv.DictReader(io.StringIO(client.get(download, params={"format": "csv"}).text))
    assert (last["phrase"], last["rank"], last["kind"]) == ("vrijeme", "1", "subject")
    for options, recall in (
        ({}, 1),
        ({"subjects": False}, 0),
        ({"predictions": [reply | {"id": 1}]}, 1),
    ):
        summary = result_of(client, "/evaluations", corpus=unseen, **options)["summary"]
        assert summary["strict"]["R@10"]["mean"] == recall

    # No tag of this corpus is in its text.
    seen = result_of(client, "/evaluations", corpus=corpora[1])
    assert (seen["summary"]["strict"], seen["summary"]["seen_documents"]) == (None, 6)
    refused = client.get(f"/evaluations/{seen['evaluation']}/compare/{seen['evaluation']}")
    assert (refused.status_code, "trained on" in refused.json()["detail"]) == (409, True)


def test_an_archive_is_tagged_with_the_ids_of_an_uploaded_thesaurus(client):
    table = "id;pojam;sinonimi\n383;meteorologija;\n384;padaline;kiša|snijeg\n"
    stored = client.put("/vocabularies/teme", files={"file": ("teme.csv", table.encode("cp1250"))})
    assert stored.json()["size"] == 2
    assert client.put("/vocabularies/teme", files={"file": ("a.ttl", b"?")}).status_code == 422
    result = result_of(client, "/train", documents=reports(6, WEATHER, [383]), alias="default")
    assert result["vocabulary"] == "teme"
    assert subjects(client, **FORECAST) == ["meteorologija"]

    unseen = upload(client, [FORECAST | {"keyphrases": [383, 384]}]).json()["id"]
    download = result_of(client, f"/corpora/{unseen}/extract", vocabulary="teme")["download"]
    rows = csv.DictReader(io.StringIO(client.get(download, params={"format": "csv"}).text))
    assert [(row["phrase"], row["term_id"]) for row in rows] == [
        ("padaline", "384"),
        ("meteorologija", "383"),
    ]
    assert result_of(client, "/evaluations", corpus=unseen)["summary"]["strict"]["R@5"]["mean"] == 1


def test_deleting_any_of_its_corpora_cancels_a_training():
    with serving("--no-worker") as client:
        corpora = [upload(client, beats(3, seed=seed)).json()["id"] for seed in range(2)]
        for wrong in ({"corpus": [*corpora, "none"]}, {"corpus": corpora, "base": "none"}):
            assert client.post("/train", json=wrong).status_code == 404
        job = client.post("/train", json={"corpus": corpora}).json()
        client.delete(f"/corpora/{corpora[1]}").raise_for_status()
        assert ended(client, job)["error"] == "its corpus was deleted"
