import json

import pytest
from tests.samples import ARTICLE, TITLE
from tests.servers import serving

from kljuc.keyphrases.methods import METHODS
from kljuc.taggers import TAGGERS
from kljuc.topics.engines import ENGINES


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    limits = {"max_document_characters": 50_000, "max_request_bytes": 200_000}
    with serving(
        data_dir=tmp_path_factory.mktemp("data"), max_batch_documents=5, **limits
    ) as client:
        yield client


def refusal(reply):
    assert reply.headers["content-type"] == "application/problem+json"
    assert reply.json()["status"] == reply.status_code
    return reply.status_code, reply.json()["detail"]


@pytest.mark.parametrize("text", [ARTICLE, ARTICLE * 60, ""], ids=len)
def test_http_answers_as_the_library_does(client, extractor, text):
    reply = client.post("/extract", json={"title": TITLE, "text": text, "explain": True})
    assert reply.json() == extractor.extract(text, title=TITLE, explain=True).as_dict()


def test_the_same_text_always_gets_the_same_answer(client):
    (answer,) = {client.post("/extract", json={"text": ARTICLE}).content for _ in range(20)}
    documents = [{"text": TITLE}, {"id": 7, "text": ARTICLE}]
    results = client.post("/extract/batch", json={"documents": documents}).json()["results"]
    assert results[1] == {"id": 7} | json.loads(answer)


def test_a_bad_document_carries_its_own_error(client):
    documents = [{"id": "a"}, {"id": "b", "text": "a" * 50_001}, 3, {"id": "c", "text": "more"}]
    *bad, good = client.post("/extract/batch", json={"documents": documents}).json()["results"]
    assert [(r["id"], r["error"]["status"]) for r in bad] == [("a", 422), ("b", 413), (None, 422)]
    assert good["keyphrases"][0]["phrase"] == "more"


def test_a_lone_surrogate_is_survived(client):
    body = json.dumps({"documents": [{"id": "\ud800", "text": "\ud800\0 more"}]})
    reply = client.post(
        "/extract/batch", content=body, headers={"content-type": "application/json"}
    )
    assert reply.json()["results"][0]["keyphrases"][0]["occurrences"][0]["start"] == 3


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ({}, 422, "text"),
        ({"text": "a", "topk": 1}, 422, "topk"),
        ({"text": "a", "method": "magic"}, 422, "method"),
        ({"text": "a", "model": "/etc"}, 404, "there is no model /etc"),
        ({"text": "a" * 50_001}, 413, "text"),
        ({"text": "a" * 300_000}, 413, "body"),
    ],
    ids=range(6),
)
def test_a_refusal_names_the_field(client, body, status, named):
    code, detail = refusal(client.post("/extract", json=body))
    assert (code, detail.split(":")[0]) == (status, named)


def test_limits_hold_for_batches_and_chunked_bodies(client):
    assert refusal(client.post("/extract/batch", json={"documents": [{"text": ""}] * 6}))[0] == 413
    assert refusal(client.post("/extract", content=iter([b" " * 70_000] * 3)))[0] == 413


def test_a_body_that_is_not_json_is_explained(client):
    assert refusal(client.post("/extract", data={"text": "a"}))[0] == 415
    broken = client.post("/extract", content="{", headers={"content-type": "application/json"})
    assert "not valid JSON" in refusal(broken)[1]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.example"},
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_a_page_on_another_site_cannot_drive_the_service(client, headers):
    assert refusal(client.post("/extract", json={"text": "a"}, headers=headers))[0] == 403


def test_the_services_own_pages_can(client):
    own = {"origin": str(client.base_url).rstrip("/")}
    assert client.post("/extract", json={"text": "a"}, headers=own).status_code == 200


def test_a_file_is_read_with_its_options(client):
    client.put("/vocabularies/desk", json={"terms": ["trošarina"]}).raise_for_status()
    file = {"file": ("a.txt", ARTICLE.encode("cp1250"))}
    reply = client.post("/extract/file", files=file, data={"vocabulary": "desk"}).json()
    assert (reply["text"], [own["phrase"] for own in reply["keyphrases"]]) == (
        ARTICLE,
        ["trošarina"],
    )


def test_the_capabilities_are_what_is_declared(client):
    listed = client.get("/capabilities").json()
    names = {kind: [choice["name"] for choice in choices] for kind, choices in listed.items()}
    assert names == {"methods": [*METHODS], "engines": [*ENGINES], "taggers": [*TAGGERS]}


def test_types_are_taken_as_json_and_as_form_fields(client):
    text, options = "Vida Lončarek gradi vrtić u Šibeniku.", {"types": ["person", "place"]}
    sent = client.post("/extract", json={"text": text} | options).json()["keyphrases"]
    uploaded = client.post("/extract/file", files={"file": ("a.txt", text)}, data=options).json()
    assert {found["key"] for found in sent} == {"vida-lončarek", "šibenik"}
    assert uploaded["keyphrases"] == sent
