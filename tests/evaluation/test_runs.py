from xml.etree import ElementTree

import pytest
from tests.samples import ARTICLE, archive
from tests.servers import result_of, serving, upload


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(data_dir=tmp_path_factory.mktemp("data")) as client:
        yield client


@pytest.fixture(scope="module")
def corpus(client):
    return upload(client, archive(12, tagged=True)).json()["id"]


def evaluate(client, **body):
    return client.get(
        f"/evaluations/{result_of(client, '/evaluations', **body)['evaluation']}"
    ).json()


def test_a_run_leaves_out_seen_labels_and_outlives_its_model(client, corpus):
    model = result_of(client, "/train", documents=archive(4, tagged=True))["model"]
    run = evaluate(client, corpus=corpus, model=model)
    assert (run["summary"]["documents"], run["summary"]["seen_documents"]) == (8, 4)
    assert sum(run["details"]["importances"].values()) > 0.3
    client.delete(f"/models/{model}").raise_for_status()
    assert [
        own["id"] for own in client.get("/evaluations", params={"model": model}).json()["items"]
    ] == [run["id"]]
    page = client.get(f"/evaluations/{run['id']}/documents", params={"limit": 5}).json()
    assert ([own["seen"] for own in page["items"]], page["next"]) == ([True] * 4 + [False], "5")


def test_another_tools_predictions_are_scored_and_compared(client, corpus):
    perfect = evaluate(client, corpus=corpus, predictions=archive(12, tagged=True))
    nothing = evaluate(client, corpus=corpus, predictions=[])
    assert (perfect["summary"]["lenient"]["F1"], nothing["summary"]["lenient"]["F1"]) == (1, 0)
    gap = client.get(f"/evaluations/{perfect['id']}/compare/{nothing['id']}").json()["R@10"]
    assert gap["mean"] == 1
    assert gap["p_value"] < 0.01


def test_each_miss_has_its_cause(client):
    causes = {
        "nogomet": "absent from the text",
        "usporiti": "no candidate",
        "cijene goriva": "wrong boundary",
        "turizam": "ranked too low",
    }
    corpus = upload(
        client, [{"id": "a", "text": ARTICLE, "keyphrases": [*causes, "Sabor"]}]
    ).json()["id"]
    run = evaluate(
        client, corpus=corpus, predictions=[{"id": "a", "keyphrases": ["gorivo", "sabor"]}]
    )
    assert client.get(f"/evaluations/{run['id']}/documents").json()["items"][0]["misses"] == causes
    assert {own["count"] for own in run["details"]["errors"].values()} == {1}


def test_a_sweep_trains_each_model_once_and_exports(client, corpus):
    sweep = {"topics": [2, 3], "n": [5, 10], "t2_quantiles": [0, 0.5, 0.9]}
    run = evaluate(client, corpus=corpus, setting="test-only", sweep=sweep)
    found, path = run["details"]["sweep"], f"/evaluations/{run['id']}"
    assert (len(found["points"]), len(run["details"]["training"])) == (12, 2)
    assert run["summary"]["lenient"]["F1"] == max(point["F1"] for point in found["points"]) > 0
    assert len(client.get(f"{path}/tables/sweep.csv").text.splitlines()) == 3
    assert len(client.get(f"{path}/tables/documents.csv").text.splitlines()) == 13
    assert ElementTree.fromstring(client.get(f"{path}/curves/t2.svg").content).tag.endswith("svg")


def test_held_out_topics_know_nothing_of_the_evaluated_words(client, corpus):
    other = upload(client, [{"text": "Kvazar je daleko."}]).json()["id"]
    body = {"corpus": corpus, "train_corpus": other, "method": "multi-topic", "topics": 3, "n": 10}
    assert evaluate(client, setting="held-out", **body)["summary"]["lenient"]["R"] == 0
    assert evaluate(client, setting="combined", **body)["summary"]["lenient"]["R"] > 0


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"setting": "held-out"}, "train_corpus"),
        ({"sweep": {"n": list(range(1, 502))}}, "limit is 500"),
        ({"predictions": [{"id": "x", "keyphrases": []}]}, "no document 'x'"),
        ({"t2": 0.1}, "t2 applies only"),
    ],
)
def test_a_run_that_cannot_work_is_refused_at_once(client, corpus, body, named):
    reply = client.post("/evaluations", json={"corpus": corpus, **body})
    assert reply.status_code == 422
    assert named in reply.json()["detail"]
