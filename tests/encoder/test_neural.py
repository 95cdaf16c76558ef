import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from tests.samples import ARTICLE, TITLE, archive
from tests.servers import KLJUC, result_of, serving, upload

import kljuc
from kljuc.encoder import WIDTH, files
from kljuc.encoder.windows import MOST_WINDOWS
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.features.table import feature_table


def test_it_gives_the_same_phrases_with_other_scores(extractor, encoder):
    text = "Sindikati traže da Marko Babić povuče Zakon o radu."
    fast, slow = (
        {found.phrase: found for found in extractor.extract(text, method=method).keyphrases}
        for method in ("ranker", "neural")
    )
    for phrase in ("sindikati", "Marko Babić", "Zakon o radu"):
        assert slow[phrase].score != fast[phrase].score
        assert slow[phrase].score > 0.3
        assert slow[phrase].occurrences == fast[phrase].occurrences


def test_the_options_apply(phrases, encoder):
    options = {"method": "neural", "title": TITLE}
    assert "cijene goriva" in phrases(ARTICLE, top_k=2, **options)
    assert "cijene goriva" not in phrases(ARTICLE, exclude=["cijena goriva"], **options)
    assert phrases(ARTICLE, vocabulary=["Turizam"], **options) == ["Turizam"]


def test_each_word_has_a_vector_that_depends_on_its_context(encoder):
    from kljuc.encoder.transformer import shared_encoder

    hair, slope = (
        shared_encoder().encode(words)
        for words in (["Njezina", " kosa", " je", " plava", "."], ["Ta", " kosa", " crta"])
    )
    assert (hair.shape, slope.shape) == ((5, WIDTH), (3, WIDTH))
    assert hair.any(axis=1).all()
    assert not np.allclose(hair[1], slope[1], atol=0.1)


def test_a_long_text_is_read_where_its_best_phrases_are(extractor):
    filler, late = (
        "Tako je to bilo i tako će opet biti. " * 3_000,
        "Vida Lončarek gradi vrtić. " * 9,
    )
    analysis, read = analyse(extractor.tagger.tag(filler + late + filler)), []

    def encode(words):
        read.append("".join(words))
        return np.zeros((len(words), WIDTH), np.float32)

    table = feature_table(analysis, extractor.model.topics, extractor.model.phrases)
    extractor.model.ranker.score(analysis, table, encode)
    assert len(read) <= MOST_WINDOWS
    assert "Vida Lončarek gradi vrtić." in read[-1]


def test_a_missing_extra_is_named(extractor, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(kljuc.InvalidInputError, match=r"pip install '\.\[neural\]'"):
        extractor.extract(ARTICLE, method="neural")


def test_a_request_never_downloads(encoder, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    command = [*KLJUC, "extract", "-", "--method", "neural"]
    done = subprocess.run(command, input=ARTICLE, capture_output=True, text=True, check=False)
    assert done.returncode
    assert "kljuc models download" in done.stderr
    assert not (tmp_path / "hub").exists()


def test_the_command_line_prints_phrases_and_nothing_else(encoder):
    command = [*KLJUC, "extract", "-", "--method", "neural", "--types", "place"]
    done = subprocess.run(
        command, input="Vrtić se gradi u Šibeniku.", capture_output=True, text=True
    )
    assert (done.stdout.split()[-2:], done.stderr) == (["Šibenik", "place"], "")


def test_a_folder_with_the_wrong_files_is_refused(extractor, encoder, monkeypatch, tmp_path):
    monkeypatch.setenv("KLJUC_ENCODER", str(tmp_path))
    with pytest.raises(kljuc.InvalidInputError, match="json in the folder KLJUC_ENCODER"):
        extractor.extract(ARTICLE, method="neural")
    for name in files.FILES:
        (tmp_path / name).write_text("{}")
    with pytest.raises(kljuc.InvalidInputError, match="cannot be read"):
        extractor.extract(ARTICLE, method="neural")


def test_a_model_without_a_head_says_what_to_do(extractor, encoder):
    model = replace(extractor.model, ranker=replace(extractor.model.ranker, head=None))
    with pytest.raises(kljuc.InvalidInputError, match="train it again"):
        replace(extractor, model=model).extract(ARTICLE, method="neural")


def test_a_tagged_archive_refits_the_head_and_the_bundle_keeps_it(extractor, encoder, tmp_path):
    documents = archive(40, tagged=True)
    bundle = kljuc.train(documents)
    assert bundle.manifest.scores["head"] == "refitted"
    bundle.save(tmp_path / "desk.zip")
    desk = kljuc.load(tmp_path / "desk.zip")
    assert not np.array_equal(desk.model.ranker.head.first, extractor.model.ranker.head.first)
    found = desk.extract(archive(1, seed=9)[0]["text"], method="neural", top_k=2).keyphrases
    assert {one.phrase for one in found} == {"momčad", "igrač"}


def test_it_can_be_the_services_default_in_requests_jobs_and_evaluations(extractor, encoder):
    expected = extractor.extract(ARTICLE, method="neural").as_dict()
    with serving(method="neural", encoder=encoder) as client:
        assert client.post("/extract", json={"text": ARTICLE}).json() == expected
        named = client.post("/extract", json={"text": ARTICLE, "method": "ranker"})
        assert named.json()["method"] == "ranker"
        document = {"id": "a", "text": ARTICLE, "keyphrases": ["cijene goriva"]}
        corpus = upload(client, [document]).json()["id"]
        download = result_of(client, f"/corpora/{corpus}/extract")["download"]
        assert json.loads(client.get(download).text) == {"id": "a"} | expected
        run = result_of(client, "/evaluations", corpus=corpus)
        assert client.get(f"/evaluations/{run['evaluation']}").json()["method"] == "neural"
        assert run["summary"]["strict"]["R@10"]["mean"] == 1


def test_the_service_refuses_it_at_once_without_the_encoder():
    with serving("--no-worker") as client:
        corpus = upload(client, archive(2, tagged=True)).json()["id"]
        for path, body in {
            "/extract": {"text": ARTICLE},
            "/extract/batch": {"documents": [{"text": ARTICLE}]},
            f"/corpora/{corpus}/extract": {},
            "/evaluations": {"corpus": corpus},
        }.items():
            reply = client.post(path, json=body | {"method": "neural"})
            assert (reply.status_code, "neural" in reply.text) == (422, True)
