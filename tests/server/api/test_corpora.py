import json

import pytest
from tests.documents.files import as_zip
from tests.samples import ARTICLE, TITLE
from tests.servers import serving


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving("--no-worker", data_dir=tmp_path_factory.mktemp("data")) as client:
        yield client


def upload(client, name, content, **options):
    return client.post("/corpora", files={"file": (name, content)}, data=options)


def test_an_upload_says_how_it_was_read(client):
    table = "Tekst članka;Tag 1;Tag 2;Autor;Datum\nМоре;a;b;Ana;5. 3. 2021.\n;c;;;\nx;;;;?"
    files = {"a.csv": table.replace("č", "c").encode("cp1251"), "README": "x"}
    reply = upload(client, "a.zip", as_zip(files), encoding="windows-1251").json()
    tags = dict.fromkeys(("Tag 1", "Tag 2"), "keyphrases")
    assert reply["columns"] == {"Tekst clanka": "text", "Datum": "date"} | tags
    assert (reply["unused_columns"], reply["documents"], reply["skipped"]) == (["Autor"], 2, 2)
    assert reply["faults"] == [
        "README: it is a note about the corpus",
        "a.csv: row 3: its text is empty",
    ]
    assert reply["warnings"] == ["a.csv: row 4 (?): its date cannot be read, and stayed empty"]
    first = client.get(f"/corpora/{reply['id']}/documents").json()["items"][0]
    assert (first["text"], first["keyphrases"], first["date"]) == ("Море", [*"ab"], "2021-03-05")


@pytest.mark.parametrize("limit", [7, 500])
def test_pages_give_each_document_once_in_order(client, limit):
    # A long text ends its shard early.
    rows = [{"id": at, "text": "a" * (1_500_000 if at in (2, 3) else 1)} for at in range(520)]
    corpus = upload(client, "a.json", json.dumps(rows)).json()
    ids, query = [], {"limit": limit}
    while query.get("after", True):
        page = client.get(f"/corpora/{corpus['id']}/documents", params=query).json()
        assert len(page["items"]) == min(limit, 520 - len(ids))
        ids += [found["id"] for found in page["items"]]
        query["after"] = page["next"]
    assert (ids, corpus["shards"]) == ([*range(520)], 4)


def test_a_download_can_be_uploaded_as_the_same_corpus(client):
    odd = {
        "id": "č",
        "text": "\0 \ud800 \u2028\r\n",
        "tags": ["a, b"],
        "date": "5.3.2021",
        "\ud800": 1,
    }
    rows = [odd, {"text": "a", "annotations": [["a"], []]}, *[{"text": "b"}] * 300]
    first = upload(client, "a.jsonl", "\n".join(map(json.dumps, rows))).json()
    path = f"/corpora/{first['id']}/documents"
    again = upload(client, "b.jsonl", client.get(path, params={"format": "jsonl"}).content).json()
    assert (again["hash"], again["documents"], again["warnings"]) == (first["hash"], 302, [])
    assert client.get(path).json()["items"][0]["text"] == odd["text"]


def test_an_unknown_corpus_or_encoding_is_refused(client):
    assert client.get("/corpora/x/documents?format=jsonl").status_code == 404
    reply = upload(client, "a.csv", "tekst\na", encoding="klingon")
    assert (reply.status_code, "klingon" in reply.json()["detail"]) == (422, True)


def test_a_pages_headline_is_the_title_unless_one_is_given(client, extractor):
    page = f"<html><h1>{TITLE}</h1><p>{ARTICLE}</p></html>".encode("utf-16-be")
    for given, title in (({}, TITLE), ({"title": "Nafta"}, "Nafta")):
        data = given | {"encoding": "utf-16-be"}
        reply = client.post("/extract/file", files={"file": ("page", page)}, data=data).json()
        assert reply["title"] == title
        expected = extractor.extract(reply["text"], title=title).as_dict()
        assert reply["keyphrases"] == expected["keyphrases"]
